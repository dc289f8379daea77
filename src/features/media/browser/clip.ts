// A clip whose frames Fieldwork decodes itself, and a player that shows exactly the frame for each moment.
import type { PendingLoads } from '../../../core/browser/assets';
import type { Size } from '../../../core/node/definition';
import type { Picture } from '../../../core/node/devices';
import { clamp, wrap, STEP_SECONDS } from '../../../core/node/values';
import { Refusal, messageOf } from '../../../core/patch/refusal';

export interface FrameSource {
  /** In seconds. */
  readonly duration: number;
  /** When each frame begins, in seconds and in order. */
  readonly starts: readonly number[];
  /** The size at which a frame is shown, where the frame does not say so itself. */
  readonly size?: Size;
  /** How often a frame is to be turned clockwise by a quarter, before it has that size. */
  readonly quarterTurns?: number;
  /** It is not called again until it has settled. */
  decode(index: number): Promise<Picture['source']>;
  close?(): void;
}

/** What a video node plays: such a source, or a file in the browser's own player. */
export interface Playback {
  readonly duration: number;
  /** `position` lies within the clip. */
  follow(position: number, speed: number, loop: boolean): void;
  picture(): Picture | undefined;
  /** Why it has stopped, if it has. */
  fault(): string | undefined;
  close(): void;
}

export const CLIP_LIMITS = { side: 16_384, frames: 1_000_000 };

export function checkClip(name: string, [width, height]: Size, frames: number): void {
  if (frames === 0 || !(width >= 1 && height >= 1)) throw new Refusal(`"${name}" is damaged: it has no frames.`);
  if (Math.max(width, height) > CLIP_LIMITS.side || width * height > CLIP_LIMITS.side ** 2 / 4)
    throw new Refusal(`"${name}" is ${width} × ${height} pixels. The limit is 16,384 a side, and 67 million in all.`);
  if (frames > CLIP_LIMITS.frames)
    throw new Refusal(`"${name}" has more than the limit of ${CLIP_LIMITS.frames.toLocaleString('en')} frames.`);
}

/** The index of the frame that shows at a time. */
export function frameAt(starts: readonly number[], seconds: number): number {
  let low = 0;
  for (let high = starts.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] as number) <= seconds) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class FramePlayback implements Playback {
  readonly #source: FrameSource;
  readonly #pending: PendingLoads;
  /** The frame that is shown, and the one that is expected next. */
  readonly #decoded = new Map<number, Picture | undefined>();
  #shown: Picture | undefined;
  #wanted: readonly number[] = [];
  #isDecoding = false;
  #isClosed = false;
  #fault: string | undefined;

  constructor(source: FrameSource, pending: PendingLoads) {
    this.#source = source;
    this.#pending = pending;
  }

  get duration(): number {
    return this.#source.duration;
  }

  /** The next frame is decoded ahead of time, so that a live show has it at the moment when it is due. */
  follow(position: number, speed: number, loop: boolean): void {
    const count = this.#source.starts.length;
    const index = frameAt(this.#source.starts, position);
    const afterStep = position + speed * STEP_SECONDS;
    const stepped = frameAt(this.#source.starts, loop ? wrap(afterStep, this.duration) : afterStep);
    const neighbour = index + Math.sign(speed);
    this.#wanted = [
      index,
      stepped !== index ? stepped : loop ? wrap(neighbour, count) : clamp(neighbour, 0, count - 1),
    ];
    this.#show(index);
    if (!this.#isDecoding && this.#missing() !== undefined) this.#pending.add(this.#decodeWanted());
  }

  picture(): Picture | undefined {
    return this.#shown;
  }

  fault(): string | undefined {
    return this.#fault;
  }

  close(): void {
    this.#isClosed = true;
    this.#wanted = [];
    this.#shown = undefined;
    this.#forgetOthers();
    this.#source.close?.();
  }

  #missing(): number | undefined {
    return this.#wanted.find((index) => !this.#decoded.has(index));
  }

  #show(index: number): void {
    this.#shown = this.#decoded.get(index) ?? this.#shown;
  }

  /** A damaged frame is passed over, and the one before it stays. */
  async #decodeWanted(): Promise<void> {
    this.#isDecoding = true;
    for (let index = this.#missing(); index !== undefined; index = this.#missing()) {
      const isDue = index === this.#wanted[0];
      const source = await this.#source.decode(index).catch((error: unknown) => {
        this.#fault = `Frame ${index + 1} is damaged, and was passed over: ${messageOf(error).replace(/\.$/, '')}.`;
      });
      this.#decoded.set(index, source ? { source, still: false, version: index } : undefined);
      // A slow machine shows a late frame rather than none.
      if (isDue && !this.#isClosed) this.#show(index);
      this.#show(this.#wanted[0] ?? -1);
      this.#forgetOthers();
    }
    this.#isDecoding = false;
  }

  #forgetOthers(): void {
    for (const [index, picture] of this.#decoded) {
      if (this.#wanted.includes(index) || (picture && picture === this.#shown)) continue;
      if (picture?.source instanceof ImageBitmap) picture.source.close();
      this.#decoded.delete(index);
    }
  }
}

/** Decodes a picture as a texture wants it. */
export function bitmapOf(source: ImageBitmapSource, options?: ImageBitmapOptions): Promise<ImageBitmap> {
  return createImageBitmap(source, { premultiplyAlpha: 'premultiply', ...options });
}
