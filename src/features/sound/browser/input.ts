// The input of a live sound node: its microphone, or the stand-in while none has been chosen.
import type { Notice, Picture } from '../../../core/node/devices';
import type { BeatSource } from '../../../core/node/timing';
import type { SoundLevels, AnalysisSettings, SoundInput, Analyser, AnalysisClass } from '../devices';
import { RATE } from '../rate';
import { standInSample } from '../stand-in';
import { soundIsBlocked } from './context';
import { STANDING_IN, type Microphone } from './microphone';
import type { Block } from './tap';

export class LiveInput implements SoundInput {
  readonly #microphone: Microphone | undefined;
  readonly #Analysis: AnalysisClass;
  #analysis: Analyser;
  /** The time of the last call of `analyse`, or undefined after `sleep`. */
  #lastSeconds: number | undefined;
  #channel = 0;
  #channelCount = Infinity;

  /** Without a microphone, the input is always the stand-in. */
  constructor(Analysis: AnalysisClass, microphone: Microphone | undefined) {
    this.#Analysis = Analysis;
    this.#analysis = new Analysis();
    this.#microphone = microphone;
  }

  get follower(): BeatSource {
    return this.#analysis.follower;
  }

  analyse(seconds: number, channel: number, settings: AnalysisSettings): SoundLevels {
    const tap = this.#microphone?.tap;
    const rate = tap?.rate ?? RATE;
    if (rate !== this.#analysis.rate) this.#analysis = new this.#Analysis(rate);
    const blocks = tap?.take() ?? [];
    this.#channel = channel;
    this.#channelCount = blocks[0]?.length ?? (tap ? this.#channelCount : Infinity);

    if (tap && !soundIsBlocked()) {
      // Blocks that arrived during sleep are dropped, or their onsets would all fire on waking.
      for (const block of this.#lastSeconds === undefined ? [] : blocks)
        this.#analysis.push(block[0]?.length ?? 0, samplerOf(block, channel), settings);
    } else {
      // A chosen input that fails is silence: a show must not dance to a beat that nobody hears.
      const first = Math.round((this.#lastSeconds ?? seconds) * rate);
      const sample = this.#microphone?.device.chosen ? () => 0 : (index: number) => standInSample(first + index);
      this.#analysis.push(Math.round(seconds * rate) - first, sample, settings);
    }
    this.#lastSeconds = seconds;
    return this.#analysis.take();
  }

  sleep(): void {
    this.#lastSeconds = undefined;
  }

  reset(): void {
    this.sleep();
    this.#analysis = new this.#Analysis();
  }

  picture(): Picture {
    return this.#analysis.picture();
  }

  notice(): Notice {
    const notice = this.#microphone?.device.notice() ?? STANDING_IN;
    if (notice.severity !== 'info' || this.#channel <= this.#channelCount) return notice;
    const message = `There is no channel ${this.#channel}: the browser gives this input ${this.#channelCount}.`;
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
