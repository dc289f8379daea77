// A live recording. It takes the frames that the show draws anyway, and drops those that the encoder has no time for.
import { transfer } from 'comlink';
import type { VideoFormat } from '../video-format';
import type { Encoder } from './encoder';

/** Each holds a picture's worth of memory until it has been encoded. */
const MOST_UNDER_WAY = 4;
/** This far behind the wall's clock, the sound has stopped. */
const STALL_SECONDS = 0.3;
/** How much of the gap between the two clocks each frame closes. The sound's moves in steps, which must not show. */
const FOLLOWING = 0.01;
/** A frame is due a little early, or a display at the film's own rate would miss one at every wobble. */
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
  readonly #underWay = new Set<Promise<void>>();
  #fail: (error: unknown) => void = () => {};
  #wallStart = performance.now() / 1000;
  #soundStart: number;
  #soundSeen = 0;
  #index = -1;
  #sent = 0;

  /** With the `clock` of the sound that the encoder listens to, the picture keeps to that, since the two drift apart. */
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
    // The picture follows what has left the speakers, and the encoder hears it that much sooner.
    if (clock?.outputLatency) this.#silence(clock.outputLatency, clock);
  }

  get seconds(): number {
    return (this.#index + 1) / this.#fps;
  }

  /** Called straight after each frame. */
  offer(shoot: () => CapturedFrame): void {
    const due = this.#now() * this.#fps;
    if (due < this.#index + 1 - SLACK_FRAMES) return;
    const isNext = this.#sent === 0 || due < this.#index + 1 + SLACK_FRAMES;
    this.#index = isNext ? this.#index + 1 : Math.round(due);
    if (this.#underWay.size >= MOST_UNDER_WAY) return void this.dropped++;
    try {
      const { canvas, level } = shoot();
      const picture = new VideoFrame(canvas, { timestamp: 0 });
      const work = this.#encoder.picture(transfer(picture, [picture]), this.#index, level).catch(this.#fail);
      this.#underWay.add(work);
      void work.then(() => this.#underWay.delete(work));
      this.#sent++;
    } catch {
      // A canvas whose context is lost has no picture to give, and the show's frame must go on.
      this.dropped++;
    }
  }

  /** Gives the number of frames in the file. */
  async close(): Promise<number> {
    await Promise.all(this.#underWay);
    const frames = await this.#encoder.close();
    // An encoder in a hurry drops frames of its own.
    this.dropped += this.#sent - frames;
    return frames;
  }

  #now(): number {
    const wall = performance.now() / 1000 - this.#wallStart;
    const clock = this.#clock;
    if (!clock) return wall;
    const gap = wall - (clock.currentTime - this.#soundStart);
    if (gap > STALL_SECONDS) {
      // A file waits for both of its tracks, so sound that has stopped would hold the pictures in memory.
      this.#silence(gap, clock);
      this.#soundStart -= gap;
    } else if (clock.currentTime !== this.#soundSeen) this.#wallStart += FOLLOWING * gap;
    this.#soundSeen = clock.currentTime;
    return wall;
  }

  #silence(seconds: number, { sampleRate }: SoundClock): void {
    // A second at a time, since a machine may have slept for hours.
    const fill = async (): Promise<void> => {
      for (let left = Math.round(seconds * sampleRate); left > 0; left -= sampleRate)
        await this.#encoder.sound(new Float32Array(2 * Math.min(left, sampleRate)), sampleRate);
    };
    fill().catch(this.#fail);
  }
}
