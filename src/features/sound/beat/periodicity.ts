// Finds the period of the beat, from the running autocorrelation of onset strength. Periods and lags are in hops.
import type { RecentValues } from './recent-values';

const SLOWEST_BPM = 53;
const FASTEST_BPM = 212;
/** Candidates are this far apart, as a ratio. */
const CANDIDATE_STEP = 1.004;
const LONGEST_LAG = 560;
const MEMORY_SECONDS = 6;
const RECENT_SECONDS = 2.5;
/** How much the likeness after one, two, three and four beats counts. Most music repeats in twos and fours. */
const MULTIPLES = [1, 1, 0.3, 1];
/** How much it counts for a beat that it is divided in two, or in three. */
const HALVES = 0.5;
const THIRDS = 0.25;
/** Keeps the ratios small in silence. */
const LEAST_ENERGY = 1e-3;

/** Which tempos are likely: a bell on a scale of octaves. */
export interface Prior {
  bpm: number;
  octaves: number;
}

export class Periodicity {
  readonly #history: RecentValues;
  readonly #hopSeconds: number;
  readonly #correlation = new Float64Array(LONGEST_LAG + 2);

  constructor(history: RecentValues, hopSeconds: number) {
    this.#history = history;
    this.#hopSeconds = hopSeconds;
  }

  /** Takes in the newest value of the history. */
  update(): void {
    const { values, newest } = this.#history;
    const correlation = this.#correlation;
    const value = values[newest] as number;
    const rate = this.#hopSeconds / MEMORY_SECONDS;
    for (let lag = 0; lag <= LONGEST_LAG; lag++)
      correlation[lag] = (correlation[lag] as number) * (1 - rate) + rate * value * (values[newest - lag] as number);
  }

  /** `bonus` gives a factor for each candidate, by which the present tempo is kept in a near tie. */
  bestPeriod({ bpm, octaves }: Prior, bonus: (period: number) => number): number {
    const periodOf = (tempo: number): number => 60 / tempo / this.#hopSeconds;
    const longest = periodOf(Math.min(SLOWEST_BPM, Math.max(bpm, 30)));
    let best = { period: periodOf(bpm), score: 0 };
    for (let period = periodOf(Math.max(FASTEST_BPM, bpm)); period <= longest; period *= CANDIDATE_STEP) {
      const clarity = Math.max(0, this.clarity(period));
      const halves = (this.#at(period / 2) + this.#at(1.5 * period)) / 2;
      const thirds = (this.#at(period / 3) + this.#at((2 * period) / 3)) / 2;
      const division = Math.min(HALVES * clarity, Math.max(0, HALVES * halves, THIRDS * thirds));
      const score =
        (clarity + division) * Math.exp(-0.5 * (Math.log2(periodOf(bpm) / period) / octaves) ** 2) * bonus(period);
      if (score > best.score) best = { period, score };
    }
    return this.#refined(best.period);
  }

  /** How alike the sound has been from beat to beat: about 0.05 for speech, 0.3 for a ballad and 0.8 for a drum machine. */
  clarity(period: number): number {
    let sum = 0;
    let weights = 0;
    for (const [index, weight] of MULTIPLES.entries()) {
      if ((index + 1) * period > LONGEST_LAG) break;
      sum += weight * this.#at((index + 1) * period);
      weights += weight;
    }
    return sum / weights;
  }

  /** The same over the last few seconds alone. It also falls when the music thins out. */
  recentClarity(period: number): number {
    const { values, newest } = this.#history;
    const hops = RECENT_SECONDS / this.#hopSeconds;
    const correlation = (lag: number): number => {
      let sum = 0;
      for (let at = newest; at > newest - hops; at--) sum += (values[at] as number) * (values[at - lag] as number);
      return sum / hops;
    };
    const likeness = [1, 2, 4].reduce((sum, beats) => sum + correlation(Math.round(beats * period)) / 3, 0);
    return likeness / (Math.max(correlation(0), (this.#correlation[0] as number) / 2) + LEAST_ENERGY);
  }

  /** Fits up to eight beats, since a period has to be exact for the beat to run on through a break. */
  #refined(rough: number): number {
    const beats = Math.min(8, Math.floor(LONGEST_LAG / (1.011 * rough)));
    let best = { period: rough, score: 0 };
    for (let period = 0.99 * rough; period <= 1.01 * rough; period += 0.0005 * rough) {
      let score = 0;
      for (let beat = 1; beat <= beats; beat++) score += this.#at(beat * period);
      if (score > best.score) best = { period, score };
    }
    return best.period;
  }

  #at(lag: number): number {
    const correlation = this.#correlation;
    const whole = Math.floor(lag);
    const value = (correlation[whole] ?? 0) * (1 + whole - lag) + (correlation[whole + 1] ?? 0) * (lag - whole);
    return value / ((correlation[0] as number) + LEAST_ENERGY);
  }
}
