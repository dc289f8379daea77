import { expect, test } from 'vitest';
import { rig, watch } from '../support/rig';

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

test('in a loop, every speed closes, and covers about as much ground', () => {
  for (let speed = 0.02; speed < 4; speed *= 1.13) {
    const nodes = {
      lfo: { type: 'value/lfo', params: { wave: 'saw', speed } },
      meter: { type: 'test/meter', inputs: { number: 'lfo.out' } },
    };
    const phases = rig(nodes, { sections: { loop: 2 } })
      .run(121)
      .map(({ number }) => number);
    const apart = (one, other) => Math.abs(one - other - Math.round(one - other));
    expect(apart(phases[120], phases[0])).toBeLessThan(1e-9);
    const path = phases.slice(1).reduce((sum, phase, at) => sum + apart(phase, phases[at]), 0);
    expect(Math.abs(path / (2 * speed) - 1)).toBeLessThan(0.21);
  }
});
