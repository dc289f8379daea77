// The outline of a sound file, worked out a block at a time, and only where somebody looks.
import type { AssetFile } from '../../../core/browser/asset-file';
import { PEAKS_PER_SECOND, outlineOf, type Outline } from '../outline';
import { RATE } from '../rate';
import type { SoundSource } from '../samples';
import { openSound, openSoundtrack } from './decode';

const BLOCK_SECONDS = 5;
/** What is read before a block, for the decoder to settle, and so that a sound that carries on is not taken for a hit. */
const LEAD_SECONDS = 0.2;

/** In a view longer than this a block is a pixel or two wide, and only its first half second is read. */
const ROUGH = { viewSeconds: 2400, seconds: 0.5 };

export class Waveform {
  readonly #blocks = new Map<number, Outline>();
  /** The blocks of which only a sample has been read. */
  readonly #roughBlocks = new Set<number>();
  readonly #onProgress: () => void;
  readonly #opened: Promise<SoundSource | undefined>;
  #wanted: [first: number, last: number] = [0, -1];
  #isWorking = false;
  #isClosed = false;

  /** A file that cannot be read has no outline. Its node says why. */
  constructor(file: () => Promise<AssetFile>, isVideo: boolean, onProgress: () => void) {
    this.#onProgress = onProgress;
    this.#opened = file()
      .then((opened) => (isVideo ? openSoundtrack : openSound)(opened).finally(() => opened.release()))
      .catch(() => undefined);
  }

  /** Has the outline of this stretch worked out, in place of any that was asked for before. */
  request(from: number, to: number): void {
    this.#wanted = [Math.max(0, Math.floor(from / BLOCK_SECONDS)), Math.floor(to / BLOCK_SECONDS)];
    if (!this.#isWorking) void this.#work();
  }

  /** From 0 to 1, or 0 where it is not known yet. */
  peakBetween(from: number, to: number): number {
    let peak = 0;
    for (let index = Math.floor(from / BLOCK_SECONDS); index * BLOCK_SECONDS <= to; index++) {
      const block = this.#blocks.get(index);
      if (!block) continue;
      const first = Math.max(0, Math.floor((from - index * BLOCK_SECONDS) * PEAKS_PER_SECOND));
      const end = Math.min(block.peaks.length, Math.max(first + 1, (to - index * BLOCK_SECONDS) * PEAKS_PER_SECOND));
      if ((first === 0 && end === block.peaks.length) || this.#roughBlocks.has(index))
        peak = Math.max(peak, block.loudest);
      else for (let at = first; at < end; at++) peak = Math.max(peak, block.peaks[at] as number);
    }
    return peak / 255;
  }

  onsetsBetween(from: number, to: number): number[] {
    const onsets: number[] = [];
    for (let index = Math.floor(from / BLOCK_SECONDS); index * BLOCK_SECONDS <= to; index++)
      for (const onset of this.#blocks.get(index)?.onsets ?? []) onsets.push(index * BLOCK_SECONDS + onset);
    return onsets.filter((onset) => onset >= from && onset <= to);
  }

  close(): void {
    this.#isClosed = true;
    void this.#opened.then((source) => source?.close());
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    const source = await this.#opened;
    if (!source) return;
    for (let index; (index = this.#nextWanted(source.length / RATE / BLOCK_SECONDS)) !== undefined;) {
      const lead = index === 0 ? 0 : LEAD_SECONDS;
      const isRough = this.#wantsRough;
      const silence = { channels: [], rate: RATE };
      const excerpt = await source
        .excerpt(index * BLOCK_SECONDS - lead, (isRough ? ROUGH.seconds : BLOCK_SECONDS) + lead)
        .catch(() => silence);
      const outline = outlineOf(excerpt, lead);
      this.#blocks.set(index, outline);
      this.#roughBlocks[isRough ? 'add' : 'delete'](index);
      this.#onProgress();
      // The pause lets the page draw between blocks.
      await new Promise((resolve) => setTimeout(resolve));
    }
    this.#isWorking = false;
  }

  get #wantsRough(): boolean {
    return (this.#wanted[1] - this.#wanted[0]) * BLOCK_SECONDS > ROUGH.viewSeconds;
  }

  #nextWanted(blocks: number): number | undefined {
    const [first, last] = this.#wanted;
    for (let index = first; index <= last && index < blocks && !this.#isClosed; index++)
      if (!this.#blocks.has(index) || (this.#roughBlocks.has(index) && !this.#wantsRough)) return index;
    return undefined;
  }
}
