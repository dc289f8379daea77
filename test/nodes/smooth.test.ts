import { expect, test } from 'vitest';
import { watch } from '../support/rig';

/** It has started at 5, and its input has just jumped. */
function jumpedTo(value, params = {}) {
  const running = watch({ it: { type: 'value/smooth', params: { value: 5, rise: 1, fall: 2, ...params } } }, 'it.out');
  expect(running.run()).toEqual([5]);
  running.set('it', { value });
  return running;
}

test.each([30, 60, 144])('it covers 99% of a jump in its rise or fall time at %d Hz', (hertz) => {
  expect(jumpedTo(6).run(hertz, hertz).at(-1)).toBeCloseTo(5.99, 9);
  const falling = jumpedTo(4);
  expect(falling.run(hertz, hertz).at(-1)).toBeCloseTo(4.1, 9);
  expect(falling.run(hertz, hertz).at(-1)).toBeCloseTo(4.01, 9);
});

test('a time of 0 follows at once', () => {
  expect(jumpedTo(6, { rise: 0 }).run()).toEqual([6]);
});

test('reset jumps to the input', () => {
  const running = jumpedTo(6);
  running.fire('it', 'reset');
  expect(running.run()).toEqual([6]);
});
