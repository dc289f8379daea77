// The perspective that takes four corners to a unit square.
import type { Vector } from './values';

type Corner = readonly [x: number, y: number, ...rest: number[]];

/** Each is weights of x, y and 1. A place lies at `across / depth` and `up / depth` in the square. */
export type Pin = Record<'across' | 'up' | 'depth', Vector>;

/** The line through two corners, whose sum is positive to its left. */
function line([ax, ay]: Corner, [bx, by]: Corner): Vector {
  return [ay - by, bx - ax, ax * by - ay * bx];
}

function side([a, b, c]: Vector, [x, y]: Corner): number {
  return a * x + b * y + c;
}

function scaled(weights: Vector, at: Corner, to: number): Vector {
  const factor = to / side(weights, at);
  return [factor * weights[0], factor * weights[1], factor * weights[2]];
}

/** From the bottom left, anticlockwise. Nothing if they cross, or one has been pushed in past its neighbours. */
export function pinOf(a: Corner, b: Corner, c: Corner, d: Corner): Pin | undefined {
  const turns = [side(line(a, b), c), side(line(b, c), d), side(line(c, d), a), side(line(d, a), b)];
  if (!turns.every((turn) => turn * (turns[0] ?? 0) > 1e-9)) return undefined;
  const across = scaled(line(d, a), c, 1);
  const up = scaled(line(a, b), c, 1);
  // Across equals depth all along the right side, and up equals depth at the top left.
  const rest = scaled(line(b, c), d, side(up, d));
  return { across, up, depth: [across[0] + rest[0], across[1] + rest[1], across[2] + rest[2]] };
}
