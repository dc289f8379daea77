// Converts between a number and its position along a slider.
import { limit } from './params';
import type { Range } from './ports';

/** 0 and 1 are the ends of the slider. A typed value may lie beyond them. */
export function placeOf(value: number, { slider: [low, high], curve }: Range): number {
  return curve === 'log'
    ? Math.log(Math.max(value, low / 1000) / low) / Math.log(high / low)
    : (value - low) / (high - low);
}

/** Returns the value at a position, rounded to no more digits than a drag can control. */
export function valueAt(place: number, range: Range, fine = false): number {
  const {
    slider: [low, high],
    curve,
  } = range;
  const exact = curve === 'log' ? low * (high / low) ** place : low + place * (high - low);
  const span = curve === 'log' ? exact : high - low;
  const digits = 2 + Number(fine) - Math.floor(Math.log10(span));
  return (
    limit(digits < 0 ? Math.round(exact * 10 ** digits) * 10 ** -digits : Number(exact.toFixed(digits)), range) || 0
  );
}

/** Returns the value after one press of an arrow key. */
export function nudged(value: number, direction: number, range: Range, fine: boolean): number {
  const next = valueAt(placeOf(value, range) + direction * (fine ? 0.001 : 0.01), range, fine);
  return range.integer && next === value ? limit(value + direction, range) : next;
}
