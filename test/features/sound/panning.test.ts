import { expect, test } from 'vitest';
import { gainsAt } from '../../../src/features/sound/panning';

const loudness = (place) => Math.hypot(...gainsAt(place, 2));

test('a sound is loudest within its radius, halves as its distance doubles, and is softer from behind', () => {
  const places = [[0, 0, 0], [1, 0, -1], [0, 0, -4], [8, 0, 0], [0, 0, 4]]; // prettier-ignore
  expect(places.map(loudness)).toEqual([1, 1, 0.5, 0.25, 0.3].map((value) => expect.closeTo(value)));
});

test('it is louder in the nearer ear, and does not jump as the listener walks through it', () => {
  const [left, right] = gainsAt([-5, 0, 0], 2);
  expect(left / right).toBeGreaterThan(5);
  expect(gainsAt([-0.01, 0, 0], 2)).toEqual(gainsAt([0.01, 0, 0], 2).map((gain) => expect.closeTo(gain, 1.5)));
});
