import { expect, test } from 'vitest';
import { firstFound } from '../support/palette';
import { watch } from '../support/rig';

const clock = (params, options?) => watch({ clock: { type: 'input/time', params } }, 'clock.out', 'number', options);
const steps = (values) => values.map((value) => expect.closeTo(value / 60, 6));

test('time keeps up with the clock, at its speed', () => {
  expect(clock({}).run(3)).toEqual(steps([0, 1, 2]));
  expect(clock({ speed: -2 }, { startSeconds: 10 }).run(2)).toEqual(steps([-1200, -1202]));
});

test('time is the same on a slow display', () => {
  expect(clock({}).run(3, 30)).toEqual(steps([0, 2, 4]));
});

test('turning the speed does not jump the time', () => {
  const running = clock({});
  running.run(601);
  running.set('clock', { speed: 3 });
  expect(running.run(3)).toEqual(steps([601, 604, 607]));
});

test('time loops after its length, either way', () => {
  expect(clock({ length: 2.5 / 60 }).run(5)).toEqual(steps([0, 1, 2, 0.5, 1.5]));
  expect(clock({ length: 1, speed: -1 }).run(3)).toEqual(steps([0, 59, 58]));
});

test('time starts again from zero on reset', () => {
  const running = clock({ speed: 2 });
  running.run(100);
  running.fire('clock', 'reset');
  expect(running.run(3)).toEqual(steps([0, 2, 4]));
});

test('the offset is added once, after the speed and before the loop', () => {
  expect(clock({ offset: 1, speed: 2 }).run(3)).toEqual(steps([60, 62, 64]));
  expect(clock({ offset: -1 / 40, length: 1 }).run(3)).toEqual(steps([58.5, 59.5, 0.5]));
});

test('the offset moves a time that is running', () => {
  const running = clock({});
  running.run(10);
  running.set('clock', { offset: 1 });
  expect(running.run(2)).toEqual(steps([70, 71]));
});

test.each(['time offset', 'time scale'])('a search for "%s" finds it first', (query) => {
  expect(firstFound(query)).toBe('input/time');
});
