// The last seconds of a signal that has a value for each hop, smoothed a little and less its running mean.

const HOPS = 2048;
const MEAN_SECONDS = 0.5;

export class RecentValues {
  /** Each value is stored twice, `HOPS` apart, so that reading backwards from `newest` never has to wrap. */
  readonly values = new Float32Array(2 * HOPS);
  newest = HOPS;
  /** How many values it has been given. */
  count = 0;
  readonly #hopSeconds: number;
  #last = 0;
  #beforeLast = 0;
  #mean = 0;

  constructor(hopSeconds: number) {
    this.#hopSeconds = hopSeconds;
  }

  push(value: number): void {
    const smoothed = (value + 2 * this.#last + this.#beforeLast) / 4;
    this.#beforeLast = this.#last;
    this.#last = value;
    this.#mean += (smoothed - this.#mean) * Math.max(1 / ++this.count, this.#hopSeconds / MEAN_SECONDS);
    this.newest = HOPS + (this.count % HOPS);
    this.values[this.newest] = this.values[this.newest - HOPS] = smoothed - this.#mean;
  }

  ago(hops: number): number {
    return this.values[this.newest - hops] as number;
  }
}
