// The sheet of the open patch's media: where each file lies, which are missing, and the folders of this machine.
import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { contentOf } from '../../../core/browser/asset-file';
import {
  mediaFolders,
  pickFolder,
  canPickFolders,
  keepFolder,
  openLinked,
  unlockFolders,
  type MediaFolder,
} from '../../../core/browser/media-folders';
import { MediaIndex, type FoundFile } from '../../../core/browser/media-index';
import { naturalOrder } from '../../../core/files/open';
import { counted } from '../../../core/node/names';
import { writeBundle } from '../../../core/patch/bundle';
import { hashOf } from '../../../core/patch/hash';
import type { AssetEntry } from '../../../core/patch/schema';
import { collect } from '../../../editor/collect';
import { download, warnOfMissingAssets, fileName } from '../../../editor/file-io';
import { say, sayFailure, sayWarning } from '../../../editor/overlays';
import { IconButton, SeverityIcon } from '../../../editor/panels/parts';
import type { Session } from '../../../editor/session';
import { patchToExport } from '../../../editor/session/outgoing';

type Whereabouts = 'stored' | 'in a folder' | 'missing';

interface Survey {
  folders: MediaFolder[];
  files: { key: string; entry: AssetEntry; where: Whereabouts }[];
}

async function survey({ patch, library }: Session): Promise<Survey> {
  const whereIs = async (key: string, entry: AssetEntry): Promise<Whereabouts> => {
    if (entry.path === undefined) return (await library.asset(key)) ? 'stored' : 'missing';
    const file = await openLinked(entry).catch(() => undefined);
    file?.release();
    return file ? 'in a folder' : 'missing';
  };
  const entries = Object.entries(patch.peek().assets ?? {});
  const files = await Promise.all(
    entries.map(async ([key, entry]) => ({ key, entry, where: await whereIs(key, entry) })),
  );
  const all = await mediaFolders();
  const isServed = ((await all.at(-1)?.paths(sayWarning)) ?? []).length > 0;
  return {
    folders: isServed ? all : all.slice(0, -1),
    files: files.toSorted(
      (a, b) =>
        Number(b.where === 'missing') - Number(a.where === 'missing') || naturalOrder(a.entry.name, b.entry.name),
    ),
  };
}

/** Looks for the missing files in every media folder, by name. One that was stored must have the same content too. */
async function findMissing(session: Session): Promise<void> {
  const opened = session.opened.peek();
  const missing = (await survey(session)).files.filter(({ where }) => where === 'missing');
  const index = await MediaIndex.build(sayWarning);
  const places = new Map<string, Pick<AssetEntry, 'path' | 'size'>>();
  let count = 0;
  for (const { key, entry } of missing) {
    const hasContent = async (file: FoundFile): Promise<boolean> => (await hashOf(await contentOf(file))) === key;
    const hasSize = ({ size }: FoundFile): boolean => size === (entry.size ?? size);
    // A file that was edited or converted where it lies has another size.
    const file =
      (await index.find(entry.name, entry.path === undefined ? hasContent : hasSize)) ??
      (await index.find(entry.name, ({ path }) => path === entry.path));
    if (!file) continue;
    count++;
    if (entry.path === undefined)
      session.library.saveAsset(key, new Blob([await contentOf(file)], { type: entry.type }));
    else places.set(key, { path: file.path, size: file.size });
    file.release();
  }
  if (opened !== session.opened.peek()) return;
  session.follow(({ assets = {} }) => {
    for (const [key, place] of places) Object.assign(assets[key] ?? {}, place);
  });
  const rest = missing.length - count;
  if (missing.length > 0)
    say(
      rest > 0 ? 'warning' : 'info',
      `${counted(count, 'file')} found${rest > 0 ? `, and ${rest} still missing` : ''}.`,
    );
}

async function exportCollected(session: Session): Promise<void> {
  const bundle = await collect(patchToExport(session), session.library);
  warnOfMissingAssets(bundle.patch, bundle.assets);
  download(await writeBundle(bundle, session.format), fileName(bundle.patch, bundle.assets.size > 0 ? 'zip' : 'json'));
}

export function MediaSheet({ session }: { session: Session }): VNode {
  const found = useSignal<Survey | undefined>(undefined);
  const busy = useSignal(false);
  const run = (work: () => Promise<unknown>) => (): void => {
    busy.value = true;
    void work()
      .catch(sayFailure)
      .then(async () => (found.value = await survey(session)))
      .finally(() => (busy.value = false));
  };
  useEffect(() => run(async () => {})(), []);
  const { folders = [], files = [] } = found.value ?? {};
  const missing = files.filter(({ where }) => where === 'missing').length;
  const addFolder = run(async () => (await pickFolder()) && findMissing(session));
  return (
    <>
      <div class="body">
        <h3>Folders on this machine</h3>
        <ul aria-label="Media folders">
          {folders.map(({ name, handle, isLocked }) => (
            <li>
              <span class="grow">{name}</span>
              {isLocked && <button onClick={run(unlockFolders)}>Allow it</button>}
              {handle && (
                <IconButton icon={X} command={{ label: `Forget ${name}`, run: run(() => keepFolder(handle, false)) }} />
              )}
            </li>
          ))}
        </ul>
        <small>
          Clips, pictures and sounds in a media folder are played from there, and are not copied into the browser.
          {!canPickFolders && ' This browser cannot be given a folder. Start Fieldwork with serve --media FOLDER.'}
        </small>
        <h3>Files of this patch</h3>
        <ul aria-label="Files">
          {files.map(({ key, entry: { name, path }, where }) => (
            <li key={key}>
              {where === 'missing' && <SeverityIcon severity="error" />}
              <span class="grow">{path ?? name}</span>
              <small>{where}</small>
            </li>
          ))}
        </ul>
      </div>
      <footer>
        <small class="grow" role="status">
          {busy.value ? 'Working…' : `${counted(files.length, 'file')}${missing > 0 ? `, ${missing} missing` : ''}`}
        </small>
        {missing > 0 && folders.length > 0 && (
          <button class="lit" disabled={busy.value} onClick={run(() => findMissing(session))}>
            Find them
          </button>
        )}
        {canPickFolders && (
          <button disabled={busy.value} onClick={addFolder}>
            {missing > 0 ? 'Find them in a folder…' : 'Add a folder…'}
          </button>
        )}
        <button
          title="One zip of the patch and all of its files"
          disabled={busy.value}
          onClick={run(() => exportCollected(session))}
        >
          Collect
        </button>
      </footer>
    </>
  );
}
