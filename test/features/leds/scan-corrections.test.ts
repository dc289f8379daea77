import 'fake-indexeddb/auto';
import { quat, vec3 } from 'gl-matrix';
import { expect, test, vi } from 'vitest';
import { Refusal } from '../../../src/core/patch/refusal';
import { median } from '../../../src/core/statistics';
import { carryCorrections } from '../../../src/features/leds/scan/corrections';
import { solveScan } from '../../../src/features/leds/scan/solve';
import { Scanning } from '../../../src/features/leds/ui/scan/scanning';
import { cameraAt, treeOf, viewOf } from '../../support/sculpture';

vi.mock('../../../src/features/leds/browser/scan-recording', () => ({
  recordingsIn: (file) => [{ pictures: [], file }],
}));
vi.mock('comlink', () => ({
  proxy: (value) => value,
  transfer: (value) => value,
  wrap: () => ({
    findLeds: async ({ file }) => file.leds,
    solveScan: async (views) => {
      try {
        return solveScan(views);
      } catch (error) {
        if (error instanceof Refusal) return error.message;
        throw error;
      }
    },
  }),
}));
vi.stubGlobal(
  'Worker',
  class extends EventTarget {
    postMessage() {}
  },
);

const TREE = treeOf(200);
const VIEWS = [0, 50, 100, 150].map((bearing, seed) => viewOf(TREE, cameraAt(bearing, { height: 0.3 }), { seed }));
const ledsAt = (places) => places.map((at, index) => ({ index, at, isMeasured: true }));
const near = (at) => at.map((part) => expect.closeTo(part, 4));

test.each([0, 70, 180])('a dragged place follows a solution that is scaled, shifted and turned by %d°', (degrees) => {
  const rotation = quat.setAxisAngle([], [0.6, 0.8, 0], (degrees * Math.PI) / 180);
  const change = (at) => vec3.scaleAndAdd([], [0.1, -0.2, 0.3], vec3.transformQuat([], at, rotation), 0.7);
  const places = Array.from({ length: 20 }, (_, led) => [Math.cos(led), led / 10, Math.sin(led)]);
  const moved = carryCorrections({ moved: { 7: [0.5, 0.4, -0.3] }, leds: ledsAt(places) }, ledsAt(places.map(change)));
  expect(moved).toEqual({ 7: near(change([0.5, 0.4, -0.3])) });
});

test('a straight strip is not turned about itself', () => {
  const leds = ledsAt(Array.from({ length: 9 }, (_, led) => [led / 4 - 1, 0, 0]));
  expect(carryCorrections({ moved: { 4: [0, 0.3, 0] }, leds }, leds)).toEqual({ 4: near([0, 0.3, 0]) });
});

async function opened(key) {
  const scanning = new Scanning(key, TREE.length);
  await vi.waitUntil(() => !scanning.task.value, { timeout: 10_000 });
  return scanning;
}

/** A scan in which LED 60 has been dragged on to LED 62. */
async function corrected(key, views) {
  const scanning = await opened(key);
  await scanning.setViews(views);
  scanning.keep({ moved: { 60: scanning.result.value.leds[62].at } });
  return scanning;
}

function expectCorrected({ result, stored }) {
  const { leds } = result.value;
  expect(Object.keys(stored.value.moved)).toEqual(['60']);
  expect(vec3.distance(leds[60].at, leds[62].at)).toBeLessThan(0.03);
}

test('a correction outlasts adding a view, and removing the one that the layout faced', async () => {
  const scanning = await corrected('changed', VIEWS.slice(0, 3));
  await scanning.addFromVideos([VIEWS[3]]);
  expect(scanning.stored.value.views).toHaveLength(4);
  expectCorrected(scanning);
  await scanning.setViews(VIEWS.slice(1));
  expectCorrected(scanning);
});

test('a correction of a flat scan is carried into one with depth', () => {
  const [flat, deep] = [VIEWS.slice(0, 1), VIEWS].map((views) => solveScan(views).leds);
  const placeIn = (leds, led) => leds.find(({ index }) => index === led).at;
  const seen = flat.filter(({ index, isMeasured }) => isMeasured && index > 5 && index < 190);
  const misses = seen.map(({ index: led }) => {
    const moved = carryCorrections({ moved: { [led]: placeIn(flat, led) }, leds: flat }, deep);
    return vec3.distance(moved[led], placeIn(deep, led)) / vec3.distance(placeIn(deep, led), placeIn(deep, led + 1));
  });
  // In spacings of the LEDs.
  expect(median(misses)).toBeLessThan(0.3);
  expect(Math.max(...misses)).toBeLessThan(3);
});

test('a correction waits through views that do not solve, and a reload, and goes with the last view', async () => {
  const first = await corrected('failed', VIEWS.slice(0, 3));
  await first.setViews([VIEWS[0], VIEWS[0]]);
  expect(first.result.value).toBeUndefined();
  const scanning = await opened('failed');
  await scanning.setViews(VIEWS);
  expectCorrected(scanning);
  await scanning.setViews([]);
  await scanning.setViews(VIEWS.slice(0, 1));
  expect(scanning.stored.value.moved).toEqual({});
});
