// The sound or video file whose timestamps fire cues: how it has moved since the last frame, and winding it to a cue.
import { splitWire } from '../../core/patch/schema';
import type { Holder, LiveValues } from '../../core/show/live-values';

export interface ClockReading {
  seconds: number;
  /** How often the file has been told to seek. */
  seeks: number;
}

/** `played` passes through all that lies between. The others leap: the file was `sought`, or has `looped`. */
export interface Movement {
  kind: 'played' | 'sought' | 'looped';
  from: number;
  to: number;
}

/** A clock that moves this much further than the last frames account for has leapt. */
const SEEK_SECONDS = 1.5;
/** After a stall, a file reports how far it has got a frame or two late. */
const RECENT_FRAMES = 3;
/** A video may play this many times faster than the clock. */
const FASTEST = 4;
/** A file seeks in its next step, which need not be in the next frame. */
const WINDING_SECONDS = 0.1;
/** A file that is sought to a timestamp may report a hair less. */
const ROUNDING_SECONDS = 1e-6;

export class Playhead {
  readonly #live: LiveValues;
  readonly #fire: (address: string) => void;
  #seconds = -ROUNDING_SECONDS;
  #seeks = 0;
  #recent: number[] = [];
  #winding: { address: string; holder: Holder; left: number } | undefined;

  constructor(live: LiveValues, fire: (address: string) => void) {
    this.#live = live;
    this.#fire = fire;
  }

  /** Does nothing if the list's clock cannot seek. */
  wind(seconds: number): void {
    const { node } = splitWire(this.#live.patch.cueList?.clock ?? '');
    const address = `${node}.position`;
    const seek = `${node}.seek`;
    if (this.#live.port(address)?.kind !== 'number' || this.#live.port(seek)?.kind !== 'event') return;
    const holder: Holder = { name: 'Cue' };
    this.#live.claim(address, holder);
    this.#live.write(address, holder, seconds);
    this.#fire(seek);
    this.#seconds = seconds;
    this.#winding = { address, holder, left: WINDING_SECONDS };
  }

  /** How it has moved, in a frame of so many `seconds`. */
  follow(seconds: number, clock: ClockReading | undefined): Movement | undefined {
    this.#recent = [...this.#recent, seconds].slice(-RECENT_FRAMES);
    const winding = this.#winding;
    if (winding && winding.left > 0) return void (winding.left -= seconds);
    if (winding && this.#live.holder(winding.address) === winding.holder) this.#live.release(winding.address);
    this.#winding = undefined;
    if (clock === undefined) return undefined;
    const from = this.#seconds;
    const to = clock.seconds + ROUNDING_SECONDS;
    const wasTold = clock.seeks > this.#seeks;
    this.#seconds = to;
    this.#seeks = clock.seeks;
    const passed = wasTold ? 0 : FASTEST * this.#recent.reduce((sum, part) => sum + part);
    if (to < from) return { kind: wasTold ? 'sought' : 'looped', from, to };
    return { kind: to - from < SEEK_SECONDS + passed ? 'played' : 'sought', from, to };
  }

  reset(): void {
    this.#seconds = -ROUNDING_SECONDS;
    this.#winding = undefined;
  }
}
