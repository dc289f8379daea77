// The keys of the timeline's panel, which work while it has the focus.
import { latinKey } from '../../../core/browser/latin-key';
import { STEP_SECONDS } from '../../../core/node/values';
import { ROUNDING_SECONDS, JUST_BEFORE } from '../curve';
import { roundedTime, setTimeline } from '../edits';
import { EASE_NAMES, spanOf } from './key-editing';
import type { PanelState } from './panel-state';
import { rangeWith } from './ruler-gestures';

const ZOOM = 1.5;
const STRETCH = 1.05;
/** As shares of a slider. */
const VALUE_STEPS = { coarse: 0.02, fine: 0.002 };

/** For the sheet of shortcuts. */
export const KEY_HELP: readonly (readonly [what: string, how: string])[] = [
  ['Play or pause', 'Space'],
  ['Move the playhead by a line, or with Shift by a frame', ', and .'],
  ['Go to the start or the end', 'Home, End'],
  ['Choose a track', '↑ ↓'],
  ['Select the next key, or with Shift add it', '← →'],
  ['Select the track’s keys, and then all', 'Ctrl+A'],
  ['Add a key at the playhead', 'Enter'],
  ['Move keys, with Shift finely', 'Alt+arrows'],
  ['Snap keys to the nearest beat, onset or key', 'Q'],
  ['Squeeze or stretch them', '[ and ]'],
  ['Step, linear, smooth, handles', '1, 2, 3, 4'],
  ['Copy, cut, paste, repeat, delete', 'Ctrl+C, X, V, D; Delete'],
  ['Begin or end the range, and loop it', 'I, O, L'],
  ['Add a marker', 'M'],
  ['Record', 'R'],
  ['Zoom, or show it all', '+, −, F'],
  ['Add a key', 'Double-click its track'],
  ['Add a marker', 'Double-click under the ruler'],
  ['Mark a range', 'Shift-drag on the ruler'],
  ['Drag without snapping', 'Hold Alt'],
  ['Zoom, or move along', 'Ctrl+wheel, Shift+wheel'],
];

/** Returns what a key does, if it is one of the panel's. */
export function actionOf(state: PanelState, event: KeyboardEvent): (() => void) | undefined {
  const { workspace, keys, view } = state;
  const { player, session } = workspace;
  const { shiftKey, altKey, ctrlKey, metaKey, code } = event;
  const lane = state.currentLane;
  const goTo = (seconds: number): void => {
    workspace.locate(seconds);
    state.followsPlayhead = true;
  };
  const stepPlayhead = (direction: number) => (): void => {
    const lines = state.grid.value
      .map(({ seconds }) => seconds)
      .filter((seconds) => direction * (seconds - player.seconds) > 10 * ROUNDING_SECONDS);
    goTo(
      shiftKey
        ? player.seconds + direction * STEP_SECONDS
        : (lines.at(direction > 0 ? 0 : -1) ?? player.seconds + direction * state.gridSeconds),
    );
  };
  const stepTrack = (direction: number) => (): void => {
    const lanes = state.lanes.value;
    workspace.currentTrack.value = (
      lanes[lanes.findIndex(({ target }) => target === lane?.target) + direction] ?? lane
    )?.target;
  };
  const stepKey = (direction: number) => (): void => {
    if (!lane?.curve) return;
    const all = lane.curve.keys;
    const chosen = all.flatMap(({ id }, index) => (workspace.selection.value.get(lane.target)?.has(id) ? index : []));
    const fromPlayhead =
      direction > 0 ? lane.curve.indexAt(player.seconds + JUST_BEFORE) + 1 : lane.curve.indexAt(player.seconds);
    const key = all[chosen.length > 0 ? (chosen.at(direction > 0 ? -1 : 0) as number) + direction : fromPlayhead];
    if (!key) return;
    keys.select([...(shiftKey ? keys.selected : []), { target: lane.target, id: key.id }]);
    if (workspace.isPlaying) state.look(view.value.showing(key.at));
    else goTo(key.at);
  };
  const selectAll = (): void => {
    const hasAll =
      lane && keys.selected.filter(({ target }) => target === lane.target).length === lane.curve?.keys.length;
    keys.select(
      (hasAll || !lane ? state.lanes.value : [lane]).flatMap(({ target, curve }) =>
        (curve?.keys ?? []).map(({ id }) => ({ target, id })),
      ),
    );
  };
  const quantise = (): void => {
    keys.change(({ key }) => ({
      at: state.snap(key.at, { reachPixels: state.gridSeconds * view.value.pixelsPerSecond }),
    }));
    state.snapped.value = undefined;
  };
  const zoom = (factor: number) => (): void =>
    state.look(
      view.value.zoomed(
        factor,
        view.value.showing(player.seconds) === view.value ? view.value.xOf(player.seconds) : view.value.width / 2,
      ),
    );
  const setRange = (end: 0 | 1) => (): void =>
    workspace.edit((draft) => setTimeline(draft, { range: rangeWith(workspace, end, player.seconds) }));
  const stretch = (factor: number) => (): void => keys.stretch(factor, spanOf(keys.selected)[0]);
  const seconds = shiftKey ? STEP_SECONDS : state.gridSeconds;
  const places = VALUE_STEPS[shiftKey ? 'fine' : 'coarse'];

  const withControl: Record<string, () => void> = {
    a: selectAll,
    c: () => keys.copy(),
    x: () => (keys.copy(), keys.remove()),
    v: () => keys.paste(player.seconds),
    d: () => keys.duplicate(state.gridSeconds),
  };
  const withAlt: Record<string, () => void> = {
    arrowleft: () => keys.move(-seconds, 0),
    arrowright: () => keys.move(seconds, 0),
    arrowup: () => keys.move(0, places),
    arrowdown: () => keys.move(0, -places),
  };
  const plain: Record<string, () => void> = {
    ' ': () => workspace.togglePlaying(),
    ',': stepPlayhead(-1),
    '.': stepPlayhead(1),
    home: () => goTo(0),
    end: () => goTo(player.length),
    arrowup: stepTrack(-1),
    arrowdown: stepTrack(1),
    arrowleft: stepKey(-1),
    arrowright: stepKey(1),
    enter: () => lane && workspace.addKey(lane.target, player.seconds),
    delete: () => keys.remove(),
    backspace: () => keys.remove(),
    '[': stretch(1 / STRETCH),
    ']': stretch(STRETCH),
    q: quantise,
    i: setRange(0),
    o: setRange(1),
    l: () => toggleLoop(state),
    m: () => workspace.edit((draft) => state.markerEditing.add(draft, roundedTime(player.seconds))),
    r: () => workspace.setRecording(!workspace.isRecording.value),
    f: () => state.fit(),
    '+': zoom(ZOOM),
    '=': zoom(ZOOM),
    '-': zoom(1 / ZOOM),
    escape: () => keys.select([]),
    ...Object.fromEntries(EASE_NAMES.map((name, index) => [index + 1, () => keys.setEase(name)])),
  };
  // In a show, plain keys are the cues' and the patch's.
  if (session.locked.value) return undefined;
  const key = code === 'Comma' ? ',' : code === 'Period' ? '.' : latinKey(event);
  return ctrlKey || metaKey ? withControl[key] : (altKey && withAlt[key]) || plain[key];
}

/** Without a range, it loops the selection, or else the whole timeline. */
export function toggleLoop({ workspace, stretch }: PanelState): void {
  const { from = 0, to = workspace.player.length || 4 } = stretch.value ?? {};
  const { loop, range = [from, roundedTime(to)] } = workspace.session.patch.value.timeline ?? {};
  workspace.edit((draft) => setTimeline(draft, { loop: !loop || undefined, range }));
}
