// Choosing, importing and exporting venues, and opening their windows.
import type { Signal } from '@preact/signals';
import { Ellipsis, MonitorUp } from 'lucide-preact';
import type { VNode, ComponentChildren } from 'preact';
import type { IncomingFile } from '../../../core/files/kind';
import { quote } from '../../../core/node/params';
import { incomingOf, download, chooseFile } from '../../../editor/file-io';
import { showMenu, positionBelow, sayRefusal, say } from '../../../editor/overlays';
import { acceptVenue, writeVenue, readVenue } from '../format';
import { openWindows } from '../runtime';
import { type Venue, PLAIN_VENUE } from '../venue';
import type { VenueEditing } from './editing';
import { Select } from './fields';

const EXAMPLES = import.meta.glob<unknown>('../../../../patches/venues/*.json', { import: 'default' });

/** An imported venue is kept beside the others. It does not take over, since a projector may be lit from any tab. */
export async function importVenue({ store }: Pick<VenueEditing, 'store'>, file: IncomingFile): Promise<void> {
  const id = store.keep(await readVenue(file));
  say('info', `The venue ${quote(store.names().get(id))} has been added.`, {
    label: 'Use it',
    run: () => store.choose(id),
  });
}

export function VenueChoice({ editing }: { editing: VenueEditing }): VNode {
  const { store } = editing;
  const venue = editing.venue.value;
  const add = (added: Venue): void => editing.attempt(() => store.choose(store.keep(added)));
  const remove = (): void => {
    editing.attempt(() => store.remove());
    say('info', `The venue ${quote(venue.name)} is deleted.`, { label: 'Undo', run: () => add(venue) });
  };
  const offer = async (event: Event): Promise<void> => {
    const at = positionBelow(event);
    const examples = await Promise.all(
      Object.entries(EXAMPLES).map(async ([path, load]) => acceptVenue(await load(), path)),
    );
    showMenu(
      at,
      {
        items: [
          { label: 'New venue', run: () => add({ ...PLAIN_VENUE, name: 'New venue' }) },
          { label: 'Duplicate', run: () => add(venue) },
          { label: 'Import…', run: () => chooseFile('.json', (file) => importVenue(editing, incomingOf(file))) },
          {
            label: 'Export',
            run: () =>
              download(new Blob([writeVenue(venue)], { type: 'application/json' }), `${venue.name}.venue.json`),
          },
          { label: 'Delete', run: remove },
        ],
      },
      { title: 'Examples', items: examples.map((example) => ({ label: example.name, run: () => add(example) })) },
    );
  };
  return (
    <>
      <Select
        label="Venue"
        value={store.id}
        options={store.names()}
        change={(id) => editing.attempt(() => store.choose(id))}
      />
      <button
        class="quiet icon"
        aria-label="Venues"
        title="New, import and export"
        onClick={(event) => void offer(event)}
      >
        <Ellipsis size={16} />
      </button>
    </>
  );
}

export function WindowButtons({ editing }: { editing: VenueEditing }): VNode {
  const { projector, showsCard, monitor } = editing;
  const { displays, windows } = editing.venue.value;
  void monitor.now.value;
  const openCount = projector.displays.windows.from(0).length;
  const isSingle = displays.length === 1 || windows !== 'separate';
  return (
    <>
      {projector.displays.open.length < displays.length && (
        <button onClick={() => void openWindows(projector).catch(sayRefusal)}>
          <MonitorUp size={14} /> {isSingle ? 'Open an output window' : 'Open the output windows'}
        </button>
      )}
      {openCount > 0 && (
        <button onClick={() => projector.displays.windows.close()}>
          {openCount > 1 ? 'Close the output windows' : 'Close the output window'}
        </button>
      )}
      <Toggle signal={showsCard}>Test card</Toggle>
      {openCount > 0 && (
        <Toggle
          signal={editing.isOnProjector}
          title="Shows the handles in the output windows, where they can be dragged too"
        >
          On the projector
        </Toggle>
      )}
    </>
  );
}

function Toggle({
  signal: isOn,
  title,
  children,
}: {
  signal: Signal<boolean>;
  title?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <button
      class={isOn.value ? 'lit' : 'quiet'}
      aria-pressed={isOn.value}
      title={title}
      onClick={() => (isOn.value = !isOn.value)}
    >
      {children}
    </button>
  );
}
