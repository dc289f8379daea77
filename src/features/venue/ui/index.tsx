// The venue, its windows and the player in the editor.
import { signal, effect, computed } from '@preact/signals';
import { Box } from 'lucide-preact';
import type { VNode, FunctionComponent } from 'preact';
import { nodeOf } from '../../../core/patch/schema';
import type { SlotProps, EditorFeature } from '../../../editor/feature';
import { sayRefusal } from '../../../editor/overlays';
import { onDemand } from '../../../editor/panels/on-demand';
import { Mount } from '../../../editor/panels/parts';
import { isVenueFile } from '../files';
import { openWindows } from '../runtime';
import { screensOf } from '../screens';
import type { VenueEditing } from './editing';
import type * as Panels from './load-editing';
import type { VenueParts } from './parts';
import { openPlayer, exportSite } from './player';

const RoomPane = onDemand(async () => (await import('./room-pane')).RoomPane);
const AlignHandles = onDemand(async () => (await import('./align-handles')).AlignHandles);

/** `Footer` is shown at the end of the Output tab. */
export function venueUi(parts: VenueParts, Footer: FunctionComponent): EditorFeature {
  const { session, monitor, projector } = parts;
  const group = 'Show';
  const showsRoom = signal(false);
  const shownScreen = signal('');
  const load = async (): Promise<typeof Panels & { editing: VenueEditing }> => {
    const panels = await import('./load-editing');
    return { ...panels, editing: await panels.startEditing(parts) };
  };
  const Panel = onDemand(async () => {
    const { OutputPanel, editing } = await load();
    return () => (
      <OutputPanel editing={editing}>
        <Footer />
      </OutputPanel>
    );
  });
  const screens = computed(() => {
    const { plan } = session.show.scheduler;
    return monitor.passes.value && plan ? screensOf(plan, session.catalog).map(({ name }) => name) : [];
  });
  const isSpatial = computed(
    () =>
      monitor.now.value >= 0 && projector.venue.displays.some(({ surfaces }) => surfaces.some(({ field }) => field)),
  );
  effect(() => void (projector.editorScreen = screens.value.indexOf(shownScreen.value) > 0 ? shownScreen.value : ''));

  effect(() => void (projector.isPictureCovered = showsRoom.value));

  const OverPicture = ({ inControls }: SlotProps): VNode => {
    const [id = '', ...others] = session.selection.value;
    const isAlign = !inControls && others.length === 0 && nodeOf(session.patch.value, id)?.type === 'vision/align';
    return (
      <>
        <Mount element={projector.cover} name="cover" />
        {showsRoom.value ? <RoomPane {...parts} /> : isAlign && <AlignHandles {...{ session, monitor, id }} />}
      </>
    );
  };
  const Switches = (): VNode => (
    <>
      {screens.value.length > 1 && (
        <select
          class="chip"
          aria-label="The screen in this picture"
          value={Math.max(0, screens.value.indexOf(shownScreen.value))}
          onChange={({ currentTarget }) => (shownScreen.value = screens.value[currentTarget.selectedIndex] ?? '')}
        >
          {screens.value.map((name, index) => (
            <option key={index} value={index}>
              {name}
            </option>
          ))}
        </select>
      )}
      {(isSpatial.value || showsRoom.value) && (
        <button
          class={showsRoom.value ? 'lit icon' : 'quiet icon'}
          aria-pressed={showsRoom.value}
          aria-label="Venue in 3D"
          title="The venue in 3D"
          onClick={() => (showsRoom.value = !showsRoom.value)}
        >
          <Box size={16} />
        </button>
      )}
    </>
  );
  return {
    commands: [
      { label: 'Open an output window', group, run: () => void openWindows(projector).catch(sayRefusal) },
      {
        label: 'Edit the venue',
        group,
        run: () => void load().then(({ showVenueSheet, editing }) => showVenueSheet(editing)),
      },
      { label: 'Show or hide the venue in 3D', group, run: () => (showsRoom.value = !showsRoom.value) },
      { label: 'Open in the player', group, run: () => openPlayer(session) },
      { label: 'Export as a site', group, run: () => void exportSite(session).catch(sayRefusal) },
    ],
    tabs: [{ name: 'Output', Panel }],
    slots: { overPicture: OverPicture, transport: Switches },
    async takeFile(file) {
      if (!isVenueFile(file)) return false;
      const { importVenue, editing } = await load();
      await importVenue(editing, file);
      return true;
    },
  };
}
