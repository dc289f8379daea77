// A live recording. It takes the frames that the show draws anyway, and drops those that the encoder has no time for.
import { transfer } from 'comlink';
import type { VideoFormat } from '../video-format';
import type { Encoder } from './encoder';

/** Each frame holds a picture's worth of memory until it has been encoded. */
const MOST_PENDING_FRAMES = 4;
/** A sound clock that falls this far behind the wall clock counts as stopped. */
const STALL_SECONDS = 0.3;
/**
 * The share of the gap between the clocks that each frame closes. It is small, since the sound clock moves in steps.
 */
const DRIFT_CORRECTION = 0.01;
/** A frame is due a little early, or a display at the video's own rate would miss one at every jitter. */
const SLACK_FRAMES = 0.75;

export interface CapturedFrame {
  canvas: HTMLCanvasElement;
  /** How bright the audience sees it. */
  level: number;
}

type SoundClock = Pick<AudioContext, 'currentTime' | 'sampleRate' | 'outputLatency'>;

export class LiveRecording {
  /** Frames that were due and were left out, because the encoder was busy. */
  dropped = 0;
  /** Rejects if the encoder or the disk fails. */
  readonly failure: Promise<never>;
  readonly #encoder: Pick<Encoder, 'picture' | 'sound' | 'close'>;
  readonly #fps: number;
  readonly #clock: SoundClock | undefined;
  readonly #pendingFrames = new Set<Promise<void>>();
  #fail: (error: unknown) => void = () => {};
  #wallStart = performance.now() / 1000;
  #soundStart: number;
  #lastSoundTime = 0;
  #frameIndex = -1;
  #sentFrames = 0;

  /** Given the `clock` of the recorded sound, frames are timed by it, since it drifts from the wall clock. */
  constructor(
    encoder: Pick<Encoder, 'picture' | 'sound' | 'close'>,
    { fps }: Pick<VideoFormat, 'fps'>,
    clock?: SoundClock,
  ) {
    this.#encoder = encoder;
    this.#fps = fps;
    this.#clock = clock;
    this.failure = new Promise((_, reject) => (this.#fail = reject));
    this.#soundStart = clock?.currentTime ?? 0;
    // The picture is in time with the speakers, and the encoder gets the sound earlier than they do by this latency.
    if (clock?.outputLatency) this.#addSilence(clock.outputLatency, clock);
  }

  get seconds(): number {
    return (this.#frameIndex + 1) / this.#fps;
  }

  /** Call this straight after each frame is drawn. It calls `capture` only if a video frame is due. */
  offer(capture: () => CapturedFrame | undefined): void {
    const due = this.#elapsedSeconds() * this.#fps;
    if (due < this.#frameIndex + 1 - SLACK_FRAMES) return;
    const isNext = this.#sentFrames === 0 || due < this.#frameIndex + 1 + SLACK_FRAMES;
    this.#frameIndex = isNext ? this.#frameIndex + 1 : Math.round(due);
    if (this.#pendingFrames.size >= MOST_PENDING_FRAMES) return void this.dropped++;
    try {
      // What is to be recorded may still be compiling.
      const frame = capture();
      if (!frame && this.#sentFrames === 0) this.#frameIndex = -1;
      if (!frame) return;
      const { canvas, level } = frame;
      const picture = new VideoFrame(canvas, { timestamp: 0 });
      const work = this.#encoder.picture(transfer(picture, [picture]), this.#frameIndex, level).catch(this.#fail);
      this.#pendingFrames.add(work);
      void work.then(() => this.#pendingFrames.delete(work));
      this.#sentFrames++;
    } catch {
      // A canvas whose context is lost has no picture to give, and the show's frame must go on.
      this.dropped++;
    }
  }

  /** Returns the number of frames in the file. */
  async close(): Promise<number> {
    await Promise.all(this.#pendingFrames);
    const frames = await this.#encoder.close();
    // A real-time encoder may drop frames of its own.
    this.dropped += this.#sentFrames - frames;
    return frames;
  }

  #elapsedSeconds(): number {
    const wall = performance.now() / 1000 - this.#wallStart;
    const clock = this.#clock;
    if (!clock) return wall;
    const gap = wall - (clock.currentTime - this.#soundStart);
    if (gap > STALL_SECONDS) {
      // A file waits for both of its tracks, so sound that has stopped would hold the pictures in memory.
      this.#addSilence(gap, clock);
      this.#soundStart -= gap;
    } else if (clock.currentTime !== this.#lastSoundTime) this.#wallStart += DRIFT_CORRECTION * gap;
    this.#lastSoundTime = clock.currentTime;
    return wall;
  }

  #addSilence(seconds: number, { sampleRate }: SoundClock): void {
    // A second at a time, since a machine may have slept for hours.
    const fill = async (): Promise<void> => {
      for (let left = Math.round(seconds * sampleRate); left > 0; left -= sampleRate)
        await this.#encoder.sound(new Float32Array(2 * Math.min(left, sampleRate)), sampleRate);
    };
    fill().catch(this.#fail);
  }
}
