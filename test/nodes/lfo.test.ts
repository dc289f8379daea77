import { expect, test } from 'vitest';
import { watch } from '../support/rig';

const lfo = (params) => watch({ lfo: { type: 'value/lfo', params } }, 'lfo.out');
const near = (values) => values.map((value) => expect.closeTo(value, 6));

test.each([
  ['sine', [2, 4, 6, 4]],
  ['triangle', [2, 4, 6, 4]],
  ['saw', [2, 3, 4, 5]],
  ['square', [6, 6, 2, 2]],
])('a %s runs between low and high', (wave, expected) => {
  expect(lfo({ wave, low: 2, high: 6, speed: 15 }).run(4)).toEqual(near(expected));
});

test('width moves the peak of a triangle', () => {
  expect(lfo({ wave: 'triangle', width: 0.25, speed: 15 }).run(4)).toEqual(near([0, 1, 2 / 3, 1 / 3]));
});

test('turning the speed does not jump the phase', () => {
  const running = lfo({ wave: 'saw', speed: 0.01 });
  const before = running.run(600).at(-1);
  running.set('lfo', { speed: 0.6 });
  const [first, second] = running.run(2);
  expect(first - before).toBeCloseTo(0.01 / 60, 9);
  expect(second - first).toBeCloseTo(0.01, 9);
});
