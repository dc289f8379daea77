// The perspective that takes four corners to a unit square.
import type { Vector } from './values';

type Corner = readonly [x: number, y: number, ...rest: number[]];

/** The rows of a homography, each the coefficients of x, y and 1. A point maps to (`across / depth`, `up / depth`). */
export type Pin = Record<'across' | 'up' | 'depth', Vector>;

/** Returns the coefficients of the line through two corners. `evaluate` is positive to the left of that line. */
function line([ax, ay]: Corner, [bx, by]: Corner): Vector {
  return [ay - by, bx - ax, ax * by - ay * bx];
}

function evaluate([a, b, c]: Vector, [x, y]: Corner): number {
  return a * x + b * y + c;
}

function scaledToGive(coefficients: Vector, at: Corner, value: number): Vector {
  const factor = value / evaluate(coefficients, at);
  return [factor * coefficients[0], factor * coefficients[1], factor * coefficients[2]];
}

/** Takes the corners anticlockwise from the bottom left. Returns nothing unless they form a convex quadrilateral. */
export function pinOf(a: Corner, b: Corner, c: Corner, d: Corner): Pin | undefined {
  const turns = [evaluate(line(a, b), c), evaluate(line(b, c), d), evaluate(line(c, d), a), evaluate(line(d, a), b)];
  if (!turns.every((turn) => turn * (turns[0] ?? 0) > 1e-9)) return undefined;
  const across = scaledToGive(line(d, a), c, 1);
  const up = scaledToGive(line(a, b), c, 1);
  // Across equals depth all along the right side, and up equals depth at the top left.
  const rest = scaledToGive(line(b, c), d, evaluate(up, d));
  return { across, up, depth: [across[0] + rest[0], across[1] + rest[1], across[2] + rest[2]] };
}
