import { expect, test } from 'vitest';
import { JointFilter } from '../../../src/features/tracking/joint-filter';
import { RECORDED, mean } from './recorded';

const JOINTS = [0, 5, 6, 7, 8, 11, 12, 13, 14];
const SLIDING_SPEED = 0.6;

/** Plays one joint of a take: every `every`th picture, each `late` steps after it was taken. The first second is left out. */
function play(take, joint, every, late, steadiness = 1) {
  const { pictures } = RECORDED[take];
  const seen = [];
  const shown = [];
  let filter;
  for (let step = 0; step < 2 * pictures.length; step++) {
    const picture = (step - late) / 2;
    if (picture >= 0 && picture % every === 0) {
      const [{ places, size }] = pictures[picture];
      filter ??= new JointFilter(places[joint]);
      filter.see(places[joint], picture / 30, (step - 1) / 60, size, steadiness);
      if (step >= 60) seen.push({ seconds: picture / 30, x: places[joint][0], y: places[joint][1] });
    }
    filter?.step(step / 60);
    if (step >= 60) shown.push({ seconds: step / 60, x: filter.x, y: filter.y, velocityX: filter.velocityX });
  }
  return { seen, shown };
}

function jitterOf(samples) {
  const [x, y] = ['x', 'y'].map((axis) => mean(samples.map((sample) => sample[axis])));
  return Math.sqrt(mean(samples.map((sample) => (sample.x - x) ** 2 + (sample.y - y) ** 2)));
}

const jitterShare = (...timing) =>
  mean(
    JOINTS.map((joint) => play('still', joint, ...timing)).map(({ seen, shown }) => jitterOf(shown) / jitterOf(seen)),
  );

test.each([
  [30, 1, 1],
  [15, 2, 5],
])('at %i pictures a second, a still joint’s jitter is at least halved', (_, every, late) => {
  expect(jitterShare(every, late)).toBeLessThan(0.5);
  expect(jitterShare(every, late, 0)).toBeGreaterThan(0.7);
});

test.each([
  [30, 1, 1],
  [15, 2, 5],
  [5, 6, 14],
])(
  'at %i pictures a second, a joint that moves steadily is under 50 ms behind, and moves in every step',
  (_, every, late) => {
    const leadOf = (samples) => mean(samples.map(({ x, seconds }) => x / SLIDING_SPEED - seconds));
    for (const joint of JOINTS) {
      const { seen, shown } = play('sliding', joint, every, late);
      expect(Math.abs(leadOf(seen) - leadOf(shown))).toBeLessThan(0.05);
      expect(Math.abs(mean(shown.map(({ velocityX }) => velocityX)) - SLIDING_SPEED)).toBeLessThan(0.1);
      expect(mean(shown.slice(1).map(({ x }, at) => Number(x > shown[at].x)))).toBeGreaterThan(0.9);
    }
  },
);

/** A filter that has followed a joint at one unit a second, up to x = 1 at one second. */
function moving() {
  const filter = new JointFilter([0, 0.5]);
  for (let step = 0; step <= 60; step++) {
    if (step % 2 === 0) filter.see([step / 60, 0.5], step / 60, (step - 1) / 60, 1.5, 1);
    filter.step(step / 60);
  }
  return filter;
}

test('a lost joint holds its place, and comes to rest', () => {
  const filter = moving();
  filter.lose();
  for (let step = 61; step < 200; step++) filter.step(step / 60);
  expect([filter.x, filter.y, filter.velocityX]).toEqual([expect.closeTo(1, 1), 0.5, expect.closeTo(0, 6)]);
});

test('a joint is carried only so far when the model stops', () => {
  const filter = moving();
  for (let step = 61; step < 1000; step++) filter.step(step / 60);
  expect(filter.x).toBeLessThan(2);
});

test('one wild sighting is ignored, and a second is glided to without a velocity', () => {
  const filter = moving();
  filter.see([-1, 0.5], 62 / 60, 1, 1.5, 1);
  filter.step(62 / 60);
  expect(filter.x).toBeGreaterThan(1);
  filter.see([-1, 0.5], 64 / 60, 62 / 60, 1.5, 1);
  expect(filter.isGliding).toBe(true);
  for (let step = 64; step < 90; step++) {
    filter.step(step / 60);
    expect(Math.abs(filter.velocityX)).toBeLessThan(1.5);
  }
  expect([filter.x, filter.isGliding]).toEqual([expect.closeTo(-1, 2), false]);
});
