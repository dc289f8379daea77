// What the pointer does on the ruler, the markers and the waveform.
import { showMenu, type MenuItem } from '../../../editor/overlays';
import { roundedTime, setTimeline } from '../edits';
import type { Timeline } from '../sections';
import type { Drag, LanePointer } from './lane-gestures';
import type { Marker } from './markers';
import { MARKER_PIXELS, RULER_PIXELS } from './paint-ruler';
import type { PanelState } from './panel-state';
import type { Workspace } from './workspace';

const REACH_PIXELS = 6;
/** The playhead snaps only when it is this near, so that it can still be put anywhere. */
const SCRUB_SNAP_PIXELS = 3;

function markerAt(state: PanelState, { x, y }: LanePointer): Marker | undefined {
  if (y < RULER_PIXELS || y > RULER_PIXELS + MARKER_PIXELS) return undefined;
  // Its name can be taken hold of too.
  return state.markers.value.findLast(({ at, name }) => {
    const offset = x - state.view.value.xOf(at);
    return offset >= -REACH_PIXELS && offset <= 2 * REACH_PIXELS + 6 * name.length;
  });
}

/** 0 for the start of the range, 1 for its end, and -1 for neither. */
function rangeEndAt(state: PanelState, { x, y }: LanePointer): number {
  const { range = [] } = state.workspace.session.patch.value.timeline ?? {};
  return y < RULER_PIXELS && state.workspace.session.canEdit
    ? range.findIndex((seconds) => Math.abs(state.view.value.xOf(seconds) - x) <= REACH_PIXELS)
    : -1;
}

function timeAt(
  state: PanelState,
  { x, event }: LanePointer,
  options?: Parameters<PanelState['snap']>[1],
  offset = 0,
): number {
  const seconds = state.view.value.secondsAt(x) + offset;
  return roundedTime(event.altKey ? seconds : state.snap(seconds, options));
}

export function rulerCursorAt(state: PanelState, pointer: LanePointer): string {
  return markerAt(state, pointer) ? 'grab' : rangeEndAt(state, pointer) >= 0 ? 'ew-resize' : '';
}

export function beginRulerDrag(state: PanelState, start: LanePointer): Drag {
  const { workspace, markerEditing } = state;
  const marker = markerAt(state, start);
  const end = rangeEndAt(state, start);
  const gesture = {};
  if (marker) {
    const offset = marker.at - state.view.value.secondsAt(start.x);
    let isMoving = false;
    return (pointer) => {
      isMoving ||= Math.abs(pointer.x - start.x) > REACH_PIXELS;
      if (isMoving)
        workspace.edit(
          (draft) =>
            markerEditing.move(draft, marker.id, timeAt(state, pointer, { own: { marker: marker.id } }, offset)),
          gesture,
        );
    };
  }
  if (end >= 0 || start.event.shiftKey) {
    const fixed = workspace.session.patch.value.timeline?.range?.[1 - end] ?? timeAt(state, start);
    return (pointer) => {
      const moved = timeAt(state, pointer);
      if (moved !== fixed)
        workspace.edit(
          (draft) => setTimeline(draft, { range: [Math.min(fixed, moved), Math.max(fixed, moved)] }),
          gesture,
        );
    };
  }
  const scrub: Drag = (pointer) =>
    workspace.locate(timeAt(state, pointer, { own: 'playhead', reachPixels: SCRUB_SNAP_PIXELS }));
  state.followsPlayhead = true;
  scrub(start);
  return scrub;
}

export function addMarkerAt(state: PanelState, pointer: LanePointer): void {
  if (pointer.y < RULER_PIXELS || pointer.y > RULER_PIXELS + MARKER_PIXELS) return;
  if (markerAt(state, pointer)) return showRulerMenu(state, pointer);
  state.workspace.edit((draft) => state.markerEditing.add(draft, timeAt(state, pointer)));
  state.snapped.value = undefined;
}

export function showRulerMenu(state: PanelState, pointer: LanePointer): void {
  const marker = markerAt(state, pointer);
  const seconds = timeAt(state, pointer);
  state.snapped.value = undefined;
  showMenu(
    [pointer.event.clientX, pointer.event.clientY],
    marker
      ? { title: marker.name, items: state.markerEditing.menu(marker.id) }
      : { items: itemsAt(state, seconds, 'here') },
  );
}

/** `where` names the time, for the labels. */
export function itemsAt({ workspace, markerEditing }: PanelState, seconds: number, where: string): MenuItem[] {
  const { range, length } = workspace.session.patch.value.timeline ?? {};
  const set = (changes: Partial<Timeline>) => (): void => workspace.edit((draft) => setTimeline(draft, changes));
  return [
    {
      label: `Add a marker ${where}`,
      hint: 'M',
      run: () => workspace.edit((draft) => markerEditing.add(draft, seconds)),
    },
    { label: `Begin the range ${where}`, hint: 'I', run: set({ range: rangeWith(workspace, 0, seconds) }) },
    ...(seconds > 0
      ? [{ label: `End the range ${where}`, hint: 'O', run: set({ range: rangeWith(workspace, 1, seconds) }) }]
      : []),
    ...(range ? [{ label: 'Clear the range', run: set({ range: undefined, loop: undefined }) }] : []),
    ...(seconds > 0 ? [{ label: `End the timeline ${where}`, run: set({ length: seconds }) }] : []),
    ...(length === undefined ? [] : [{ label: 'Let it run on without an end', run: set({ length: undefined }) }]),
  ];
}

/** The range with one end moved. If that would pass the other end, the other goes to the timeline's own. */
export function rangeWith({ session, player }: Workspace, end: 0 | 1, seconds: number): [number, number] {
  const [from = 0, to = 0] = session.patch.value.timeline?.range ?? [];
  const at = roundedTime(seconds);
  return end === 1 ? [from < at ? from : 0, at] : [at, to > at ? to : roundedTime(Math.max(player.length, at + 1))];
}
