import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { valuesOf } from '../../src/core/node/params';
import { positionOf } from '../../src/features/leds/layouts/layout';

function make(type, params = {}, wired = {}) {
  const definition = catalog.get(type);
  return definition.evaluate({ ...valuesOf({ params }, definition), ...wired }).out;
}

const places = (layout) =>
  Array.from({ length: layout.slots }, (_, slot) =>
    positionOf(layout, slot).map((part) => Number(part.toFixed(3)) + 0),
  );

test('a strip runs left to right, and a ring clockwise from the top', () => {
  expect(places(make('layout/strip', { count: 3 }))).toEqual([
    [-1, 0, 0],
    [0, 0, 0],
    [1, 0, 0],
  ]);
  expect(places(make('layout/strip', { count: 1 }))).toEqual([[0, 0, 0]]);
  expect(places(make('layout/ring', { count: 4 })).slice(0, 2)).toEqual([
    [0, 1, 0],
    [1, 0, 0],
  ]);
});

test.each([
  [{}, '-1,0.5 0,0.5 1,0.5 1,-0.5 0,-0.5 -1,-0.5'],
  [{ serpentine: false }, '-1,0.5 0,0.5 1,0.5 -1,-0.5 0,-0.5 1,-0.5'],
  [{ start: 'bottom right', along: 'columns' }, '1,-0.5 1,0.5 0,0.5 0,-0.5 -1,-0.5 -1,0.5'],
])('a matrix with %j', (params, expected) => {
  const matrix = make('layout/matrix', { columns: 3, rows: 2, ...params });
  expect(
    places(matrix)
      .map(([x, y]) => `${x},${y}`)
      .join(' '),
  ).toBe(expected);
});

test('a grid fills the cube, and a sphere covers its surface evenly', () => {
  const grid = places(make('layout/grid'));
  expect([grid.length, grid[0], grid.at(-1)]).toEqual([1331, [-1, 1, 1], [1, -1, -1]]);
  const sphere = places(make('layout/sphere', { count: 800 }));
  for (const place of sphere) expect(Math.hypot(...place)).toBeCloseTo(1, 2);
  for (const axis of [0, 1, 2]) expect(sphere.filter((place) => place[axis] > 0.5).length / 800).toBeCloseTo(0.25, 1);
});

test('the Holohedron has 2,000 LEDs, all on faces of its tetrahedra and within the unit sphere', () => {
  const leds = places(make('layout/holohedron'));
  const corners = [
    [1, 1, 1],
    [-1, -1, 1],
    [1, -1, -1],
    [-1, 1, -1],
  ];
  const onFace = (led) =>
    [1, -1, 0.5].some((size) =>
      corners.some(
        (corner) => Math.abs(corner.reduce((sum, part, axis) => sum + part * led[axis], size / Math.sqrt(3))) < 0.003,
      ),
    );
  expect([leds.length, leds.every(onFace)]).toEqual([2000, true]);
  expect(Math.max(...leds.map((led) => Math.hypot(...led)))).toBeCloseTo(1, 2);
});

test('layouts are transformed and joined, up to the limit', () => {
  const source = make('layout/strip', { count: 2 });
  const turned = make('layout/transform', { rotate: [0, 90, 0], scale: 0.5, move: [0, 1, 0] }, { source });
  expect(places(make('layout/join', {}, { a: source, b: turned }))).toEqual([
    [-1, 0, 0],
    [1, 0, 0],
    [0, 1, 0.5],
    [0, 1, -0.5],
  ]);
  const huge = { ...source, slots: 600_000 };
  expect(() => make('layout/join', {}, { a: huge, b: huge })).toThrow(/limit is 1000000/);
});

test('a layout is worked out again only when an input changes', () => {
  const definition = catalog.get('layout/ring');
  const inputs = valuesOf({}, definition);
  const first = definition.evaluate(inputs).out;
  expect(definition.evaluate(inputs).out).toBe(first);
  inputs.clockwise = false;
  expect(definition.evaluate(inputs).out).not.toBe(first);
});

test('a string on a cone keeps its spacing from the bottom to the tip, and strands run up and down', () => {
  const spiral = places(make('layout/cone', { count: 400, turns: 5, radius: 0.8, top: 0.25 }));
  expect([spiral[0], spiral.at(-1)]).toEqual([[0, -1, 0.8], [0, 1, 0.2]]); // prettier-ignore
  for (const [x, y, z] of spiral) expect(Math.hypot(x, z)).toBeCloseTo(0.5 - 0.3 * y, 2);
  const gaps = spiral.slice(1).map((place, at) => Math.hypot(...place.map((part, axis) => part - spiral[at][axis])));
  expect(Math.max(...gaps) / Math.min(...gaps)).toBeLessThan(1.1);
  const strands = places(make('layout/cone', { pattern: 'strands', count: 12, strands: 4, radius: 1 }));
  expect(strands.slice(0, 6).join(' ')).toBe('0,-1,1 0,0,0.5 0,1,0 0,1,0 0.5,0,0 1,-1,0');
});
