// The rows in which tracks are shown, and where in its row a value lies.

import { naturalOrder } from '../../../core/files/open';
import { titleOf, nameOf } from '../../../core/node/names';
import type { Range } from '../../../core/node/ports';
import { placeOf } from '../../../core/node/slider';
import { nodeOf, splitAddress, type Patch } from '../../../core/patch/schema';
import type { LiveValues } from '../../../core/show/live-values';
import { curveOf, type TrackCurve, type CurveKey } from '../curve';
import { MASTER_TRACK, TEMPO_TRACK, type Track } from '../sections';
import { portOfTrack, trackFaults } from '../targets';

const HEIGHTS = { flat: 28, number: 44, tall: 132 };
const PADDING_PIXELS = 7;
/** A lane shows this much more than its keys span on each side, and at least this share of the slider. */
const ROOM = 0.1;
const LEAST_SPAN = 0.1;
const SHOW_TRACKS: Readonly<Record<string, string>> = { [MASTER_TRACK]: 'Master', [TEMPO_TRACK]: 'Tempo' };

export interface Lane {
  target: string;
  /** The node's name, and the parameter's. */
  names: [owner: string, own: string];
  track: Track;
  /** Absent if the track's parameter has gone. */
  curve: TrackCurve | undefined;
  /** Absent for a track that is not drawn as a line. */
  scale: Scale | undefined;
  /** What is wrong with it, or why it has no effect. */
  warning: string | undefined;
  top: number;
  height: number;
}

export function lanesOf(patch: Patch, live: LiveValues, tall: ReadonlySet<string>): Lane[] {
  const faults = trackFaults(live);
  const lanes = Object.entries(patch.timeline?.tracks ?? {}).map(([target, track]): Lane => {
    const { node: id, param } = splitAddress(target);
    const node = nodeOf(patch, id);
    const port = portOfTrack(live, target);
    const isReplaced =
      node?.inputs?.[param] !== undefined && node.depths?.[param] === undefined && port?.kind !== 'event';
    const hasHeight = port?.kind === 'number' || port?.kind === 'vector';
    return {
      target,
      track,
      names: SHOW_TRACKS[target]
        ? ['', SHOW_TRACKS[target]]
        : [node ? nameOf(node) : id, port?.title ?? titleOf(param)],
      curve: port && curveOf(track, port),
      scale: port && scaleOf(curveOf(track, port)),
      warning:
        faults.get(target) ?? (isReplaced ? 'A wire replaces this parameter, so the track has no effect.' : undefined),
      top: 0,
      height: tall.has(target) ? HEIGHTS.tall : hasHeight ? HEIGHTS.number : HEIGHTS.flat,
    };
  });
  // By name, since a room keeps no order, and so that the tracks of one node stand together.
  lanes.sort((a, b) => naturalOrder(a.names[0], b.names[0]) || naturalOrder(a.target, b.target));
  let top = 0;
  for (const lane of lanes) {
    lane.top = top;
    top += lane.height;
  }
  return lanes;
}

export function lanesBetween(lanes: readonly Lane[], top: number, bottom: number): Lane[] {
  return lanes.filter((lane) => lane.top + lane.height > top && lane.top <= bottom);
}

/** How a lane's numbers map to its height. */
export interface Scale {
  range: Range;
  /** The places on the slider that lie at the lane's foot and at its top. */
  low: number;
  high: number;
}

const scales = new WeakMap<TrackCurve, Scale>();

/** Fits the keys, with some room beyond them. While they are all alike, it is the slider's range. */
function scaleOf(curve: TrackCurve): Scale | undefined {
  const { port, keys } = curve;
  if (port.kind !== 'number' && port.kind !== 'vector') return undefined;
  if (!scales.has(curve)) {
    const places = keys.flatMap(({ value }) => ([value].flat() as number[]).map((part) => placeOf(part, port)));
    const least = places.reduce((a, b) => Math.min(a, b), Infinity);
    const most = places.reduce((a, b) => Math.max(a, b), -Infinity);
    const room = most > least ? Math.max(ROOM * (most - least), (LEAST_SPAN - most + least) / 2) : undefined;
    const [low, high] = room ? [least - room, most + room] : [Math.min(0, least), Math.max(1, most)];
    scales.set(curve, { range: port, low, high });
  }
  return scales.get(curve);
}

export function yOfValue({ top, height }: Lane, { range, low, high }: Scale, value: number): number {
  return top + PADDING_PIXELS + ((high - placeOf(value, range)) / (high - low)) * (height - 2 * PADDING_PIXELS);
}

/** The place on the slider that lies at a height. */
export function placeAtY({ top, height }: Lane, { low, high }: Scale, y: number): number {
  return high - ((y - top - PADDING_PIXELS) / (height - 2 * PADDING_PIXELS)) * (high - low);
}

/** A number's key stands at its value, and any other in the middle. */
export function yOfKey(lane: Lane, { value }: Pick<CurveKey, 'value'>): number {
  const { scale } = lane;
  return scale && typeof value === 'number' ? yOfValue(lane, scale, value) : lane.top + lane.height / 2;
}

/** Where the handles of the way from the key at `index` stand, as times and heights. Empty unless it has some to show. */
export function handlesAt(lane: Lane, index: number): { seconds: number; y: number }[] {
  const [from, to] = lane.curve?.keys.slice(index, index + 2) ?? [];
  if (!from || !to || typeof from.ease !== 'object' || typeof from.value !== 'number' || from.value === to.value)
    return [];
  const [x1, y1, x2, y2] = from.ease;
  const start = from.value;
  return [
    [x1, y1],
    [x2, y2],
  ].map(([x = 0, y = 0]) => ({
    seconds: from.at + x * (to.at - from.at),
    y: yOfKey(lane, { value: start + y * ((to.value as number) - start) }),
  }));
}
