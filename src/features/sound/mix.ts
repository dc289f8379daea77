// The sound of an offline render: what its files would have played, added up one step at a time.
import { STEP_SECONDS } from '../../core/node/values';
import { RATE } from './analysis';
import type { Gains } from './panning';

export const STEP_SAMPLES = Math.round(RATE * STEP_SECONDS);

/** What one file plays in one step. */
interface SoundSegment {
  channels: readonly Float32Array[];
  seconds: number;
  /** Other than 1 where the file's time is wired. The pitch goes with it, as a tape's would. */
  speed: number;
  loop: boolean;
  /** The gains at the start of the step and at its end. They are ramped, since a jump would click. */
  gains: readonly [Gains, Gains];
  /** Both sides play the mean of the channels. */
  mono: boolean;
}

export class Mix {
  /** Whether the patch has a sound file. */
  used = false;
  #planes = new Float32Array(2 * STEP_SAMPLES);

  add({ channels, seconds, speed, loop, gains, mono }: SoundSegment): void {
    for (const side of [0, 1] as const) {
      const from = gains[0][side];
      const to = gains[1][side];
      const heard = mono ? channels.slice(0, 2) : [channels[side] ?? channels[0] ?? []];
      const read = (index: number): number => {
        let sum = 0;
        for (const samples of heard) sum += samples[loop ? index % samples.length : index] ?? 0;
        return sum / heard.length;
      };
      for (let index = 0; index < STEP_SAMPLES; index++) {
        const position = seconds * RATE + index * speed;
        const whole = Math.floor(position);
        const fraction = position % 1;
        const sample = read(whole) * (1 - fraction) + read(whole + 1) * fraction;
        const at = side * STEP_SAMPLES + index;
        this.#planes[at] = (this.#planes[at] ?? 0) + sample * (from + ((to - from) * index) / STEP_SAMPLES);
      }
    }
  }

  /** The left channel and then the right, of the step that has just run. */
  take(): Float32Array {
    const planes = this.#planes;
    this.#planes = new Float32Array(planes.length);
    return planes;
  }
}
