// Finds where the beat falls, by laying a comb with the beat's period over the onsets of the last seconds.
import type { RecentValues } from './recent-values';

/** Older onsets count for less, by this time constant, and beyond the second figure not at all. */
const MEMORY_SECONDS = 5;
const REACH_SECONDS = 12;
/** People drift, so the comb is also tried a little faster and slower, at a small cost. */
const DRIFTS = [-0.016, -0.008, 0, 0.008, 0.016];
const DRIFT_COST = 2.5;

/** Returns how far through the present beat it is, from 0 to 1. `weigh` gives a factor for each candidate for that. */
export function findPhase(
  onsets: RecentValues,
  period: number,
  hopSeconds: number,
  weigh: (phase: number) => number,
): { phase: number; score: number } {
  const reach = Math.min(onsets.count, REACH_SECONDS / hopSeconds);
  const decay = (hops: number): number => Math.exp((-hops * hopSeconds) / MEMORY_SECONDS);
  let best = { phase: 0, score: -1 };
  for (const drift of DRIFTS) {
    const spacing = period * (1 + drift);
    const decayPerBeat = decay(spacing);
    for (let latest = 0; latest < spacing; latest++) {
      let score = 0;
      for (let ago = latest, weight = decay(latest); ago < reach; ago += spacing, weight *= decayPerBeat)
        score += weight * Math.max(0, onsets.ago(Math.round(ago)));
      score *= (1 - DRIFT_COST * Math.abs(drift)) * weigh(latest / spacing);
      if (score > best.score) best = { phase: latest / spacing, score };
    }
  }
  return best;
}
