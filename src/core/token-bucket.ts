// A token bucket, for limiting the rate of network traffic.

export class TokenBucket {
  readonly #perSecond: number;
  readonly #burst: number;
  #tokens: number;
  #refilledAt = -Infinity;

  /** `burst` is the bucket's capacity: the most that may be spent at once. */
  constructor(perSecond: number, burst = perSecond / 2) {
    this.#perSecond = perSecond;
    this.#tokens = this.#burst = burst;
  }

  /**
   * Refills the bucket, and returns whether any tokens are left. `now` is in milliseconds, and a clock that is set back
   * takes none away.
   */
  has(now: number): boolean {
    this.#tokens = Math.min(this.#burst, this.#tokens + (Math.max(0, now - this.#refilledAt) * this.#perSecond) / 1000);
    this.#refilledAt = now;
    return this.#tokens > 0;
  }

  /** The balance may go negative, since a packet's cost is known only once it has been read. */
  spend(cost: number): void {
    this.#tokens -= cost;
  }
}
