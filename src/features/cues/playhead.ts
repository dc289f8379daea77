// The sound or video file whose timestamps fire cues: how it has moved since the last frame, and seeking it to a cue.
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
const LEAP_SECONDS = 1.5;
/** After a stall, a file reports how far it has got a frame or two late. */
const RECENT_FRAMES = 3;
/** A video may play this many times faster than the clock. */
const FASTEST_SPEED = 4;
/** How long the position is held for a seek. A file seeks in its next step, which need not be in the next frame. */
const SEEK_HOLD_SECONDS = 0.1;
/** A file that is sought to a timestamp may report a hair less. */
const ROUNDING_SECONDS = 1e-6;

export class Playhead {
  readonly #live: LiveValues;
  readonly #fire: (address: string) => void;
  #seconds = -ROUNDING_SECONDS;
  #seeks = 0;
  #recentFrameSeconds: number[] = [];
  #pendingSeek: { address: string; holder: Holder; left: number } | undefined;

  constructor(live: LiveValues, fire: (address: string) => void) {
    this.#live = live;
    this.#fire = fire;
  }

  /** Does nothing if the list's clock cannot seek. */
  seek(seconds: number): void {
    const { node } = splitWire(this.#live.patch.cueList?.clock ?? '');
    const address = `${node}.position`;
    const seekAddress = `${node}.seek`;
    if (this.#live.port(address)?.kind !== 'number' || this.#live.port(seekAddress)?.kind !== 'event') return;
    const holder: Holder = { name: 'Cue' };
    this.#live.claim(address, holder);
    this.#live.write(address, holder, seconds);
    this.#fire(seekAddress);
    this.#seconds = seconds;
    this.#pendingSeek = { address, holder, left: SEEK_HOLD_SECONDS };
  }

  /** Returns how the file has moved during a frame that lasted `seconds`. */
  follow(seconds: number, clock: ClockReading | undefined): Movement | undefined {
    this.#recentFrameSeconds = [...this.#recentFrameSeconds, seconds].slice(-RECENT_FRAMES);
    const pendingSeek = this.#pendingSeek;
    if (pendingSeek && pendingSeek.left > 0) return void (pendingSeek.left -= seconds);
    if (pendingSeek && this.#live.holder(pendingSeek.address) === pendingSeek.holder)
      this.#live.release(pendingSeek.address);
    this.#pendingSeek = undefined;
    if (clock === undefined) return undefined;
    const from = this.#seconds;
    const to = clock.seconds + ROUNDING_SECONDS;
    const wasToldToSeek = clock.seeks > this.#seeks;
    this.#seconds = to;
    this.#seeks = clock.seeks;
    const playableSeconds = wasToldToSeek
      ? 0
      : FASTEST_SPEED * this.#recentFrameSeconds.reduce((sum, part) => sum + part);
    if (to < from) return { kind: wasToldToSeek ? 'sought' : 'looped', from, to };
    return { kind: to - from < LEAP_SECONDS + playableSeconds ? 'played' : 'sought', from, to };
  }

  reset(): void {
    this.#seconds = -ROUNDING_SECONDS;
    this.#pendingSeek = undefined;
  }
}
