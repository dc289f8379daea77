// The samples of a sound file, at `RATE`. A short file is one chunk, and a long one is decoded a chunk at a time.
import { wrap } from '../../core/node/values';

/** The samples of each channel. */
export type Chunk = readonly Float32Array[];

export interface Excerpt {
  channels: Chunk;
  rate: number;
}

export interface SoundSource {
  /** In samples. */
  length: number;
  chunkLength: number;
  channelCount: number;
  /** The result depends on the index alone, and not on which chunks were decoded before. */
  decode(index: number): Promise<Chunk>;
  /** A stretch at the file's own rate, which is quicker to have than a chunk. It is valid until the next call. */
  excerpt(from: number, seconds: number): Promise<Excerpt>;
  close(): void;
}

/** Enough for the playhead, what lies ahead of it, the start of a loop and where a seek would go. */
const MOST_CHUNKS = 8;

export class Samples {
  readonly source: SoundSource;
  /** Why a part of the file could not be decoded. That part is silent. */
  fault: unknown;
  /** The one that was wanted longest ago comes first. A chunk is undefined while it is being decoded. */
  readonly #chunks = new Map<number, { chunk?: Chunk }>();
  readonly #onLoad: (loading: Promise<unknown>) => void;

  constructor(source: SoundSource, onLoad: (loading: Promise<unknown>) => void) {
    this.source = source;
    this.#onLoad = onLoad;
  }

  /** The indices of the chunks that `count` samples from `first` on lie in. */
  indicesOf(first: number, count: number, loop: boolean): number[] {
    const { length, chunkLength } = this.source;
    const indices = new Set<number>();
    const end = Math.min(first + count, loop ? first + length : length);
    for (let at = first; at < end;) {
      const within = wrap(at, length);
      indices.add(Math.floor(within / chunkLength));
      at += Math.min(chunkLength - (within % chunkLength), length - within);
    }
    return [...indices];
  }

  /** Returns the chunk if it is there, and otherwise starts to decode it. */
  chunk(index: number): Chunk | undefined {
    const known = this.#chunks.get(index);
    const entry = known ?? {};
    this.#chunks.delete(index);
    this.#chunks.set(index, entry);
    if (known) return known.chunk;
    if (this.#chunks.size > MOST_CHUNKS) this.#chunks.delete(this.#chunks.keys().next().value as number);
    const failed = (error: unknown): Chunk => ((this.fault = error), []);
    this.#onLoad(
      this.source
        .decode(index)
        .catch(failed)
        .then((chunk) => (entry.chunk = chunk)),
    );
    return undefined;
  }

  /** Has these samples decoded. Returns whether they are there already. */
  request(first: number, count: number, loop: boolean): boolean {
    return this.indicesOf(first, count, loop)
      .map((index) => this.chunk(index))
      .every(Boolean);
  }

  /** What lies past the end, or is not decoded yet, is silent. */
  read(first: number, count: number, loop: boolean): Chunk {
    const { length, chunkLength, channelCount } = this.source;
    const channels = Array.from({ length: channelCount }, () => new Float32Array(count));
    const audible = loop ? count : Math.min(count, length - first);
    for (let done = 0; done < audible;) {
      const within = wrap(first + done, length);
      const offset = within % chunkLength;
      const run = Math.min(count - done, chunkLength - offset, length - within);
      for (const [channel, samples] of (this.chunk(Math.floor(within / chunkLength)) ?? []).entries())
        channels[channel]?.set(samples.subarray(offset, offset + run), done);
      done += run;
    }
    return channels;
  }
}
