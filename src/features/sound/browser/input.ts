// What a live sound node hears: its microphone, or the stand-in while none has been chosen.
import type { Notice, Picture } from '../../../core/node/devices';
import { Analysis, RATE } from '../analysis';
import type { SoundLevels, AnalysisSettings, SoundInput } from '../devices';
import { standInSample } from '../stand-in';
import { soundIsBlocked } from './context';
import { STANDING_IN, type Microphone } from './microphone';
import type { Block } from './tap';

export class LiveInput implements SoundInput {
  readonly #microphone: Microphone | undefined;
  #analysis = new Analysis();
  /** When it last heard anything, unless it has slept since. */
  #seconds: number | undefined;
  #channel = 0;
  #channels = Infinity;

  /** Without a microphone it is always the stand-in. */
  constructor(microphone: Microphone | undefined) {
    this.#microphone = microphone;
  }

  hear(seconds: number, channel: number, listening: AnalysisSettings): SoundLevels {
    const tap = this.#microphone?.tap;
    const rate = tap?.rate ?? RATE;
    if (rate !== this.#analysis.rate) this.#analysis = new Analysis(rate);
    const blocks = tap?.take() ?? [];
    this.#channel = channel;
    this.#channels = blocks[0]?.length ?? (tap ? this.#channels : Infinity);

    if (tap && !soundIsBlocked()) {
      // What came while nothing listened must not all fire on waking.
      for (const block of this.#seconds === undefined ? [] : blocks)
        this.#analysis.push(block[0]?.length ?? 0, samplerOf(block, channel), listening);
    } else {
      // A chosen input that fails is silence: a show must not dance to a beat that nobody hears.
      const first = Math.round((this.#seconds ?? seconds) * rate);
      const sample = this.#microphone?.device.chosen ? () => 0 : (index: number) => standInSample(first + index);
      this.#analysis.push(Math.round(seconds * rate) - first, sample, listening);
    }
    this.#seconds = seconds;
    return this.#analysis.take();
  }

  sleep(): void {
    this.#seconds = undefined;
  }

  reset(): void {
    this.sleep();
    this.#analysis = new Analysis();
  }

  picture(): Picture {
    return this.#analysis.picture();
  }

  notice(): Notice {
    const notice = this.#microphone?.device.notice() ?? STANDING_IN;
    if (notice.severity !== 'info' || this.#channel <= this.#channels) return notice;
    const message = `There is no channel ${this.#channel}: the browser gives this input ${this.#channels}.`;
    return { ...notice, severity: 'warning', message };
  }

  dispose(): void {
    this.#microphone?.device.dispose();
  }
}

function samplerOf(block: Block, channel: number): (index: number) => number {
  if (channel > 0) return (index) => block[channel - 1]?.[index] ?? 0;
  return (index) => block.reduce((sum, samples) => sum + (samples[index] ?? 0), 0) / block.length;
}
