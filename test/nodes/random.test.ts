import { expect, test } from 'vitest';
import { watch } from '../support/rig';

const random = (params, seed = 0) => watch({ it: { type: 'value/random', params } }, 'it.out', 'number', { seed });
const changes = (values) => values.flatMap((value, at) => (at > 0 && value !== values[at - 1] ? at : []));
const picks = (length) => random({ speed: 60 }).run(length);

test('it picks evenly between low and high', () => {
  const values = random({ low: 2, high: 6, speed: 60 }).run(1000);
  const shares = [2, 3, 4, 5].map((unit) => values.filter((value) => Math.floor(value) === unit).length / 1000);
  expect(shares).toEqual(Array(4).fill(expect.closeTo(0.25, 1)));
});

test('it holds each pick for one cycle', () => {
  expect(changes(random({ speed: 2 }).run(100))).toEqual([30, 60, 90]);
});

test('a trigger picks at once and starts the wait again', () => {
  for (const [speed, expected] of [
    [0, [10]],
    [2, [10, 40]],
  ]) {
    const running = random({ speed });
    const before = running.run(10);
    running.fire('it', 'next');
    expect(changes([...before, ...running.run(50)])).toEqual(expected);
  }
});

test.each([
  [0.2, 12],
  [5, 60],
])('a glide of %d s eases to the next pick in %d steps', (glide, steps) => {
  const [first, second] = picks(2);
  const values = random({ glide }).run(121);
  const shares = [0, 0.25, 0.5, 1].map((part) => (values[60 + part * steps] - first) / (second - first));
  expect(shares).toEqual([0, 0.15625, 0.5, 1].map((share) => expect.closeTo(share, 9)));
});

test('a trigger during a glide does not jump', () => {
  const running = random({ glide: 1 });
  const before = running.run(90).at(-1);
  running.fire('it', 'next');
  expect(Math.abs(running.run()[0] - before)).toBeLessThan(1.5 / 60);
});

test('the seed decides the picks, and reset repeats them', () => {
  const running = random({ speed: 60 });
  expect(running.run(5)).toEqual(picks(5));
  running.fire('it', 'reset');
  expect(running.run(5)).toEqual(picks(5));
  expect(random({ speed: 60 }, 1).run(5)).not.toEqual(picks(5));
});

test.each([30, 144])('it is at the same place at %d Hz as at 60', (hertz) => {
  const after = (rate) =>
    random({ speed: 1.7, glide: 1 })
      .run(1 + 2 * rate, rate)
      .at(-1);
  expect(after(hertz)).toBe(after(60));
});
