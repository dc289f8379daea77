// What a timeline can take its time from: its own clock, a node, MIDI clock or time code.
import type { FilePlayback } from '../../core/node/timing';
import { clamp } from '../../core/node/values';
import { nodeOf, splitWire } from '../../core/patch/schema';
import type { Holder } from '../../core/show/live-values';
import type { Show } from '../../core/show/show';
import type { Bars } from './bars';

export interface Reading {
  seconds: number;
  isPlaying: boolean;
  isBackwards?: boolean;
  /** For a file: how often it has been told to seek by something other than the timeline. */
  seeks?: number;
}

export interface TimelineClock {
  readonly duration?: number;
  /** Takes the last position, and the seconds since then. Returns undefined while there is no time to be had. */
  read(last: number, elapsed: number): Reading | undefined;
  /** Absent if the clock is run from elsewhere. So is `setPlaying`, for a file that a wire starts and stops. */
  readonly controls?: { setPlaying?(playing: boolean): void; seek(seconds: number): void };
}

/** MIDI time code, as it stands now. */
export type TimeCodeSource = () => Pick<Reading, 'seconds' | 'isPlaying'> | undefined;

export function ownClock(playing: boolean): TimelineClock {
  let isPlaying = playing;
  return {
    read: (last, elapsed) => ({ seconds: isPlaying ? last + elapsed : last, isPlaying }),
    controls: { setPlaying: (value) => (isPlaying = value), seek: () => {} },
  };
}

/** A clock that falls silent runs on at its last tempo, as the beat does. */
export function midiClock({ tempo }: Show, bars: () => Bars): TimelineClock {
  let wasHeard = false;
  return {
    read() {
      wasHeard ||= tempo.clock === 'locked' || tempo.located;
      return wasHeard && tempo.follows
        ? { seconds: bars().secondsAt(tempo.beat), isPlaying: tempo.isRunning }
        : undefined;
    },
  };
}

export function timeCodeClock(show: Show, source: TimeCodeSource): TimelineClock {
  return {
    read() {
      const reading = source();
      return reading && { ...reading, seconds: reading.seconds - (show.patch.timeline?.offset ?? 0) };
    },
  };
}

/** The speakers report their place in steps of several milliseconds. The timeline evens those out by at most this. */
const MOST_SMOOTHING_SECONDS = 0.008;
/** The share of that difference which is left after each frame. */
const SMOOTHING = 0.9;
const FILE_HOLDER: Holder = { name: 'Timeline', isDerived: true, isTrack: true };

/** Follows an output in seconds. If that is the position of a file, the timeline can also pause it and seek in it. */
export class NodeClock implements TimelineClock {
  /** As `id.output`. */
  readonly #wire: string;
  readonly #standIn = ownClock(true);
  #wasMissing = false;
  readonly #show: Show;
  readonly #isExact: boolean;

  constructor(show: Show, wire: string, isExact: boolean) {
    this.#show = show;
    this.#wire = wire;
    this.#isExact = isExact;
  }

  /** Whether its node has gone, or its file is missing. The timeline then runs on its own clock, rather than stop the show. */
  get isMissing(): boolean {
    const { patch, scheduler } = this.#show;
    const instance = scheduler.instance(this.#node);
    const hasNoFile =
      this.#playback?.duration === 0 && (instance?.inputs.file === '' || instance?.notice()?.severity === 'error');
    return hasNoFile || !nodeOf(patch, splitWire(this.#wire).node);
  }

  get controls(): TimelineClock['controls'] {
    if (this.isMissing) return this.#standIn.controls;
    const playback = this.#playback;
    const isWired = nodeOf(this.#show.patch, this.#node)?.inputs?.playing !== undefined;
    return (
      playback && {
        setPlaying: isWired ? undefined : (playing) => this.#setPlaying(playing),
        seek: (seconds) => playback.seek(seconds),
      }
    );
  }

  read(last: number, elapsed: number): Reading | undefined {
    if (this.isMissing) {
      this.#wasMissing = true;
      return this.#standIn.read(last, elapsed);
    }
    const reading = this.#readNode(last, elapsed);
    if (reading) this.#standIn.controls?.setPlaying?.(reading.isPlaying);
    return reading;
  }

  #readNode(last: number, elapsed: number): Reading | undefined {
    const { scheduler, live, patch } = this.#show;
    const playback = this.#playback;
    const instance = scheduler.instance(this.#node);
    if (!playback || !instance) {
      const seconds = scheduler.result(this.#wire);
      return typeof seconds === 'number' ? { seconds, isPlaying: true } : undefined;
    }
    // A file that comes back joins in where the timeline has got to.
    if (this.#wasMissing && playback.duration === 0) return this.#standIn.read(last, elapsed);
    if (this.#wasMissing) playback.seek(last + elapsed);
    this.#wasMissing = false;
    const wires = nodeOf(patch, this.#node)?.inputs ?? {};
    const reading = playback.read(wires.time ? Number(instance.inputs.time) : scheduler.seconds + elapsed);
    if (!reading) return undefined;
    const { seconds, speed } = reading;
    const { duration } = playback;
    const ahead = last + speed * elapsed - seconds;
    const isSteady = !this.#isExact && speed > 0 && Math.abs(ahead) < 10 * MOST_SMOOTHING_SECONDS;
    const smoothed = Math.max(
      last,
      seconds + clamp(SMOOTHING * ahead, -MOST_SMOOTHING_SECONDS, MOST_SMOOTHING_SECONDS),
    );
    const isOn = Boolean(wires.playing ? instance.inputs.playing : live.value(`${this.#node}.playing`));
    return {
      seconds: isSteady ? smoothed : seconds,
      isPlaying: isOn && (duration === 0 || seconds < duration || last < duration),
      isBackwards: speed < 0,
      seeks: instance.firings.get('seek') ?? 0,
    };
  }

  /** The length of the file, or 0. */
  get duration(): number {
    return this.#playback?.duration ?? 0;
  }

  /** Lets go of the file, which then plays as its own node says. */
  release(): void {
    const address = `${this.#node}.playing`;
    if (this.#show.live.holder(address) === FILE_HOLDER) this.#show.live.release(address);
  }

  get #node(): string {
    return splitWire(this.#show.scheduler.plan?.flat.sourceOf(this.#wire) ?? this.#wire).node;
  }

  get #playback(): FilePlayback | undefined {
    const { scheduler } = this.#show;
    const { node, output } = splitWire(scheduler.plan?.flat.sourceOf(this.#wire) ?? '');
    return output === 'position' ? scheduler.instance(node)?.process?.playback : undefined;
  }

  #setPlaying(playing: boolean): void {
    const { live } = this.#show;
    const address = `${this.#node}.playing`;
    if (live.stored(address) === playing) return live.release(address);
    live.claim(address, FILE_HOLDER);
    live.write(address, FILE_HOLDER, playing);
  }
}
