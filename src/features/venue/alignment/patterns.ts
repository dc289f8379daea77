// The structured light: a grid of dots, each of which blinks its own code. Half of them are lit at any time, so the
// wall's brightness stays level, for the audience and for the camera's exposure.
import Alea from 'alea';
import type { Size } from '../../../core/node/definition';
import type { Pair } from '../../../core/patch/schema';

export const PATTERNS = 32;
/** Under three a second, which is the usual limit for people who are sensitive to flashing. */
export const PATTERN_MILLISECONDS = 375;
export const SAMPLES_PER_PATTERN = 3;
/** The camera is watched for this many patterns' time after the last, since its pictures come late. */
export const TRAILING_PATTERNS = 2;
/** A dot is still known with this many of its blinks hidden, as by someone walking past. */
export const MOST_WRONG_BITS = 5;
/** As a share of the distance between dots. */
export const DOT_RADIUS = 0.3;
const LONG_SIDE = 16;
const SHORT_SIDE = 9;

export function bitCount(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** Each code is lit in half of the patterns, and differs from every other in more than twice `MOST_WRONG_BITS`. */
function chooseCodes(): number[] {
  const random = Alea('dots');
  const codes: number[] = [];
  while (codes.length < LONG_SIDE * SHORT_SIDE) {
    const code = random.uint32() | 0;
    if (bitCount(code) === PATTERNS / 2 && codes.every((other) => bitCount(code ^ other) > 2 * MOST_WRONG_BITS))
      codes.push(code);
  }
  return codes;
}

/** By dot. Bit n says whether it is lit in pattern n. */
export const CODES: readonly number[] = chooseCodes();

export function isLit(dot: number, pattern: number): boolean {
  return pattern < PATTERNS && (((CODES[dot] as number) >> pattern) & 1) === 1;
}

/** The places of the dots on a display, and their radius in its pixels. */
export function dotsOn([width, height]: Size): { places: Pair[]; radius: number } {
  const columns = width >= height ? LONG_SIDE : SHORT_SIDE;
  const rows = CODES.length / columns;
  return {
    places: CODES.map((_, dot) => [
      (2 * (dot % columns) + 1) / columns - 1,
      (2 * Math.floor(dot / columns) + 1) / rows - 1,
    ]),
    radius: DOT_RADIUS * Math.min(width / columns, height / rows),
  };
}
