// Scanning against simulated cameras: how many LEDs are read and placed, and how the solver's time grows.
import { blinkCode, isLit, recordingMilliseconds } from '../../src/features/leds/scan/code';
import { findLeds } from '../../src/features/leds/scan/detect';
import { solveScan } from '../../src/features/leds/scan/solve';
import { film } from '../support/scan-camera';
import { cameraAt, errorsOf, treeOf, viewOf } from '../support/sculpture';
import { atLeast, atMost, median } from './rows';

const BEARINGS = [0, 90, 180, 270];
/** 1% of the tree's height. */
const CLOSE = 0.02;

function solvingSeconds(count) {
  const tree = treeOf(count);
  const views = BEARINGS.map((bearing, seed) => viewOf(tree, cameraAt(bearing), { seed, strays: 0.05 }));
  return median(
    [0, 1, 2].map(() => {
      const start = performance.now();
      solveScan(views);
      return (performance.now() - start) / 1000;
    }),
  );
}

export function scan() {
  const tree = treeOf(1500);
  const code = blinkCode(tree.length);
  const sights = tree.map(() => 0);
  const views = BEARINGS.map((bearing) => {
    const recording = film(tree, bearing, (time) => tree.map((_, led) => Number(isLit(code, led, time))), {
      from: 500 + 13 * bearing,
    });
    for (const led of recording.inSight) sights[led]++;
    return { name: String(bearing), leds: findLeds(recording, code) };
  });
  const { leds } = solveScan(views);
  const errors = errorsOf(leds, tree);
  const close = leds.filter(({ index }, at) => sights[index] > 1 && errors[at] < CLOSE);
  // A spacing is 0.06.
  const misplaced = leds.filter(({ isMeasured }, at) => isMeasured && errors[at] > 0.06);
  const few = solvingSeconds(1500);
  console.error(`scan: ${few.toFixed(2)} s to solve 1,500 LEDs`);
  return [
    atMost('scan: seconds for a view of 1,500 LEDs', recordingMilliseconds(code) / 1000, 6),
    atLeast(
      'scan: share of those in sight twice that are within 1% of the height',
      close.length / sights.filter((count) => count > 1).length,
      0.95,
    ),
    atMost('scan: LEDs measured at another’s place', misplaced.length, 0),
    atMost('scan: time to solve 15,000 LEDs / 1,500', solvingSeconds(15_000) / few, 15),
  ];
}
