// What the pointer does among the tracks.
import { titleOf } from '../../../core/node/names';
import { valueAt } from '../../../core/node/slider';
import { clamp } from '../../../core/node/values';
import { showMenu } from '../../../editor/overlays';
import type { CurveKey } from '../curve';
import { HANDLE_REACH, type Handles } from '../sections';
import { EASE_NAMES, easeNameOf, spanOf } from './key-editing';
import { handlesAt, lanesBetween, placeAtY, yOfKey, type Lane } from './lanes';
import { GRIP_PIXELS } from './paint-lanes';
import type { PanelState } from './panel-state';

const REACH_PIXELS = 8;
/** A drag moves keys along an axis only once it has gone this far along that, so that the other stays exact. */
const SLOP_PIXELS = 5;
/** A selection cannot be squeezed to less than this share of its length. */
const LEAST_STRETCH = 0.01;

/** `y` counts from the top of the first lane. */
export interface LanePointer {
  x: number;
  y: number;
  /** Shift adds to the selection, and Alt turns snapping off. */
  event: Pick<MouseEvent, 'shiftKey' | 'altKey' | 'clientX' | 'clientY'>;
}

export type Drag = (pointer: LanePointer) => void;

function laneAt(state: PanelState, y: number): Lane | undefined {
  return lanesBetween(state.lanesInView.value, y, y)[0];
}

function keyAt(state: PanelState, { x, y }: LanePointer): { lane: Lane; key: CurveKey } | undefined {
  const view = state.view.value;
  const lane = laneAt(state, y);
  const near = lane?.curve?.between(view.secondsAt(x - REACH_PIXELS), view.secondsAt(x + REACH_PIXELS)) ?? [];
  const distance = (key: CurveKey): number => Math.hypot(view.xOf(key.at) - x, yOfKey(lane as Lane, key) - y);
  const [key] = near.toSorted((a, b) => distance(a) - distance(b));
  return lane && key && distance(key) <= REACH_PIXELS ? { lane, key } : undefined;
}

/** The end of the selection whose grip is under the pointer: 0 for its start, and 1 for its end. */
function gripAt(state: PanelState, { x, y }: LanePointer): number | undefined {
  const { from = 0, to = 0, top = 0, bottom = -1 } = state.stretch.value ?? {};
  const view = state.view.value;
  const side = [view.xOf(from) - GRIP_PIXELS, view.xOf(to) + GRIP_PIXELS].findIndex(
    (grip) => Math.abs(grip - x) <= SLOP_PIXELS,
  );
  return side >= 0 && y >= top && y <= bottom ? side : undefined;
}

function handleAt(state: PanelState, { x, y }: LanePointer): { lane: Lane; index: number; side: number } | undefined {
  const view = state.view.value;
  for (const lane of state.lanesInView.value) {
    const { curve, target } = lane;
    if (!curve) continue;
    for (const index of new Set(
      [-REACH_PIXELS, REACH_PIXELS].map((offset) => curve.indexAt(view.secondsAt(x + offset))),
    )) {
      if (!state.workspace.selection.value.get(target)?.has(curve.keys[index]?.id ?? '')) continue;
      const side = handlesAt(lane, index).findIndex(
        (handle) => Math.hypot(view.xOf(handle.seconds) - x, handle.y - y) <= SLOP_PIXELS + 1,
      );
      if (side >= 0) return { lane, index, side };
    }
  }
  return undefined;
}

export function cursorAt(state: PanelState, pointer: LanePointer): string {
  return handleAt(state, pointer) || keyAt(state, pointer)
    ? 'grab'
    : gripAt(state, pointer) === undefined
      ? ''
      : 'ew-resize';
}

export function beginLaneDrag(state: PanelState, start: LanePointer): Drag {
  const { workspace } = state;
  const handle = handleAt(state, start);
  const hit = keyAt(state, start);
  const grip = gripAt(state, start);
  if (handle) return dragHandle(state, handle);
  if (!hit && grip !== undefined) return dragGrip(state, start, grip);
  workspace.currentTrack.value = laneAt(state, start.y)?.target ?? workspace.currentTrack.value;
  return hit ? dragKeys(state, start, hit) : dragBox(state, start);
}

function timeAt(state: PanelState, seconds: number, { event }: LanePointer): number {
  state.snapped.value = undefined;
  return event.altKey ? seconds : state.snap(seconds);
}

function dragKeys(state: PanelState, start: LanePointer, { lane, key }: { lane: Lane; key: CurveKey }): Drag {
  const { keys, workspace } = state;
  const own = { target: lane.target, id: key.id };
  const others = keys.selected.filter(({ target, id }) => target !== own.target || id !== own.id);
  const wasSelected = workspace.selection.value.get(own.target)?.has(own.id) ?? false;
  if (start.event.shiftKey) keys.select(wasSelected ? others : [...others, own]);
  else if (!wasSelected) keys.select([own]);
  const original = keys.selected;
  // Tracks have their own scales, so only the keys of one move up and down together.
  const scale = original.every(({ target }) => target === own.target) ? lane.scale : undefined;
  const gesture = {};
  const isMoving = { x: false, y: false };
  const startSeconds = state.view.value.secondsAt(start.x);
  return (pointer) => {
    isMoving.x ||= Math.abs(pointer.x - start.x) > SLOP_PIXELS;
    isMoving.y ||= Math.abs(pointer.y - start.y) > SLOP_PIXELS;
    if (!isMoving.x && !isMoving.y) return;
    const seconds = isMoving.x
      ? timeAt(state, key.at + state.view.value.secondsAt(pointer.x) - startSeconds, pointer) - key.at
      : 0;
    const places = isMoving.y && scale ? placeAtY(lane, scale, pointer.y) - placeAtY(lane, scale, start.y) : 0;
    keys.move(seconds, places, gesture, original);
  };
}

function dragGrip(state: PanelState, start: LanePointer, side: number): Drag {
  const original = state.keys.selected;
  const [about, end] = side === 1 ? spanOf(original) : (spanOf(original).toReversed() as [number, number]);
  const startSeconds = state.view.value.secondsAt(start.x);
  const gesture = {};
  return (pointer) => {
    const to = Math.max(0, timeAt(state, end + state.view.value.secondsAt(pointer.x) - startSeconds, pointer));
    state.keys.stretch(Math.max(LEAST_STRETCH, (to - about) / (end - about)), about, gesture, original);
  };
}

function dragHandle(state: PanelState, { lane, index, side }: { lane: Lane; index: number; side: number }): Drag {
  const [from, to] = (lane.curve?.keys.slice(index, index + 2) ?? []) as [CurveKey, CurveKey];
  const { scale } = lane;
  const original = state.keys.selected.filter(({ target, id }) => target === lane.target && id === from.id);
  const gesture = {};
  const short = (part: number): number => Number(part.toFixed(3));
  return ({ x, y }) => {
    const value = scale
      ? valueAt(placeAtY(lane, scale, y), { slider: scale.range.slider, curve: scale.range.curve }, true)
      : 0;
    const along = clamp((state.view.value.secondsAt(x) - from.at) / (to.at - from.at), 0, 1);
    const across = clamp(
      (value - Number(from.value)) / (Number(to.value) - Number(from.value)),
      -HANDLE_REACH,
      HANDLE_REACH,
    );
    const ease = (from.ease as Handles).toSpliced(2 * side, 2, short(along), short(across)) as Handles;
    state.keys.change(() => ({ ease }), gesture, original);
  };
}

function dragBox(state: PanelState, start: LanePointer): Drag {
  const kept = start.event.shiftKey ? state.keys.selected : [];
  const startSeconds = state.view.value.secondsAt(start.x);
  state.keys.select(kept);
  return ({ x, y }) => {
    const seconds = state.view.value.secondsAt(x);
    const box = {
      from: Math.min(seconds, startSeconds),
      to: Math.max(seconds, startSeconds),
      top: Math.min(y, start.y),
      bottom: Math.max(y, start.y),
    };
    const inside = lanesBetween(state.lanes.value, box.top, box.bottom).flatMap((lane) =>
      (lane.curve?.between(box.from, box.to) ?? [])
        .filter((key) => yOfKey(lane, key) >= box.top - SLOP_PIXELS && yOfKey(lane, key) <= box.bottom + SLOP_PIXELS)
        .map(({ id }) => ({ target: lane.target, id })),
    );
    state.box.value = box;
    state.keys.select([...kept, ...inside]);
  };
}

export function addKeyAt(state: PanelState, pointer: LanePointer): void {
  const lane = laneAt(state, pointer.y);
  if (!lane?.curve || keyAt(state, pointer)) return;
  const { port } = lane.curve;
  const { scale } = lane;
  const seconds = timeAt(state, Math.max(0, state.view.value.secondsAt(pointer.x)), pointer);
  const flipped = port.kind === 'boolean' ? !lane.curve.valueAt(seconds) : undefined;
  state.workspace.addKey(
    lane.target,
    seconds,
    scale && port.kind === 'number'
      ? valueAt(clamp(placeAtY(lane, scale, pointer.y), scale.low, scale.high), port)
      : flipped,
  );
  state.snapped.value = undefined;
}

export function showLaneMenu(state: PanelState, pointer: LanePointer): void {
  const { keys, workspace } = state;
  const hit = keyAt(state, pointer);
  if (hit && !workspace.selection.value.get(hit.lane.target)?.has(hit.key.id))
    keys.select([{ target: hit.lane.target, id: hit.key.id }]);
  workspace.currentTrack.value = laneAt(state, pointer.y)?.target ?? workspace.currentTrack.value;
  const { selected } = keys;
  const eases = EASE_NAMES.map((name, index) => ({
    label: titleOf(name),
    hint: String(index + 1),
    checked: selected.every(({ key }) => easeNameOf(key) === name),
    run: () => keys.setEase(name),
  }));
  const ofSelection = [
    { label: 'Copy', run: () => keys.copy() },
    { label: 'Delete', run: () => keys.remove() },
  ];
  const here = [
    { label: 'Add a key here', run: () => addKeyAt(state, pointer) },
    { label: 'Paste here', run: () => keys.paste(Math.max(0, state.view.value.secondsAt(pointer.x))) },
  ];
  showMenu(
    [pointer.event.clientX, pointer.event.clientY],
    { title: 'The way to the next key', items: selected.some(({ target }) => keys.canEase(target)) ? eases : [] },
    { items: [...(selected.length > 0 ? ofSelection : []), ...(hit ? [] : here)] },
  );
}
