// The playhead: where the timeline is, and how it has moved in each frame.
import { clamp } from '../../core/node/values';
import type { Reading, TimelineClock } from './clocks';
import { ROUNDING_SECONDS, JUST_BEFORE } from './curve';
import { LONGEST_SECONDS, type Timeline } from './sections';

/** `played` passes through all that lies between. The others leap: it was `sought`, or has `looped`. */
export interface Movement {
  kind: 'played' | 'sought' | 'looped';
  to: number;
  /** It has paused here, since a marker waits for Go. */
  waits?: boolean;
}

/** A clock that moves this much further than the last frames account for has leapt. */
const LEAP_SECONDS = 1.5;
/** After a stall, a file reports how far it has got a frame or two late. */
const RECENT_FRAMES = 3;
/** A video may play this many times faster than the clock. */
const FASTEST_SPEED = 4;
/** A clock may correct itself by this much without having leapt. */
const JITTER_SECONDS = 0.05;

export class Transport {
  seconds = 0;
  isPlaying = false;
  hasTime = false;

  clock: TimelineClock;
  /** A seek that the next frame has to announce. */
  #sought: { to: number; keepsTime: boolean } | undefined;
  #seeks = 0;
  #recentFrameSeconds: number[] = [];

  constructor(clock: TimelineClock) {
    this.clock = clock;
  }

  /** Whether it can be played, paused and located from here. */
  get isControllable(): boolean {
    return this.clock.controls !== undefined;
  }

  /** The length of the file that it follows, or 0. */
  get duration(): number {
    return this.clock.duration ?? 0;
  }

  get canPause(): boolean {
    return this.clock.controls?.setPlaying !== undefined;
  }

  setPlaying(playing: boolean): void {
    const { controls } = this.clock;
    if (!controls?.setPlaying) return;
    controls.setPlaying(playing);
    // A file would otherwise run on until its next step.
    if (this.isPlaying && !playing) controls.seek(this.seconds);
    this.isPlaying = playing;
  }

  locate(seconds: number, lateSeconds?: number): void {
    if (!this.isControllable) return;
    this.#seek(seconds + (lateSeconds ?? 0));
    this.#sought = { to: Math.min(Math.max(0, seconds), this.seconds), keepsTime: lateSeconds !== undefined };
  }

  /** Returns how it has moved in a frame that lasted `elapsed`. `nextWait` gives the first marker to wait at, up to a time. */
  advance(elapsed: number, timeline: Timeline, nextWait: (to: number) => number | undefined): Movement[] {
    const sought = this.#sought;
    this.#sought = undefined;
    this.#recentFrameSeconds = [...this.#recentFrameSeconds, elapsed].slice(-RECENT_FRAMES);
    const leaps: Movement[] = sought ? [{ kind: 'sought', to: sought.to }] : [];
    return sought && !sought.keepsTime ? leaps : [...leaps, ...this.#follow(elapsed, timeline, nextWait)];
  }

  #follow(elapsed: number, timeline: Timeline, nextWait: (to: number) => number | undefined): Movement[] {
    const from = this.seconds;
    const wasPlaying = this.isPlaying;
    const reading = this.clock.read(from, elapsed);
    this.isPlaying = reading?.isPlaying ?? false;
    this.hasTime = reading !== undefined;
    if (!reading) return [];
    const to = reading.seconds;
    const kind = this.#classify(reading, wasPlaying);

    if (!kind) return [];
    this.seconds = to;
    if (kind === 'sought') return [{ kind, to }];
    const wraps =
      kind === 'looped' &&
      this.duration > 0 &&
      from + LEAP_SECONDS + elapsed > this.duration &&
      to < LEAP_SECONDS + elapsed;
    if (kind === 'looped' && !wraps) return [{ kind, to }];
    const reached = wraps ? this.duration + to : to;
    const stopped = this.isControllable && this.#stopWithin(from, reached, timeline, nextWait);
    return stopped || (wraps ? lap(this.duration, 0, to) : [{ kind: 'played', to }]);
  }

  #classify(
    { seconds: to, isPlaying, isBackwards, seeks = 0 }: Reading,
    wasPlaying: boolean,
  ): Movement['kind'] | undefined {
    const step = to - this.seconds;
    const wasToldToSeek = seeks > this.#seeks;
    this.#seeks = seeks;
    if (!isPlaying && !(wasPlaying && step > 0)) return Math.abs(step) > ROUNDING_SECONDS ? 'sought' : undefined;
    if (step < 0 && wasToldToSeek) return 'sought';
    if (step < 0) return isBackwards || step < -JITTER_SECONDS ? 'looped' : undefined;
    const playable = wasToldToSeek ? 0 : FASTEST_SPEED * this.#recentFrameSeconds.reduce((sum, part) => sum + part);
    return step < LEAP_SECONDS + playable ? 'played' : 'sought';
  }

  /** Acts on the first wait, end of the loop, or end of the timeline that lies on the way, if there is one. */
  #stopWithin(
    from: number,
    to: number,
    { range, loop, length }: Timeline,
    nextWait: (to: number) => number | undefined,
  ): Movement[] | undefined {
    const [start = 0, rangeEnd = 0] = range ?? [];
    const loops = loop && rangeEnd > start && from < rangeEnd && rangeEnd <= (length ?? Infinity);
    const end = loops ? rangeEnd : (length ?? LONGEST_SECONDS);
    const wait = nextWait(Math.min(to, loops ? end + JUST_BEFORE : end));
    if (wait === undefined && to < end - ROUNDING_SECONDS) return undefined;
    if (wait === undefined && loops) {
      // What the frame ran over is kept, so that the laps do not drift.
      this.#seek(start + (Math.max(0, to - end) % (end - start)));
      return lap(end, start, this.seconds);
    }
    this.setPlaying(false);
    this.#seek(wait ?? Math.max(from, end));
    return [{ kind: 'played', to: this.seconds, waits: wait !== undefined }];
  }

  /** The very end of a file that loops would be its start. */
  #seek(seconds: number): void {
    this.seconds = clamp(seconds, 0, (this.duration || LONGEST_SECONDS) + JUST_BEFORE);
    this.clock.controls?.seek(this.seconds);
  }
}

/** What lies at the very end of a loop belongs to the next lap. */
function lap(end: number, start: number, to: number): Movement[] {
  return [
    { kind: 'played', to: end + JUST_BEFORE },
    { kind: 'looped', to: start },
    { kind: 'played', to },
  ];
}
