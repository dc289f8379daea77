// How a phase moves in a patch that loops, so that it closes exactly and keeps about its own pace.
import type { NumberPort } from '../node/ports';
import { wrap } from '../node/values';

/** Returns how far a phase has gone by a time, at a steady speed. */
export type Travel = (speed: number, time: number) => number;

/** A speed is changed by at most this share, to fit a whole number of cycles into the loop. */
const MOST_PACE_CHANGE = 0.2;
/** The radius, for each cycle in a loop, at which noise changes as fast round a circle as it does along a line. */
const CIRCLE_RADIUS = 0.168;

export const STEADY: Travel = (speed, time) => speed * time;

/** `across` is the second axis of a phase that goes round a circle. */
export function travelIn(
  loop: number | undefined,
  { period, loops }: Pick<NumberPort, 'period' | 'loops'>,
): { along: Travel; across?: Travel } {
  if (!loop) return { along: STEADY };
  const angle = (time: number): number => 2 * Math.PI * wrap(time / loop, 1);
  if (loops === 'circle')
    return {
      along: (speed, time) => CIRCLE_RADIUS * speed * loop * Math.sin(angle(time)),
      across: (speed, time) => CIRCLE_RADIUS * speed * loop * (1 - Math.cos(angle(time))),
    };
  // The tolerance keeps a sum of sixtieths from ending just short of the loop.
  if (loops === 'restart') return { along: (speed, time) => speed * wrap(time + 1e-6, loop) };
  if (period !== 1) return { along: STEADY };
  return {
    along: (speed, time) => {
      const { cycles, swing } = fitCycles(Math.abs(speed) * loop);
      return (Math.sign(speed) * (cycles * angle(time) + swing * Math.sin(angle(time)))) / (2 * Math.PI);
    },
  };
}

/**
 * What is too slow for a whole cycle, or falls between two counts, also swings to and fro. `swing` is the peak speed of
 * that, in cycles a loop, at which the whole path is as long as `wanted`, within 2%.
 */
function fitCycles(wanted: number): { cycles: number; swing: number } {
  const nearest = Math.round(wanted);
  if (Math.abs(nearest - wanted) <= MOST_PACE_CHANGE * wanted) return { cycles: nearest, swing: 0 };
  const cycles = Math.floor(wanted);
  return { cycles, swing: (Math.PI / 2) * wanted - 0.27 * cycles };
}

/** How finely a second axis is stored, in steps to a cycle. */
const ACROSS_STEPS = 2 ** 16;

/** A patch stores a phase as one number. Whole periods make no difference to it, so they carry the second axis. */
export function joinAxes(along: number, across: number, period: number): number {
  return along + period * Math.round(across * ACROSS_STEPS);
}

export function acrossOf(joined: number, period: number): number {
  return Math.floor(joined / period) / ACROSS_STEPS;
}
