// Draws the tracks that are in view. The work grows with the pixels shown, and not with the keys that there are.
import { valueAt } from '../../../core/node/slider';
import { formatColour, type Colour } from '../../../core/node/values';
import { COLOURS, FONT } from '../../../editor/theme';
import { formatNumber } from '../../../editor/words';
import type { TrackCurve, CurveKey } from '../curve';
import type { KeyIds } from '../edits';
import type { Take } from '../recording';
import { handlesAt, yOfKey, yOfValue, placeAtY, type Lane } from './lanes';
import type { GridLine, TimeView } from './view';

export const INKS = {
  line: '#7db9ff',
  trigger: '#f291b7',
  selected: '#ffffff',
  recording: '#ff8a80',
  marker: '#f0c674',
};
const AXIS_INKS = ['#ff9d76', '#7fdca8', '#7db9ff'];
export const KEY_RADIUS = 4.5;
/** The grips that stretch a selection stand this far outside it. */
export const GRIP_PIXELS = 11;
/** Of keys that are nearer together than this, only the first is drawn. */
const CROWDED_PIXELS = 3;
/** A lane that is higher than this shows the values at its top and its foot. */
const LABELLED_PIXELS = 80;

export interface LanesPicture {
  view: TimeView;
  /** Those that are in view. */
  lanes: readonly Lane[];
  scrollTop: number;
  height: number;
  grid: readonly GridLine[];
  selection: KeyIds;
  currentTrack: string | undefined;
  takes: ReadonlyMap<string, Take>;
  /** The times and heights that the selection covers, if it can be stretched. */
  stretch: TimeArea | undefined;
  /** A box that is being dragged out. */
  box: TimeArea | undefined;
  /** The time that a drag has snapped to. */
  snapped: number | undefined;
}

export interface TimeArea {
  from: number;
  to: number;
  top: number;
  bottom: number;
}

type Context = CanvasRenderingContext2D;

export function paintLanes(context: Context, picture: LanesPicture): void {
  const { view, lanes, scrollTop, height, grid, stretch, box, snapped } = picture;
  for (const { seconds, label } of grid) {
    context.fillStyle = label ? COLOURS.grid : COLOURS.note;
    context.fillRect(Math.round(view.xOf(seconds)), 0, 1, height);
  }
  context.fillStyle = INKS.marker;
  if (snapped !== undefined) context.fillRect(Math.round(view.xOf(snapped)), 0, 1, height);
  context.translate(0, -scrollTop);
  context.font = `11.5px ${FONT}`;
  context.textBaseline = 'middle';
  for (const lane of lanes) paintLane(context, lane, picture);
  context.fillStyle = context.strokeStyle = INKS.line;
  for (const x of stretch ? [view.xOf(stretch.from) - GRIP_PIXELS, view.xOf(stretch.to) + GRIP_PIXELS] : [])
    context.fillRect(
      x - 1.5,
      (stretch as TimeArea).top + 3,
      3,
      (stretch as TimeArea).bottom - (stretch as TimeArea).top - 6,
    );
  if (!box) return;
  const rectangle = [view.xOf(box.from), box.top, view.xOf(box.to) - view.xOf(box.from), box.bottom - box.top] as const;
  context.lineWidth = 1;
  context.strokeRect(...rectangle);
  context.fillStyle = `${INKS.line}18`;
  context.fillRect(...rectangle);
}

function paintLane(context: Context, lane: Lane, { view, selection, currentTrack, takes }: LanesPicture): void {
  const { curve, top, height, target, track } = lane;
  context.fillStyle = '#ffffff09';
  if (target === currentTrack) context.fillRect(0, top, view.width, height);
  context.fillStyle = COLOURS.grid;
  context.fillRect(0, top + height - 1, view.width, 1);
  if (!curve) return;
  const indices = indicesInView(curve, view);
  context.globalAlpha = track.muted ? 0.3 : 1;
  if (curve.keys.length > 0) paintValues(context, lane, curve, view, indices);
  const selected = selection.get(target);
  const ink = curve.port.kind === 'event' ? INKS.trigger : INKS.line;
  const paintKeys = (list: readonly number[], fill: string): void => {
    context.beginPath();
    for (const index of list) {
      const key = curve.keys[index] as CurveKey;
      addDiamond(context, view.xOf(key.at), yOfKey(lane, key), KEY_RADIUS);
    }
    Object.assign(context, { fillStyle: fill, strokeStyle: COLOURS.ground, lineWidth: 2 }).stroke();
    context.fill();
  };
  const chosen = indices.filter((index) => selected?.has((curve.keys[index] as CurveKey).id));
  paintKeys(indices, ink);
  paintKeys(chosen, INKS.selected);
  const before = (indices[0] ?? 0) - 1;
  for (const index of selected?.has(curve.keys[before]?.id ?? '') ? [before, ...chosen] : chosen)
    paintHandles(context, lane, curve, view, index);
  context.globalAlpha = 1;
  const moves = takes.get(target)?.moves ?? [];
  context.fillStyle = INKS.recording;
  for (const move of moves) context.fillRect(view.xOf(move.at) - 1, yOfKey(lane, move) - 1, 2, 2);
}

function indicesInView(curve: TrackCurve, view: TimeView): number[] {
  const indices: number[] = [];
  const last = curve.indexAt(view.secondsAt(view.width + KEY_RADIUS));
  for (let index = curve.indexAt(view.secondsAt(-KEY_RADIUS)) + 1; index <= last;) {
    indices.push(index);
    index =
      Math.max(index, curve.indexAt((curve.keys[index] as CurveKey).at + CROWDED_PIXELS / view.pixelsPerSecond)) + 1;
  }
  return indices;
}

function paintValues(
  context: Context,
  lane: Lane,
  curve: TrackCurve,
  view: TimeView,
  indices: readonly number[],
): void {
  const { port, keys } = curve;
  const { top, height } = lane;
  const left = Math.max(0, Math.floor(view.xOf(0)));
  const valueAtX = (x: number): unknown => curve.valueAt(view.secondsAt(x));
  const { scale } = lane;
  if (scale) {
    context.fillStyle = COLOURS.faint;
    for (const y of height > LABELLED_PIXELS ? [top + 9, top + height - 9] : [])
      context.fillText(
        formatNumber(valueAt(placeAtY(lane, scale, y), { slider: scale.range.slider, curve: scale.range.curve })),
        left + 8,
        y,
      );
    for (let axis = 0; axis < (port.kind === 'vector' ? (port.flat ? 2 : 3) : 1); axis++) {
      context.beginPath();
      for (let x = left; x <= view.width; x++) {
        const value = valueAtX(x) as number | number[];
        context.lineTo(x, yOfValue(lane, scale, typeof value === 'number' ? value : (value[axis] ?? 0)));
      }
      Object.assign(context, {
        strokeStyle: port.kind === 'vector' ? AXIS_INKS[axis] : INKS.line,
        lineWidth: 1.5,
        lineJoin: 'bevel',
      }).stroke();
      if (port.kind === 'vector') continue;
      context.lineTo(view.width, top + height - 1);
      context.lineTo(left, top + height - 1);
      Object.assign(context, { fillStyle: `${INKS.line}16` }).fill();
    }
  } else if (port.kind === 'colour' || port.kind === 'field') {
    for (let x = left; x <= view.width; x += 3)
      Object.assign(context, { fillStyle: formatColour(valueAtX(x + 1) as Colour) }).fillRect(
        x,
        top + 5,
        3,
        height - 11,
      );
  } else if (port.kind === 'event') {
    context.fillStyle = `${INKS.trigger}80`;
    for (const index of indices) context.fillRect(view.xOf((keys[index] as CurveKey).at) - 0.5, top + 3, 1, height - 7);
  } else {
    const first = Math.max(0, curve.indexAt(view.secondsAt(0)));
    for (const index of new Set([first, ...indices])) {
      const { at, value } = keys[index] as CurveKey;
      const from = index === first ? left : view.xOf(at);
      const width = Math.min(view.width, view.xOf(keys[index + 1]?.at ?? Infinity)) - from;
      context.fillStyle = value === false ? '#0000' : `${INKS.line}${value === true ? '50' : '20'}`;
      context.fillRect(from, top + 5, Math.max(1, width - 1), height - 11);
      const text = typeof value === 'boolean' ? '' : String(value).slice(0, Math.max(0, (width - 14) / 6.5));
      Object.assign(context, { fillStyle: COLOURS.soft }).fillText(text, from + 9, top + height / 2);
    }
  }
}

function paintHandles(context: Context, lane: Lane, { keys }: TrackCurve, view: TimeView, index: number): void {
  for (const [side, { seconds, y }] of handlesAt(lane, index).entries()) {
    const key = keys[index + side] as CurveKey;
    context.beginPath();
    context.moveTo(view.xOf(key.at), yOfKey(lane, key));
    context.lineTo(view.xOf(seconds), y);
    Object.assign(context, { strokeStyle: COLOURS.soft, lineWidth: 1 }).stroke();
    context.beginPath();
    context.arc(view.xOf(seconds), y, 3.5, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: INKS.marker }).fill();
  }
}

function addDiamond(context: Context, x: number, y: number, radius: number): void {
  context.moveTo(x, y - radius);
  context.lineTo(x + radius, y);
  context.lineTo(x, y + radius);
  context.lineTo(x - radius, y);
  context.closePath();
}
