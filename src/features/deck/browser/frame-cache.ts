// Decodes a clip's frames ahead of the playhead, and keeps only those that are still to come.
import type { Picture } from '../../../core/node/devices';
import { messageOf } from '../../../core/patch/refusal';
import type { FrameSource } from '../../media/runtime';

export class FrameCache {
  /** The last frame that could not be decoded, in words. */
  damage: string | undefined;
  isDecoding = false;
  readonly #source: FrameSource;
  /** A damaged frame has an entry without a picture. */
  readonly #frames = new Map<number, Picture | undefined>();
  readonly #waiting = new Set<() => void>();
  #wanted: readonly number[] = [];
  #shown: Picture | undefined;
  /** The frames that were wanted before the playhead passed them, so that one which comes late may still be shown. */
  #passed: readonly number[] = [];
  #isClosed = false;

  constructor(source: FrameSource) {
    this.#source = source;
  }

  get shown(): Picture | undefined {
    return this.#shown;
  }

  /** Whether the frame that is due has been decoded, or found to be damaged. */
  get isCurrent(): boolean {
    return this.#frames.has(this.#wanted[0] ?? -1);
  }

  /** `indices` are the frame that is due and those that follow it, in order. After a jump, no earlier frame is shown. */
  want(indices: readonly number[], hasJumped: boolean): void {
    if (hasJumped) this.#show(undefined);
    const passed = this.#wanted.filter((index) => !indices.includes(index));
    this.#passed = hasJumped ? [] : passed.length > 0 ? passed : this.#passed;
    this.#wanted = indices;
    this.#update();
    if (!this.isDecoding) void this.#decodeAhead();
  }

  /** Resolves once `isCurrent`. */
  async current(): Promise<void> {
    while (!this.isCurrent && !this.#isClosed) await new Promise<void>((resolve) => this.#waiting.add(resolve));
  }

  close(): void {
    this.#isClosed = true;
    this.want([], true);
    this.#source.close?.();
  }

  #update(): void {
    const candidates = [this.#wanted[0] ?? -1, ...this.#passed.toReversed()];
    const newest = candidates.map((index) => this.#frames.get(index)).find(Boolean);
    if (newest) this.#show(newest);
    for (const [index, picture] of this.#frames) {
      if (this.#wanted.includes(index)) continue;
      this.#frames.delete(index);
      if (picture !== this.#shown) release(picture);
    }
    for (const resolve of this.#waiting) resolve();
    this.#waiting.clear();
  }

  #show(picture: Picture | undefined): void {
    const before = this.#shown;
    this.#shown = picture;
    if (before && before !== picture && this.#frames.get(before.version) !== before) release(before);
  }

  /**
   * Returns the frames to decode next. Codecs only run forwards, so frames that are wanted backwards are decoded in
   * runs, once half of those in hand have been played.
   */
  #nextBatch(): number[] {
    const wanted = this.#wanted;
    const first = wanted.findIndex((index) => !this.#frames.has(index));
    if (first < 0) return [];
    const descends = (at: number): boolean => (wanted[at] ?? Infinity) < (wanted[at - 1] ?? -1);
    let end = first + 1;
    while (descends(end) && !this.#frames.has(wanted[end] as number)) end++;
    const isBackwards = end > first + 1 || (descends(first) && descends(first - 1));
    return isBackwards && first > wanted.length / 2 && end === wanted.length
      ? []
      : wanted.slice(first, end).toReversed();
  }

  async #decodeAhead(): Promise<void> {
    this.isDecoding = true;
    for (let batch = this.#nextBatch(); batch.length > 0; batch = this.#nextBatch()) {
      for (const index of batch) {
        if (this.#isClosed) break;
        const source = await this.#source
          .decode(index)
          .then((frame) => (batch.length > 1 ? detached(frame) : frame))
          .catch((error: unknown) => {
            this.damage = `Frame ${index + 1} is damaged: ${messageOf(error).replace(/\.$/, '')}.`;
          });
        this.#frames.set(
          index,
          source ? { source, still: this.#source.starts.length === 1, version: index } : undefined,
        );
        this.#update();
      }
    }
    this.isDecoding = false;
  }
}

export function release(picture: Picture | undefined): void {
  const { source } = picture ?? {};
  if (source && 'close' in source) source.close();
}

/** A hardware decoder has only a few frames to give out, and stops while they are held. */
async function detached(source: Picture['source']): Promise<Picture['source']> {
  if (!isVideoFrame(source)) return source;
  return copyOf(source).finally(() => source.close());
}

/** Returns a picture that outlives this one and its decoder. */
export async function copyOf(source: Picture['source']): Promise<Picture['source']> {
  if (source instanceof ImageBitmap) return createImageBitmap(source, { premultiplyAlpha: 'premultiply' });
  if (!isVideoFrame(source)) return source;
  const { format, timestamp, displayWidth, displayHeight, colorSpace } = source;
  const { width: codedWidth, height: codedHeight } = source.visibleRect as DOMRectReadOnly;
  const options = format ? {} : ({ format: 'RGBA' } as const);
  const data = new Uint8Array(source.allocationSize(options));
  const colours = format ? { format, colorSpace: colorSpace.toJSON() } : ({ format: 'RGBA' } as const);
  const layout = await source.copyTo(data, options);
  return new VideoFrame(data, { ...colours, layout, timestamp, codedWidth, codedHeight, displayWidth, displayHeight });
}

export function isVideoFrame(source: unknown): source is VideoFrame {
  return typeof VideoFrame === 'function' && source instanceof VideoFrame;
}
