// The beat: at a set tempo, tapped, or locked to MIDI clock.
import type { Range } from '../node/ports';
import { clamp } from '../node/values';

const SLOWEST_BPM = 20;
const FASTEST_BPM = 400;
export const BPM: Range = { min: SLOWEST_BPM, max: FASTEST_BPM, slider: [60, 180] };

const PULSES_PER_BEAT = 24;
/** The tempo is fitted to two beats of pulses: fewer let jitter through, and more are slow to follow a change. */
const MOST_PULSES = 48;
const FEWEST_PULSES = 6;
const MOST_TAPS = 8;
/** How long the beat takes to close most of a gap to the clock or to a tap. */
const PULL_SECONDS = 0.25;
const SILENCE_SECONDS = 0.5;

export class Tempo {
  bpm = 120;
  /** Beats since the start. */
  beat = 0;
  /** Whether it listens to MIDI clock. */
  follows = false;
  /** The clock has said where it is, by a Start or a song position, and no pulse has been lost since. */
  located = false;
  /** `cued` is between Start or Continue and the pulse on which they take effect. */
  #transport: 'running' | 'stopped' | 'cued' = 'running';
  /** The position of the next pulse, in pulses. Unknown until the clock says, or is first heard. */
  #next: number | undefined;
  #pulses: number[] = [];
  #taps: number[] = [];
  #pulsed = false;
  #silentSeconds = Infinity;
  /** Beats still to be gained, or if negative to be lost. */
  #owed = 0;

  get clock(): 'internal' | 'silent' | 'stopped' | 'locked' {
    if (!this.follows) return 'internal';
    if (this.#transport !== 'running') return 'stopped';
    return this.#silentSeconds < SILENCE_SECONDS ? 'locked' : 'silent';
  }

  /** Called with the time that each frame has taken. */
  advance(seconds: number): void {
    const pulsed = this.#pulsed;
    this.#pulsed = false;
    this.#silentSeconds += seconds;
    if (!this.follows) {
      this.#transport = 'running';
      this.#next = undefined;
      this.located = false;
    }
    if (this.#transport !== 'running') return;
    const step = (seconds * this.bpm) / 60;
    if (pulsed && this.#next !== undefined) {
      // The last pulse came at some time in this frame: on average, half a frame or half a pulse ago.
      const clock = (this.#next - 1) / PULSES_PER_BEAT + Math.min(step, 1 / PULSES_PER_BEAT) / 2;
      this.#owed = clock - (this.beat + step);
    }
    const pull = this.#owed > 1 ? this.#owed : Math.max(-step, this.#owed * (1 - Math.exp(-seconds / PULL_SECONDS)));
    this.#owed -= pull;
    this.beat += step + pull;
  }

  /** Two taps set the tempo, more refine it, and the beat moves to fall on them. */
  tap(milliseconds: number): void {
    if (this.clock === 'locked') return;
    const gap = milliseconds - (this.#taps.at(-1) ?? -Infinity);
    // A pad that bounces is one tap.
    if (gap >= 0 && gap < 60_000 / FASTEST_BPM) return;
    if (gap < 0 || gap > 60_000 / SLOWEST_BPM) this.#taps = [];
    else if (this.#taps.length > 1 && Math.abs(gap / intervalOf(this.#taps) - 1) > 0.35)
      this.#taps = this.#taps.slice(-1);
    this.#taps = [...this.#taps, milliseconds].slice(-MOST_TAPS);
    if (this.#taps.length < 2) return;
    this.#setInterval(intervalOf(this.#taps));
    this.#owed = Math.round(this.beat) - this.beat;
  }

  /** A clock that is being heard keeps its own place, since nothing would say again where its beat falls. */
  restart(): void {
    if (this.follows && this.#silentSeconds < SILENCE_SECONDS) return;
    this.located = false;
    this.beat = 0;
    this.#owed = 0;
    this.#next = undefined;
    this.#transport = 'running';
  }

  /** A MIDI system message, with the time at which the port received it. */
  hear([status, low = 0, high = 0]: Iterable<number>, milliseconds: number): void {
    if (!this.follows) return;
    if (status === 0xf8) this.#pulse(milliseconds);
    else if (status === 0xfc) this.#transport = 'stopped';
    else if (status === 0xf2) this.#locate(6 * ((high << 7) | low));
    else if (status === 0xfa || status === 0xfb) {
      if (status === 0xfa) this.#locate(0);
      this.#transport = 'cued';
    }
  }

  #locate(pulse: number): void {
    this.beat = pulse / PULSES_PER_BEAT;
    this.#owed = 0;
    this.#next = pulse;
    this.#pulsed = false;
    this.located = true;
    if (this.#transport === 'running') this.#transport = 'cued';
  }

  #pulse(milliseconds: number): void {
    const gap = milliseconds - (this.#pulses.at(-1) ?? milliseconds);
    const period = 60_000 / PULSES_PER_BEAT / (this.#pulses.length < FEWEST_PULSES ? SLOWEST_BPM * 2 : this.bpm);
    if (gap < 0 || gap > Math.max(100, 4 * period)) {
      this.#pulses = [];
      // Pulses were lost, so the count goes on from where the beat has run to.
      if (this.#transport === 'running') {
        this.#next = undefined;
        this.located = false;
      }
    }
    if (this.#pulses.push(milliseconds) > MOST_PULSES) this.#pulses.shift();
    if (this.#pulses.length >= FEWEST_PULSES) this.#setInterval(PULSES_PER_BEAT * intervalOf(this.#pulses));
    this.#silentSeconds = 0;
    if (this.#transport === 'stopped') return;
    this.#next = (this.#next ?? Math.ceil(this.beat * PULSES_PER_BEAT)) + 1;
    this.#transport = 'running';
    this.#pulsed = true;
  }

  #setInterval(beatMilliseconds: number): void {
    if (beatMilliseconds > 0) this.bpm = clamp(60_000 / beatMilliseconds, SLOWEST_BPM, FASTEST_BPM);
  }
}

/** The slope of the least-squares line through evenly meant times, in which no single late one counts for much. */
function intervalOf(times: readonly number[]): number {
  const { length, 0: first = 0 } = times;
  const moment = times.reduce((sum, time, index) => sum + (index - (length - 1) / 2) * (time - first), 0);
  return (12 * moment) / (length * (length ** 2 - 1));
}
