// Decides whether the models run on the GPU or the CPU. The GPU is quicker, but the show comes first: when frames run
// slow, the CPU is tried, and kept if the show gains by it.

export type Processor = 'GPU' | 'CPU';

const WINDOW_MILLISECONDS = 3000;
/** A longer gap between frames is a pause, or a compile. */
const LONGEST_FRAME_MILLISECONDS = 1000;
/** Frame rates that differ by less than this factor count as the same. */
const MARGIN = 1.1;
const FIRST_WAIT_MILLISECONDS = 60_000;

export class ProcessorChoice {
  wanted: Processor = 'GPU';
  #window = { start: 0, last: -Infinity, frames: 0 };
  /** The display's rate, as far as that is known. */
  #bestRate = 60;
  /** The frame rate on the GPU, while the CPU is on trial. */
  #rateToBeat: number | undefined;
  #nextTrialAt = 0;
  #wait = FIRST_WAIT_MILLISECONDS;

  /** Called for each frame that is drawn while the models are running on `running`. `now` is in milliseconds. */
  frameDrawn(now: number, running: Processor): void {
    const window = this.#window;
    const restarts = running !== this.wanted || now - window.last > LONGEST_FRAME_MILLISECONDS;
    const isOver = now - window.start >= WINDOW_MILLISECONDS;
    window.last = now;
    window.frames++;
    if (!restarts && isOver) this.#judge((1000 * window.frames) / (now - window.start), now);
    if (restarts || isOver) this.#window = { start: now, last: now, frames: 0 };
  }

  #judge(rate: number, now: number): void {
    this.#bestRate = Math.max(this.#bestRate, rate);
    if (this.wanted === 'GPU' && MARGIN * rate < this.#bestRate && now >= this.#nextTrialAt) {
      this.wanted = 'CPU';
      this.#rateToBeat = rate;
    } else if (this.#rateToBeat !== undefined) {
      if (rate < MARGIN * this.#rateToBeat) this.wanted = 'GPU';
      this.#rateToBeat = undefined;
      this.#nextTrialAt = now + this.#wait;
      this.#wait *= 2;
    }
  }
}
