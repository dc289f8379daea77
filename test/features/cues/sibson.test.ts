import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Pair } from '../../../src/core/patch/schema';
import { sibson } from '../../../src/features/cues/sibson';

const RUNS = { seed: 1981, numRuns: 300 };

const steps = (count: number, step: number) => fc.integer({ min: -count, max: count }).map((n) => n * step);
const pair = (part: fc.Arbitrary<number>): fc.Arbitrary<Pair> => fc.tuple(part, part);
const some = (place: fc.Arbitrary<Pair>) => fc.array(place, { minLength: 1, maxLength: 14 });
const turned = (angle: number, [x, y]: Pair): Pair => [
  x * Math.cos(angle) - y * Math.sin(angle),
  x * Math.sin(angle) + y * Math.cos(angle),
];

/** A coarse grid is full of points that coincide, line up or share a circle. Turned, they do so only within rounding. */
const grid = some(pair(steps(2, 0.3)));
const layouts = fc.oneof(
  some(pair(steps(1000, 0.001))),
  grid,
  fc.tuple(grid, steps(30, 0.1)).map(([points, angle]) => points.map((point) => turned(angle, point))),
  fc.tuple(some(pair(steps(9, 0.1))), steps(30, 0.1)).map(([xs, angle]) => xs.map(([x]) => turned(angle, [x, 0.2]))),
  fc.array(steps(6, Math.PI / 6), { minLength: 1 }).map((angles) => angles.map((angle) => turned(angle, [1, 0]))),
);
const cursors = fc.oneof(pair(steps(2000, 0.001)), pair(steps(6, 0.15)));

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const apart = (a: number[], b: number[]): number => Math.max(...a.map((value, at) => Math.abs(value - b[at])));
const blend = (points: Pair[], weights: number[]): Pair =>
  [0, 1].map((axis) => sum(points.map((point, at) => point[axis] * weights[at])) / sum(weights)) as Pair;

describe('for any points', () => {
  test('weights are non-negative and sum to 1', () => {
    const property = fc.property(layouts, cursors, (points, cursor) => {
      const weights = sibson(points)(cursor);
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
      expect(sum(weights)).toBeCloseTo(1, 12);
    });
    fc.assert(property, RUNS);
  });

  test('weights reproduce a linear function inside the hull and on it', () => {
    const shares = fc.array(fc.oneof(fc.constant(0), fc.nat(100)), { minLength: 14, maxLength: 14 });
    const property = fc.property(layouts, shares, (points, mix) => {
      const cursor = blend(
        points,
        points.map((_, at) => mix[at] + (at === 0 ? 1 : 0)),
      );
      expect(apart(blend(points, sibson(points)(cursor)), cursor)).toBeLessThan(1e-6);
    });
    fc.assert(property, RUNS);
  });

  test('on a point, only it and those that coincide with it count', () => {
    const property = fc.property(layouts, (points) => {
      const weigh = sibson(points);
      for (const point of points) {
        const here = points.map((other) => Number(apart(other, point) < 1e-9));
        expect(weigh(point)).toEqual(here.map((is) => is / sum(here)));
      }
    });
    fc.assert(property, RUNS);
  });

  test('a small move makes a small change, also across the hull and off a point', () => {
    const property = fc.property(layouts, cursors, steps(30, 0.1), (points, cursor, angle) => {
      const weigh = sibson(points);
      const [dx, dy] = turned(angle, [1e-6, 0]);
      // A cursor that is outside comes back as the nearest place on the hull.
      for (const [x, y] of [cursor, blend(points, weigh(cursor)), points[0]])
        expect(apart(weigh([x + dx, y + dy]), weigh([x - dx, y - dy]))).toBeLessThan(0.005);
    });
    fc.assert(property, RUNS);
  });
});

test('weights are the areas that the cursor takes, as counted on a raster', () => {
  // prettier-ignore
  const points: Pair[] = [[-1, -0.9], [0.9, -1], [1, 0.8], [-0.8, 1], [0.3, 0.1], [-0.4, -0.2], [0, 0.7], [0.2, -0.6]];
  for (const cursor of [
    [0, 0],
    [-0.3, 0.4],
    [0.5, -0.35],
  ] as Pair[]) {
    const counts = points.map(() => 0);
    for (let x = -1.5; x < 1.5; x += 0.004)
      for (let y = -1.5; y < 1.5; y += 0.004) {
        const squares = points.map(([px, py]) => (x - px) ** 2 + (y - py) ** 2);
        const least = Math.min(...squares);
        if ((x - cursor[0]) ** 2 + (y - cursor[1]) ** 2 < least) counts[squares.indexOf(least)]++;
      }
    const counted = counts.map((count) => count / sum(counts));
    expect(apart(sibson(points)(cursor), counted)).toBeLessThan(0.002);
  }
});

test('in a square of a grid, weights are bilinear', () => {
  // prettier-ignore
  const weigh = sibson([[0, 0], [1, 0], [0, 1], [1, 1]]);
  const property = fc.property(pair(steps(50, 0.01)), ([u, v]) => {
    const x = u + 0.5;
    const y = v + 0.5;
    expect(apart(weigh([x, y]), [(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y])).toBeLessThan(1e-9);
  });
  fc.assert(property, RUNS);
});

// prettier-ignore
test.each<[string, Pair[], Pair, number[]]>([
  ['no points', [], [1, 2], []],
  ['one point', [[3, 4]], [1, 2], [1]],
  ['points that coincide', [[0, 0], [0, 0], [4, 0]], [2, 0], [0.25, 0.25, 0.5]],
  ['beside two points', [[0, 0], [4, 0]], [1, 9], [0.75, 0.25]],
  ['beyond two points', [[0, 0], [4, 0]], [7, 1], [0, 1]],
  ['points in a line', [[0, 0], [0, 4], [0, 2]], [-5, 3], [0, 0.5, 0.5]],
  ['outside an edge with a point on it', [[0, 0], [4, 0], [2, 0], [2, 3]], [1, -8], [0.5, 0, 0.5, 0]],
])('%s', (_, points, cursor, weights) => {
  expect(sibson(points)(cursor)).toEqual(weights.map((weight) => expect.closeTo(weight, 12)));
});
