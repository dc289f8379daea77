// Edits of a display's surfaces. Corners that lie at the same place are shared, and move together.
import type { Draft } from 'immer';
import { postOrder } from '../../core/compile/post-order';
import { pinOf } from '../../core/node/corner-pin';
import type { Vector } from '../../core/node/values';
import type { Pair } from '../../core/patch/schema';
import type { SurfaceShape } from './geometry/shape';
import { type Display, type Corners, PLAIN_SURFACE, type Venue, type Surface, rectangle } from './venue';

/** A point this near to a corner or to the display's edge snaps to it, as a share of the display's height. */
const SNAP = 0.012;

const rounded = <Point extends readonly number[]>(point: Point): Draft<Point> =>
  point.map((part) => Number(part.toFixed(6))) as Draft<Point>;

function isAt(a: readonly number[], b: readonly number[]): boolean {
  return a.every((part, axis) => Math.abs(part - (b[axis] as number)) < 2e-6);
}

/** Snaps the corner that was at `moving` to another of the display's, or to its edge. */
export function snapped(place: Pair, shapes: readonly SurfaceShape[], moving: Pair): Pair {
  const [width = 1, height = 1] = shapes[0]?.size ?? [];
  const distanceTo = ([x, y]: Pair): number => Math.hypot(((x - place[0]) * width) / height, y - place[1]) / 2;
  const [nearest] = shapes
    .flatMap(({ corners }) => corners)
    .filter((corner) => !isAt(corner, moving) && distanceTo(corner) < SNAP)
    .toSorted((a, b) => distanceTo(a) - distanceTo(b));
  const [x, y] = place;
  return (
    nearest ?? [
      distanceTo([Math.sign(x), y]) < SNAP && x ? Math.sign(x) : x,
      distanceTo([x, Math.sign(y)]) < SNAP && y ? Math.sign(y) : y,
    ]
  );
}

/**
 * Moves some of a surface's corners, and unless it is to move `alone`, those that other surfaces share with it. `shapes`
 * are the display's as they were when the move began. Returns false, and does nothing, if any corners would cross.
 */
export function moveCorners(
  display: Draft<Display>,
  shapes: readonly SurfaceShape[],
  surface: number,
  moves: readonly { from: Pair; to: Pair }[],
  alone = false,
): boolean {
  const moved = shapes.map(({ corners }, index) => {
    const own = corners.map(
      (corner) => ((index === surface || !alone) && moves.find(({ from }) => isAt(from, corner))?.to) || corner,
    );
    return own.some((corner, at) => corner !== corners[at]) ? (own.map(rounded) as Draft<Corners>) : undefined;
  });
  if (moved.some((corners) => corners && !pinOf(...corners))) return false;
  for (const [index, corners] of moved.entries()) {
    const target = display.surfaces[index];
    if (corners && target) target.corners = corners;
  }
  return true;
}

/** The surface, and those in the field that are joined to it at corners, as the faces of a box are. */
export function joinedInField<Item extends Pick<Surface, 'field'>>(surfaces: readonly Item[], surface: Item): Item[] {
  return postOrder([surface], ({ field = [] }) =>
    surfaces.filter((other) => other.field?.some((corner) => field.some((own) => isAt(own, corner)))),
  );
}

export function boxAround(surfaces: readonly Pick<Surface, 'field'>[]): { centre: Vector; size: Vector } {
  const corners = surfaces.flatMap(({ field = [] }) => field);
  const ends = (axis: number): number[] =>
    [Math.min, Math.max].map((end) => end(...corners.map((corner) => corner[axis] as number)));
  const each = (of: (low: number, high: number) => number): Vector =>
    rounded([0, 1, 2].map((axis) => of(...(ends(axis) as [number, number])))) as unknown as Vector;
  return { centre: each((low, high) => (low + high) / 2), size: each((low, high) => high - low) };
}

/** Moves and stretches joined surfaces into another box. */
export function fitIntoBox(surfaces: readonly Draft<Surface>[], to: ReturnType<typeof boxAround>): void {
  const from = boxAround(surfaces);
  const moved = (corner: Vector): Draft<Vector> =>
    rounded(
      ([0, 1, 2] as const).map(
        (axis) => to.centre[axis] + (corner[axis] - from.centre[axis]) * (to.size[axis] / from.size[axis] || 0),
      ),
    ) as Draft<Vector>;
  for (const surface of surfaces) surface.field &&= surface.field.map(moved) as Draft<Corners<Vector>>;
}

/** Moves one corner in the field, on every surface that has it. */
export function moveFieldCorner(display: Draft<Display>, from: Vector, to: Vector): void {
  for (const { field = [] } of display.surfaces)
    for (const [at, corner] of field.entries()) if (isAt(corner, from)) field[at] = rounded(to);
}

/** Splits one screen over the displays from left to right, with that share of each overlapping the next. */
export function spreadAcross(venue: Draft<Venue>, overlap: number): void {
  const widths = venue.displays.map(({ size }) => size[0] / size[1]);
  const shared = overlap * Math.min(...widths);
  const total = widths.reduce((sum, width) => sum + width - shared, shared);
  let left = 0;
  venue.aspect = total;
  for (const [index, display] of venue.displays.entries()) {
    const right = left + (widths[index] as number);
    const part = rounded([left / total, 0, right / total, 1] as const);
    display.surfaces = [{ ...PLAIN_SURFACE, name: 'Wall', part, corners: rectangle(-1, -1, 1, 1) } as Draft<Surface>];
    left = right - shared;
  }
}
