// A token bucket, by which OSC and rooms hold the network to a rate.

export class TokenBucket {
  readonly #perSecond: number;
  readonly #burst: number;
  #left: number;
  #at = -Infinity;

  /** `burst` may be spent at once. */
  constructor(perSecond: number, burst = perSecond / 2) {
    this.#perSecond = perSecond;
    this.#left = this.#burst = burst;
  }

  /** `now` is in milliseconds. A clock that is set back costs nothing. */
  has(now: number): boolean {
    this.#left = Math.min(this.#burst, this.#left + (Math.max(0, now - this.#at) * this.#perSecond) / 1000);
    this.#at = now;
    return this.#left > 0;
  }

  /** It may go into debt, since a packet's cost is known only once it has been read. */
  spend(cost: number): void {
    this.#left -= cost;
  }
}
