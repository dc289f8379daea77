// The room's sheet: its shelf, the family tree of remixes, and the invitation.
import { signal, useSignal } from '@preact/signals';
import { Check, Undo2, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import {
  closeSheet,
  sayRefusal,
  showMenu,
  positionBelow,
  type MenuItem,
  type MenuSection,
} from '../../../editor/overlays';
import { NameField, type StillSource } from '../../library/ui';
import { FamilyTree } from './family-tree';
import { Invite } from './invite';
import { nameOf } from './people';
import { openSharedPatch } from './shared-patch';
import { DISK_FAILING, type ShelfActions } from './shelf-actions';
import { ShelfTile, type ShelfTileEntry } from './shelf-tile';

const VIEWS = ['Shelf', 'Family tree', 'Invite'] as const;

export const roomView = signal<(typeof VIEWS)[number]>('Shelf');

export function RoomSheet({ source, actions }: { source: StillSource; actions: ShelfActions }): VNode {
  const { client } = actions;
  const busy = useSignal(false);
  const shelf = client.shelf.value;
  const view = roomView.value;
  const online = client.online.value;
  const entries = shelf?.entries ?? [];
  const removed = client.leader ? shelf?.removed : undefined;
  const run = (work: () => Promise<unknown>) => (): void => {
    busy.value = true;
    void work()
      .catch(sayRefusal)
      .finally(() => (busy.value = false));
  };
  const item = (label: string, work: () => Promise<unknown>, hint?: string): MenuItem => ({
    label,
    hint,
    run: run(work),
  });
  const join = ({ id }: ShelfTileEntry): Promise<void> => actions.join(id).then(closeSheet);
  const menu = (entry: ShelfTileEntry): MenuSection[] => {
    const { id, locked } = entry;
    const commonItems = [
      item('Edit together', () => join(entry), 'Everyone sees it'),
      item('Remix', () => actions.remix(id).then(closeSheet), 'A copy of your own'),
      ...(openSharedPatch.value?.id === id
        ? [item('Take its picture again', () => actions.uploadPicture(source, id))]
        : []),
    ];
    const leaderItems = [
      shelf?.projected === id
        ? item('Take off the projector', () =>
            client.ask('unproject').then(() => source.projector.displays.windows.close()),
          )
        : item('Put on the projector', () => actions.project(source.projector, id)),
      item(locked ? 'Unlock' : 'Lock', () => client.ask(locked ? 'unlock' : 'lock', id)),
      item('Take off the shelf', () => client.ask('remove', id)),
    ];
    return [{ items: commonItems }, { items: client.leader ? leaderItems : [] }];
  };
  const handlers = { client, menu, open: (entry: ShelfTileEntry) => run(() => join(entry))() };
  const offerSets = (event: Event): void =>
    showMenu(positionBelow(event), {
      items: [
        item('On a deck', () => actions.set.open('deck').then(closeSheet), 'Launch each in turn'),
        item('On a terrain', () => actions.set.open('terrain').then(closeSheet), 'Wander among them'),
      ],
    });
  const isShelved = actions.find(openSharedPatch.value?.id) !== undefined;

  return (
    <>
      <div class="tools">
        <div class="views" role="group" aria-label="Show">
          {VIEWS.map((name) => (
            <button key={name} class="quiet" aria-pressed={view === name} onClick={() => (roomView.value = name)}>
              {name}
            </button>
          ))}
        </div>
        <NameField session={source.session} placeholder={nameOf({ name: '', leader: client.leader })} />
        {isShelved ? (
          <small class="shelved">
            <Check size={14} /> The open patch is on the shelf
          </small>
        ) : (
          <button
            class="lit"
            title="With its media, and its picture as it is now"
            disabled={busy.value || !online}
            onClick={run(() => actions.put(source).then(() => (roomView.value = 'Shelf')))}
          >
            <Upload size={14} /> Put mine on the shelf
          </button>
        )}
      </div>
      <div class="body">
        {!shelf ? (
          <p class="nothing">Looking for the room…</p>
        ) : view === 'Invite' ? (
          <Invite {...shelf.invitation} />
        ) : view === 'Family tree' ? (
          <FamilyTree entries={entries} {...handlers} />
        ) : entries.length === 0 ? (
          <p class="nothing">The shelf is empty. Put your open patch on it, and the others can join in or remix it.</p>
        ) : (
          <ul aria-label="Shelf">
            {entries.toReversed().map((entry) => (
              <ShelfTile key={entry.id} entry={entry} {...handlers} />
            ))}
          </ul>
        )}
      </div>
      <footer>
        <small role="status">
          {!online
            ? 'The room is out of reach. Your work is kept in this browser meanwhile.'
            : shelf?.failing
              ? DISK_FAILING
              : client.leader
                ? 'Open a patch to edit it together. Its menu remixes it, locks it, or puts it on the projector.'
                : 'Open a patch to edit it together, or remix it from its menu. Take your work home before you leave.'}
        </small>
        {removed && (
          <button
            class="put-back"
            disabled={busy.value || !online}
            onClick={run(() => client.ask('put-back', removed.id))}
          >
            <Undo2 size={14} /> <span class="grow">Put back {removed.title || 'Untitled'}</span>
          </button>
        )}
        {client.leader && (
          <button aria-haspopup="menu" disabled={busy.value || !online || entries.length === 0} onClick={offerSets}>
            Perform the shelf
          </button>
        )}
        <button disabled={busy.value || !online || entries.length === 0} onClick={run(() => actions.exportShelf())}>
          Export shelf
        </button>
        {!client.leader && (
          <button disabled={busy.value} onClick={run(() => actions.takeHome())}>
            Take my work home
          </button>
        )}
      </footer>
    </>
  );
}
