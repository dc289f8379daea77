// The gallery: the user's patches, the lessons, the examples and the bin.
import { useComputed, useSignal } from '@preact/signals';
import { FolderOpen, Plus, Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../../core/node/names';
import { withoutParent } from '../../../core/patch/remix';
import type { Patch } from '../../../core/patch/schema';
import { BLANK } from '../../../core/storage/examples';
import { download } from '../../../editor/file-io';
import type { Files } from '../../../editor/files';
import { positionBelow, closeSheet, showMenu, sayFailure, type MenuItem } from '../../../editor/overlays';
import { search } from '../../../editor/search';
import type { Session } from '../../../editor/session';
import { openSaved, openTemplate } from '../../../editor/session/opening';
import { patchToExport } from '../../../editor/session/outgoing';
import type { LibraryActions } from './actions';
import { GROUPS, entriesOf, exampleEntries, EXAMPLE_GROUPS, type GalleryEntry } from './entries';
import type { Snapshots } from './snapshots';
import { StorageStatus } from './storage-status';
import { Tile } from './tile';

interface Props {
  session: Session;
  files: Files;
  actions: LibraryActions;
  examples: ReadonlyMap<string, Patch>;
  snapshots: Snapshots;
}

const VIEWS: Record<string, readonly GalleryEntry['group'][]> = {
  All: ['Yours', 'Shared with you', ...EXAMPLE_GROUPS],
  Yours: ['Yours', 'Shared with you'],
  Examples: EXAMPLE_GROUPS,
  Bin: ['Bin'],
};

function item(label: string, work: () => Promise<unknown> | void): MenuItem {
  return { label, run: () => void work()?.catch(sayFailure) };
}

export function Gallery({ session, files, actions, snapshots, examples }: Props): VNode {
  const query = useSignal('');
  const view = useSignal('All');
  const searchBox = useRef<HTMLInputElement>(null);
  const entries = useComputed(() => [
    ...entriesOf(actions.records.value ?? [], (record) => session.credit.isSomeoneElses(record), session.format),
    ...exampleEntries(examples),
  ]);
  useLayoutEffect(() => {
    snapshots.refresh();
    if (!session.locked.peek()) void session.library.sweep();
    const stop = session.saveState.subscribe(() => void actions.read());
    return () => (stop(), void (actions.records.value = undefined));
  }, []);
  // On a phone, the keyboard would cover the pictures.
  useEffect(() => void (matchMedia('(pointer: fine)').matches && searchBox.current?.focus()), []);

  const { id: openId, template } = session.bookmark.value;
  const isCurrent = ({ id, record }: GalleryEntry): boolean => id === (record ? openId : template);
  const open = async (entry: GalleryEntry): Promise<void> => {
    const { id, record, patch } = entry;
    if (record?.binned) await actions.bin(id, false);
    if (!patch) await actions.openLastGoodVersion(id);
    else if (!record) openTemplate(session, id, patch);
    else if (!isCurrent(entry) && !(await openSaved(session, id))) return actions.read();
    closeSheet();
  };
  const menuOf = (entry: GalleryEntry, rename: () => void): MenuItem[] => {
    const { id, record, patch } = entry;
    if (record?.binned) return [item('Restore', () => actions.bin(id, false))];
    const bin = item('Move to the bin', () => actions.bin(id, true));
    if (!record || !patch) {
      const exportRaw = (): void =>
        download(new Blob([JSON.stringify(record?.patch ?? {}, undefined, 2)]), 'Damaged.json');
      return [item('Export as it is', exportRaw), bin];
    }
    return [
      item('Rename', rename),
      item('Duplicate', () => actions.duplicate(record)),
      item('Export file', () => files.export(isCurrent(entry) ? patchToExport(session) : withoutParent(patch))),
      bin,
    ];
  };
  const binned = entries.value.filter(({ group }) => group === 'Bin').length;
  const confirmEmpty = (event: Event): void =>
    showMenu(positionBelow(event), {
      items: [item(`Delete ${counted(binned, 'patch', 'patches')} for good`, () => actions.emptyBin())],
    });
  const matching = actions.records.value ? search(entries.value, query.value) : [];
  const found = matching.filter(({ group }) => VIEWS[view.value]?.includes(group));
  const emptyMessage = query.value.trim()
    ? `Nothing here matches “${query.value.trim()}”.`
    : view.value === 'Bin'
      ? 'The bin is empty.'
      : 'Whatever you make or change is kept here.';

  return (
    <>
      <div class="tools">
        <label class="find">
          <Search size={14} />
          <input
            ref={searchBox}
            aria-label="Search patches"
            placeholder="Title, author or node"
            onInput={({ currentTarget }) => (query.value = currentTarget.value)}
          />
        </label>
        <div class="views" role="group" aria-label="Show">
          {Object.keys(VIEWS).map((name) => (
            <button key={name} class="quiet" aria-pressed={view.value === name} onClick={() => (view.value = name)}>
              {name}
            </button>
          ))}
        </div>
        <button title="A patch, a picture that carries one, or a whole library" onClick={() => files.choose()}>
          <FolderOpen size={14} /> Open file…
        </button>
        <button class="lit" onClick={() => (openTemplate(session, BLANK), closeSheet())}>
          <Plus size={14} /> New patch
        </button>
      </div>
      <div class="body">
        {GROUPS.filter((name) => found.some(({ group }) => group === name)).map((name) => (
          <section key={name} aria-label={name}>
            <header>
              <h3 class="grow">{name === 'Bin' ? 'Patches stay here until you empty it' : name}</h3>
              {name === 'Bin' && (
                <button aria-haspopup="menu" onClick={confirmEmpty}>
                  Empty the bin
                </button>
              )}
            </header>
            <ul>
              {found
                .filter(({ group }) => group === name)
                .map((entry) => (
                  <Tile
                    key={entry.id}
                    entry={entry}
                    library={session.library}
                    revision={isCurrent(entry) ? snapshots.thumbnailRevision.value : 0}
                    current={isCurrent(entry)}
                    open={() => void open(entry).catch(sayFailure)}
                    menu={entry.record && ((rename) => menuOf(entry, rename))}
                    rename={(title) => void actions.rename(entry.id, title)}
                  />
                ))}
            </ul>
          </section>
        ))}
        {actions.records.value && found.length === 0 && <p class="nothing">{emptyMessage}</p>}
      </div>
      <footer>
        <StorageStatus key={binned} failing={session.saveState.value.kind === 'failed'} />
        <button onClick={item('', () => actions.exportAll()).run}>Export library</button>
        <button onClick={() => files.choose()}>Import…</button>
      </footer>
    </>
  );
}
