// Convex polygons in the plane.
import type { Pair } from '../../../core/patch/schema';

export type Polygon = readonly Pair[];

/** Positive if the corners run anticlockwise. */
export function signedArea(polygon: Polygon): number {
  return polygon.reduce((sum, [x, y], at) => {
    const [lastX, lastY] = polygon.at(at - 1) as Pair;
    return sum + (lastX * y - x * lastY) / 2;
  }, 0);
}

export function areaOf(polygon: Polygon): number {
  return Math.abs(signedArea(polygon));
}

/** The mean of the corners. */
export function middleOf(polygon: Polygon): Pair {
  return polygon.reduce<Pair>(
    ([x, y], corner) => [x + corner[0] / polygon.length, y + corner[1] / polygon.length],
    [0, 0],
  );
}

export function boundsOf(polygon: Polygon): [left: number, bottom: number, right: number, top: number] {
  const xs = polygon.map(([x]) => x);
  const ys = polygon.map(([, y]) => y);
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export function between([ax, ay]: Pair, [bx, by]: Pair, share: number): Pair {
  return [ax + share * (bx - ax), ay + share * (by - ay)];
}

/** One linear function for each side, which is positive on the inside. */
export function sidesOf(polygon: Polygon): ((point: Pair) => number)[] {
  const sign = Math.sign(signedArea(polygon));
  return polygon.map(([bx, by], at) => {
    const [ax, ay] = polygon.at(at - 1) as Pair;
    return ([x, y]) => sign * ((bx - ax) * (y - ay) - (by - ay) * (x - ax));
  });
}

/** Keeps the part where each linear function is not negative. */
export function clip(polygon: Polygon, sides: readonly ((point: Pair) => number)[]): Polygon {
  return sides.reduce<Polygon>(
    (kept, side) =>
      kept.flatMap((corner, at) => {
        const last = kept.at(at - 1) as Pair;
        const before = side(last);
        const here = side(corner);
        return [
          ...(before < 0 !== here < 0 ? [between(last, corner, before / (before - here))] : []),
          ...(here < 0 ? [] : [corner]),
        ];
      }),
    polygon,
  );
}
