// Order statistics, which a few wild values do not move.

/** The value below which that share of the values lies. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float32Array.from(values).toSorted()[Math.min(values.length - 1, Math.floor(share * values.length))] ?? NaN;
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}
