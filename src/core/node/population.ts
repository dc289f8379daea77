// The buffer that holds a population, and how much each of its members counts.
import type { BufferSpec, PointCount, Context } from './definition';

/** The size of population for which amounts are stated. */
export const REFERENCE_COUNT = 10_000;
/** Caps a point's weight, since each of a handful of points would otherwise have a huge effect. */
const MAX_WEIGHT = 10;

/** Its width is a power of two, so that an index splits into column and row without dividing. */
export function pointBuffer(points: number): BufferSpec {
  const width = 2 ** Math.ceil(Math.log2(points) / 2);
  return { size: [width, Math.ceil(points / width)], precision: 'float', filter: 'nearest', points };
}

/** More points each count for less, so that the count can change without retuning anything else. */
export function weighted(count: number): PointCount {
  return { count, weight: Math.min(MAX_WEIGHT, REFERENCE_COUNT / count) };
}

/** Returns a new seed for a step's random numbers in GLSL, small enough for a float to hold exactly. */
export function seedOf(context: Context): number {
  return Math.floor(context.random() * 2 ** 24);
}
