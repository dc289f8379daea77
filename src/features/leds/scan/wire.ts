// What the wire tells: LEDs that follow one another lie near one another.
import { vec3 } from 'gl-matrix';
import { quantile } from '../../../core/statistics';
import { triple, type Triple } from './camera';

export interface LedOnWire {
  index: number;
  at: Triple;
}

/** The wire reaches one spacing for each step of index. This many more allow for errors. */
const SLACK = 1.2;
const LONGEST_STRAY_RUN = 6;
const LONGEST_LOOSE_END = 2;
/** A wire that jumps more often than this leaves is wired that way, as short rows are. */
const LEAST_KEPT = 0.8;

/** The distance from each LED to the next in the list, for each step of index. */
export function spacingsOf(leds: readonly LedOnWire[]): number[] {
  return leds.slice(1).map(({ index, at }, before) => {
    const previous = leds[before] as LedOnWire;
    return vec3.distance(at, previous.at) / (index - previous.index);
  });
}

/** A spacing that few exceed. Where LEDs are wired in no order, it is large, and so nothing counts as a jump. */
export function longSpacingOf(leds: readonly LedOnWire[]): number {
  return quantile(spacingsOf(leds), 0.75) || 0;
}

/** Leaves out each short run of LEDs to which the wire would have to jump, only to jump back. */
export function withoutStrays<Led extends LedOnWire>(leds: readonly Led[]): Led[] {
  const spacing = longSpacingOf(leds);
  const isJoined = (from: Led, to: Led): boolean =>
    vec3.distance(from.at, to.at) <= spacing * (SLACK + Math.abs(to.index - from.index));
  const kept: Led[] = [];
  for (let at = 0; at < leds.length; at++) {
    const last = kept.at(-1);
    if (last && !isJoined(last, leds[at] as Led)) {
      const run = leds.slice(at, at + LONGEST_STRAY_RUN + 1);
      // A new row or strand may pass near the last LED too, but it gets there without a second jump.
      at += Math.max(
        0,
        run.findIndex((led, step) => step > 0 && isJoined(last, led) && !isJoined(run[step - 1] as Led, led)),
      );
    }
    kept.push(leds[at] as Led);
  }
  // At either end of the wire, a stray has one jump only.
  const loose = (list: readonly Led[]): number =>
    Math.max(
      0,
      list.slice(0, LONGEST_LOOSE_END + 1).findLastIndex((led, at) => at > 0 && !isJoined(list[at - 1] as Led, led)),
    );
  // Beside a gap in the indices, each jump may be within reach, though the wire is too short for both.
  const isDetour = (before: Led | undefined, led: Led, after: Led | undefined): boolean =>
    before !== undefined &&
    after !== undefined &&
    isJoined(before, after) &&
    vec3.distance(before.at, led.at) + vec3.distance(led.at, after.at) > spacing * (SLACK + after.index - before.index);
  const joined = kept
    .slice(loose(kept), kept.length - loose(kept.toReversed()))
    .filter((led, at, all) => !isDetour(all[at - 1], led, all[at + 1]));
  return joined.length < LEAST_KEPT * leds.length ? [...leds] : joined;
}

/** Calls `fill` for every index that is missing between two LEDs, with its place on the straight line between them. */
export function eachGap(leds: readonly LedOnWire[], fill: (led: LedOnWire, stepsFromKnown: number) => void): void {
  for (const [before, next] of leds.slice(1).entries()) {
    const previous = leds[before] as LedOnWire;
    for (let index = previous.index + 1; index < next.index; index++) {
      const at = vec3.lerp(
        triple(),
        previous.at,
        next.at,
        (index - previous.index) / (next.index - previous.index),
      ) as Triple;
      fill({ index, at }, Math.min(index - previous.index, next.index - index));
    }
  }
}
