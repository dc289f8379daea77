// The sound of an offline render: what its files would have played, added up one step at a time.
import { STEP_SECONDS } from '../../core/node/values';
import type { Gains } from './panning';
import { RATE } from './rate';
import type { Samples } from './samples';

export const STEP_SAMPLES = Math.round(RATE * STEP_SECONDS);

const FASTEST_SPEED = 100;

/** What one file plays in one step. */
interface SoundSegment {
  samples: Pick<Samples, 'read'>;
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
  #segments: SoundSegment[] = [];

  /** The samples are read in `take`, since after a seek they have yet to be decoded. */
  add(segment: SoundSegment): void {
    this.#segments.push(segment);
  }

  /** The left channel and then the right, of the step that has just run. */
  take(): Float32Array {
    const planes = new Float32Array(2 * STEP_SAMPLES);
    for (const segment of this.#segments.splice(0)) mixInto(planes, segment);
    return planes;
  }
}

function mixInto(planes: Float32Array, { samples, seconds, speed, loop, gains, mono }: SoundSegment): void {
  // A wired time can leap, and what it leaps over is not heard.
  if (speed > FASTEST_SPEED) return;
  const first = Math.floor(seconds * RATE);
  const channels = samples.read(first, Math.ceil(STEP_SAMPLES * speed) + 2, loop);
  for (const side of [0, 1] as const) {
    const from = gains[0][side];
    const to = gains[1][side];
    const heard = mono ? channels.slice(0, 2) : [channels[side] ?? channels[0] ?? []];
    const read = (index: number): number => {
      let sum = 0;
      for (const channel of heard) sum += channel[index - first] ?? 0;
      return sum / heard.length;
    };
    for (let index = 0; index < STEP_SAMPLES; index++) {
      const position = seconds * RATE + index * speed;
      const whole = Math.floor(position);
      const fraction = position % 1;
      const sample = read(whole) * (1 - fraction) + read(whole + 1) * fraction;
      const at = side * STEP_SAMPLES + index;
      planes[at] = (planes[at] ?? 0) + sample * (from + ((to - from) * index) / STEP_SAMPLES);
    }
  }
}
