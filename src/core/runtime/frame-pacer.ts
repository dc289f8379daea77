// Keeps a slow GPU from being handed more frames than it can draw. A queue of them would delay every key and knob.
import type { Gpu } from './gpu';

const MOST_UNDER_WAY = 3;
/** From this long a frame, the page's own drawing waits behind ours. */
const SLOW_MILLISECONDS = 90;
const LONGEST_REST_MILLISECONDS = 1000;

export class FramePacer {
  readonly #gpu: Gpu;
  readonly #underWay: { startedAt: number; done(): boolean }[] = [];
  #finishedAt = -Infinity;
  #took = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Whether to draw now. While it `yields`, a slow frame is followed by as long a rest. */
  admits(now: number, yields: boolean): boolean {
    for (let first = this.#underWay[0]; first?.done(); first = this.#underWay[0]) {
      this.#underWay.shift();
      if (now > this.#finishedAt) this.#took = now - Math.max(first.startedAt, this.#finishedAt);
      this.#finishedAt = now;
    }
    const { length } = this.#underWay;
    if (this.#took < SLOW_MILLISECONDS) return length < MOST_UNDER_WAY;
    return yields
      ? length === 0 && now - this.#finishedAt >= Math.min(this.#took, LONGEST_REST_MILLISECONDS)
      : length < 2;
  }

  drew(now: number): void {
    this.#underWay.push({ startedAt: now, done: this.#gpu.fence() });
  }
}
