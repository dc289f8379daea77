// Where a clip has got to, between its in and out points.
import { wrap, clamp } from '../../core/node/values';

/** As the Clip node's inputs. */
export interface ClipSettings {
  mode: 'loop' | 'bounce' | 'once';
  speed: number;
  beats: number;
  inPoint: number;
  outPoint: number;
}

/** Containers round their times to milliseconds, so a frame may start a moment after its true time. */
const ROUNDING_SECONDS = 0.001;

export class Playhead {
  readonly #duration: number;
  /** Seconds of the clip from its in point, before they are looped or bounced. */
  #travel: number;
  /** Seconds of the clip that have been played, in either direction. */
  #played = 0;

  /** It starts at the in point, or if it plays backwards, at the out point. */
  constructor(duration: number, settings: ClipSettings) {
    this.#duration = duration;
    this.#travel = settings.speed < 0 ? this.#range(settings).length - 2 * ROUNDING_SECONDS : 0;
  }

  /** The second of the file that shows now, or once `ahead` more of its seconds have passed. */
  position(settings: ClipSettings, ahead = 0): number {
    const { from, length } = this.#range(settings);
    const travel = this.#travel + ahead + ROUNDING_SECONDS;
    const within =
      settings.mode === 'once'
        ? travel
        : settings.mode === 'loop'
          ? wrap(travel, length)
          : length - Math.abs(wrap(travel, 2 * length) - length);
    return from + clamp(within, ROUNDING_SECONDS, length - ROUNDING_SECONDS);
  }

  /** Seconds of the clip for each second of the show. */
  rate(settings: ClipSettings, bpm: number): number {
    return this.#distance(settings, 1, bpm / 60);
  }

  /** A clip that is stretched goes by the beats, so that it stays on them through any change of tempo. */
  advance(settings: ClipSettings, seconds: number, beats: number): void {
    const distance = this.#distance(settings, seconds, beats);
    this.#played += Math.abs(distance);
    this.#travel += distance;
    if (settings.mode === 'once') this.#travel = clamp(this.#travel, 0, this.#range(settings).length);
  }

  /** Goes to a share of the way from in to out. */
  seek(settings: ClipSettings, share: number): void {
    this.#travel = share * this.#range(settings).length;
  }

  /** How long until it has played through once, which for a bounce is there and back. */
  secondsLeft(settings: ClipSettings, bpm: number): number {
    const whole = this.#range(settings).length * (settings.mode === 'bounce' ? 2 : 1);
    return (whole - this.#played - ROUNDING_SECONDS) / Math.abs(this.rate(settings, bpm));
  }

  #distance(settings: ClipSettings, seconds: number, beats: number): number {
    return settings.speed * (settings.beats > 0 ? (beats * this.#range(settings).length) / settings.beats : seconds);
  }

  /** An out point that is not after the in point counts as the end of the file. */
  #range({ inPoint, outPoint }: ClipSettings): { from: number; length: number } {
    const shortest = 4 * ROUNDING_SECONDS;
    const from = clamp(inPoint, 0, Math.max(0, this.#duration - shortest));
    const to = outPoint > from ? Math.min(outPoint, this.#duration) : this.#duration;
    return { from, length: Math.max(shortest, to - from) };
  }
}
