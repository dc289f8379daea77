import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { watch } from '../support/rig';

const result = (type, params, kind) => watch({ it: { type, params } }, 'it.out', kind).run()[0];
const near = (values) => values.map((value) => expect.closeTo(value, 9));

test('number gives its value, and vector joins three', () => {
  const nodes = {
    number: { type: 'value/number', params: { value: -7 } },
    vector: { type: 'value/vector', params: { x: 1, z: 3 }, inputs: { y: 'number.out' } },
  };
  expect(watch(nodes, 'vector.out', 'vector').run()).toEqual([[1, -7, 3]]);
});

test.each([
  [{}, [0.2, 0.4, 0.8, 0.5]],
  [{ hue: 120 }, [0.8, 0.2, 0.4, 0.5]],
  [{ colour: '#f00', hue: 60 }, [1, 1, 0, 1]],
  [{ colour: '#0f0', hue: -450 }, [1, 0.5, 0, 1]],
  [{ colour: [1, 0, 0.5] }, [1, 0, 0.5, 1]],
  [{ colour: [0.5, 1, 0] }, [0.5, 1, 0, 1]],
  [{ saturation: 0.5 }, [0.5, 0.6, 0.8, 0.5]],
  [{ saturation: 10 }, [0, 0.8 / 3, 0.8, 0.5]],
  [{ brightness: 2 }, [0.4, 0.8, 1.6, 0.5]],
  [{ colour: '#000', hue: 30, saturation: 2 }, [0, 0, 0, 1]],
])('colour with %j is %j', (params, expected) => {
  expect(result('value/colour', { colour: [0.2, 0.4, 0.8, 0.5], ...params }, 'colour')).toEqual(near(expected));
});

const SUMS = [
  ['add', 5, 2, 7],
  ['subtract', 5, 2, 3],
  ['multiply', 5, 2, 10],
  ['divide', 5, 2, 2.5],
  ['divide', 5, 0, 0],
  ['min', 5, 2, 2],
  ['max', 5, 2, 5],
  ['power', 5, 2, 25],
  ['power', -2, 3, -8],
  ['power', -4, 0.5, 0],
  ['power', 0, 0, 1],
  ['power', 0, -1, 0],
  ['modulo', -5, 3, 1],
  ['modulo', 5, 0, 0],
  ['difference', 2, 5, 3],
  ['greater', 5, 2, 1],
  ['greater', 2, 2, 0],
  ['less', 2, 5, 1],
  ['less', 2, 2, 0],
  ['abs', -5, 1, 5],
  ['sine', 0.75, 1, -1],
  ['cosine', 0.5, 1, -1],
  ['fraction', -2.25, 1, 0.75],
  ['floor', -2.25, 1, -3],
  ['round', 2.5, 1, 3],
  ['square root', 9, 1, 3],
  ['square root', -9, 1, 0],
];

test.each(SUMS)('maths: %s of %d and %d is %d', (operation, a, b, expected) => {
  expect(result('value/maths', { operation, a, b })).toBeCloseTo(expected, 9);
});

test('maths offers the same operations on values and on fields', () => {
  const tested = [...new Set(SUMS.map(([operation]) => operation))];
  for (const type of ['value/maths', 'colour/maths'])
    expect(catalog.get(type).inputs.operation.options).toEqual(tested);
});

// The nodes are called directly, because a wire would turn a NaN into 0.
test('maths and map are finite at the extremes', () => {
  const extremes = [-1e12, -2.5, -1e-300, 0, 1e-300, 2.5, 1e12];
  const [maths, map] = ['value/maths', 'value/map'].map((type) => catalog.get(type).evaluate);
  const answers = extremes.flatMap((a) =>
    extremes.flatMap((b) => [
      ...SUMS.map(([operation]) => maths({ operation, a, b })),
      map({ value: a, fromLow: 0, fromHigh: b, toLow: 0, toHigh: a, curve: 20, clamp: false }),
    ]),
  );
  expect(answers.filter(({ out }) => !Number.isFinite(out))).toEqual([]);
});

test.each([
  [{ value: 3 }, 15],
  [{ value: 10 }, 30],
  [{ value: 10, clamp: false }, 50],
  [{ value: 4, curve: 2 }, 15],
  [{ value: 1, curve: 0.5, clamp: false }, 0],
  [{ value: 3, fromLow: 6, fromHigh: 2 }, 25],
  [{ value: 3, toLow: 30, toHigh: 10 }, 25],
  [{ value: 2, fromHigh: 2 }, 10],
  [{ value: 3, fromHigh: 2, clamp: false }, 30],
])('map from 2..6 to 10..30 with %j gives %d', (params, expected) => {
  expect(result('value/map', { fromLow: 2, fromHigh: 6, toLow: 10, toHigh: 30, ...params })).toBeCloseTo(expected, 9);
});
