// Keeps a slow GPU from being handed more frames than it can draw. A queue of them would delay every key and knob.
import type { Gpu } from './gpu';

const MAX_IN_FLIGHT = 3;
/** Once a frame takes this long, the page's own drawing has to wait behind ours. */
const SLOW_MILLISECONDS = 90;
const LONGEST_REST_MILLISECONDS = 1000;

export class FramePacer {
  readonly #gpu: Gpu;
  readonly #inFlight: { startedAt: number; done(): boolean }[] = [];
  #finishedAt = -Infinity;
  #lastFrameMilliseconds = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /**
   * Returns whether to draw now. With `yields`, a slow frame is followed by an equally long rest, for the page's sake.
   */
  shouldDraw(now: number, yields: boolean): boolean {
    for (let oldest = this.#inFlight[0]; oldest?.done(); oldest = this.#inFlight[0]) {
      this.#inFlight.shift();
      if (now > this.#finishedAt) this.#lastFrameMilliseconds = now - Math.max(oldest.startedAt, this.#finishedAt);
      this.#finishedAt = now;
    }
    const { length } = this.#inFlight;
    if (this.#lastFrameMilliseconds < SLOW_MILLISECONDS) return length < MAX_IN_FLIGHT;
    return yields
      ? length === 0 && now - this.#finishedAt >= Math.min(this.#lastFrameMilliseconds, LONGEST_REST_MILLISECONDS)
      : length < 2;
  }

  frameSubmitted(now: number): void {
    this.#inFlight.push({ startedAt: now, done: this.#gpu.fence() });
  }
}
