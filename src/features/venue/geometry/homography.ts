// Perspectives between planes.
import { mat3 } from 'gl-matrix';
import { pinOf } from '../../../core/node/corner-pin';
import type { Vector } from '../../../core/node/values';
import type { Pair } from '../../../core/patch/schema';
import { rectangle, type Corners } from '../venue';

/** Nine numbers, row by row. It takes (x, y, 1) to a multiple of (x', y', 1). */
export type Homography = readonly number[];

export const UNIT_SQUARE = rectangle(0, 0, 1, 1);

/** Returns (x', y', 1) times a depth. */
export function transform(h: Homography, [x, y]: Pair): Vector {
  const row = (at: number): number => (h[at] as number) * x + (h[at + 1] as number) * y + (h[at + 2] as number);
  return [row(0), row(3), row(6)];
}

export function project(h: Homography, point: Pair): Pair {
  const [x, y, depth] = transform(h, point);
  return [x / depth, y / depth];
}

export function projectCorners(h: Homography, corners: Corners): Corners {
  return corners.map((corner) => project(h, corner)) as unknown as Corners;
}

// gl-matrix goes column by column, which makes no difference to an inverse and swaps the factors of a product.
export function invert(h: Homography): Homography {
  return (mat3.invert([], h as mat3) as number[] | null) ?? h.map(() => NaN);
}

/** Applies `first`, and then `second`. */
export function chain(first: Homography, second: Homography): Homography {
  return mat3.multiply([], first as mat3, second as mat3) as number[];
}

/** Takes convex corners to the unit square, with a positive depth between them. */
export function toSquare(corners: Corners): Homography | undefined {
  const pin = pinOf(...corners);
  return pin && [...pin.across, ...pin.up, ...pin.depth];
}

/** The corners must be convex. */
export function fromSquare(corners: Corners): Homography {
  return invert(toSquare(corners) as Homography);
}
