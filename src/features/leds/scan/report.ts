// What a scan's result means to its user: the layout, what is still unseen, and where to stand next.
import type { Layout } from '../../../core/node/values';
import { layoutOf } from '../layouts/layout';
import type { Triple } from './camera';
import type { ScanResult, ScannedLed } from './solve';

export const TWO_VIEWS_CAUTION =
  'Two views cannot tell the lens from the depth, so the shape may be stretched. Add a third.';
const LISTED_RUNS = 12;
/** An LED is taken to show to a camera within this many degrees of the way that it faces. */
const SEEN_DEGREES = 70;
const STEP_DEGREES = 15;

/** Adds the LEDs before the first that was found and after the last, at the ends of the wire. */
export function withEnds(leds: readonly ScannedLed[], count: number): ScannedLed[] {
  const [first, last] = [leds[0], leds.at(-1)] as [ScannedLed, ScannedLed];
  return Array.from(
    { length: count },
    (_, index) =>
      leds[index - first.index] ?? { index, at: (index < first.index ? first : last).at, isMeasured: false },
  );
}

export function scannedLayout(leds: readonly ScannedLed[]): Layout {
  const places = new Map(leds.map(({ index, at }) => [index, at]));
  return layoutOf((leds.at(-1)?.index ?? -1) + 1, (index) => places.get(index));
}

/** Such as "4, 17–20, 33". */
export function filledRuns(leds: readonly ScannedLed[], most = LISTED_RUNS): string {
  const runs: [number, number][] = [];
  for (const { index } of leds.filter(({ isMeasured }) => !isMeasured)) {
    const last = runs.at(-1);
    if (last?.[1] === index - 1) last[1] = index;
    else runs.push([index, index]);
  }
  const words = runs.slice(0, most).map(([from, to]) => (from === to ? `${from}` : `${from}–${to}`));
  return words.join(', ') + (runs.length > most ? ' and more' : '');
}

/** Round the vertical, to the right of the front. */
function bearingOf([x, , z]: Triple): number {
  return (Math.atan2(x, z) * 180) / Math.PI;
}

const signedDegrees = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

/** Where another view would find the most, in degrees round the sculpture from the first. Undefined if all are found. */
export function nextBearing({ leds, cameras }: ScanResult): number | undefined {
  const taken = cameras.flatMap((at) => (at ? bearingOf(at) : []));
  const missing = leds.filter(({ isMeasured }) => !isMeasured).map(({ at }) => bearingOf(at));
  if (taken.length === 0) return 45;
  if (missing.length === 0 && taken.length > 2) return undefined;
  const worthOf = (bearing: number): number => {
    const apart = Math.min(...taken.map((other) => Math.abs(signedDegrees(bearing - other))));
    const faced = missing.filter((other) => Math.abs(signedDegrees(bearing - other)) < SEEN_DEGREES).length;
    // Too near to another view it adds no depth, and too far it shares no LEDs.
    return (1 + faced) * Math.max(0, Math.min(apart / 45, (105 - apart) / 45, 1));
  };
  return Array.from({ length: 360 / STEP_DEGREES }, (_, step) => signedDegrees(step * STEP_DEGREES)).reduce(
    (best, bearing) => (worthOf(bearing) > worthOf(best) ? bearing : best),
  );
}
