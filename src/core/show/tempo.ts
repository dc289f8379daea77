// The beat: at a set tempo, tapped, locked to the pulses of an external clock, heard in sound, or read off a tempo map.
import type { Range } from '../node/ports';
import type { BeatSource } from '../node/timing';
import { clamp, wrap } from '../node/values';

const SLOWEST_BPM = 20;
const FASTEST_BPM = 400;
export const BPM: Range = { min: SLOWEST_BPM, max: FASTEST_BPM, slider: [60, 180] };

export const PULSES_PER_BEAT = 24;
/** The tempo is fitted to two beats of pulses: fewer let jitter through, and more are slow to follow a change. */
const MOST_PULSES = 48;
const FEWEST_PULSES = 6;
const MOST_TAPS = 8;
/** How long the beat takes to close most of a gap to the clock or to a tap. */
const CORRECTION_SECONDS = 0.25;
/** A clock that has sent no pulse for this long is silent. */
const SILENCE_SECONDS = 0.5;

export class Tempo {
  bpm = 120;
  /** Beats since the start. */
  beat = 0;
  beatsPerBar = 4;
  /** Whether the tempo follows an external clock. */
  follows = false;
  /** Whether the clock has given its position, and no pulse has been lost since. */
  located = false;
  /** The beat that the tempo follows by ear, if it does. */
  heard: BeatSource | undefined;
  /** Set while a tempo map gives the tempo and the beat. Whoever plays the map sets those too. */
  tempoMap: 'playing' | 'paused' | undefined;
  /** `cued` is between `start` and the pulse on which it takes effect. */
  #transport: 'running' | 'stopped' | 'cued' = 'running';
  /** The position of the next pulse, in pulses. Undefined until the clock gives a position or sends a pulse. */
  #nextPulse: number | undefined;
  #pulseTimes: number[] = [];
  #tapTimes: number[] = [];
  #pulsed = false;
  #silentSeconds = Infinity;
  /** The correction that is still to be applied to `beat`, in beats. It is positive if `beat` is behind. */
  #phaseError = 0;

  get clock(): 'internal' | 'silent' | 'stopped' | 'locked' {
    if (!this.follows) return 'internal';
    if (this.#transport !== 'running') return 'stopped';
    return this.#silentSeconds < SILENCE_SECONDS ? 'locked' : 'silent';
  }

  /** What sets the tempo, if a person does not. */
  get leader(): 'clock' | 'sound' | 'tempo map' | undefined {
    return this.follows ? 'clock' : this.heard ? 'sound' : this.tempoMap && 'tempo map';
  }

  /** Whether the beat is moving. */
  get isRunning(): boolean {
    return this.clock !== 'stopped' && !(this.leader === 'tempo map' && this.tempoMap === 'paused');
  }

  /** Called with the time that each frame has taken. */
  advance(seconds: number): void {
    const pulsed = this.#pulsed;
    this.#pulsed = false;
    this.#silentSeconds += seconds;
    if (!this.follows) {
      this.#transport = 'running';
      this.#nextPulse = undefined;
      this.located = false;
    }
    if (this.leader === 'tempo map') this.#phaseError = 0;
    if (this.#transport !== 'running' || this.leader === 'tempo map') return;
    if (!this.follows && this.heard?.bpm !== undefined) {
      this.bpm = this.heard.bpm;
      this.#phaseError = wrap(this.heard.phase - this.beat + 0.5, 1) - 0.5;
    }
    const step = (seconds * this.bpm) / 60;
    if (pulsed && this.#nextPulse !== undefined) {
      // The last pulse came at some time in this frame: on average, half a frame or half a pulse ago.
      const clock = (this.#nextPulse - 1) / PULSES_PER_BEAT + Math.min(step, 1 / PULSES_PER_BEAT) / 2;
      this.#phaseError = clock - (this.beat + step);
    }
    const correction =
      this.#phaseError > 1
        ? this.#phaseError
        : Math.max(-step, this.#phaseError * (1 - Math.exp(-seconds / CORRECTION_SECONDS)));
    this.#phaseError -= correction;
    this.beat += step + correction;
  }

  /** Two taps set the tempo, more refine it, and the beat moves to fall on them. */
  tap(milliseconds: number): void {
    if (this.clock === 'locked') return;
    const gap = milliseconds - (this.#tapTimes.at(-1) ?? -Infinity);
    // A pad that bounces is one tap.
    if (gap >= 0 && gap < 60_000 / FASTEST_BPM) return;
    if (gap < 0 || gap > 60_000 / SLOWEST_BPM) this.#tapTimes = [];
    else if (this.#tapTimes.length > 1 && Math.abs(gap / intervalOf(this.#tapTimes) - 1) > 0.35)
      this.#tapTimes = this.#tapTimes.slice(-1);
    this.#tapTimes = [...this.#tapTimes, milliseconds].slice(-MOST_TAPS);
    if (this.#tapTimes.length < 2) return;
    this.#setInterval(intervalOf(this.#tapTimes));
    this.#phaseError = Math.round(this.beat) - this.beat;
    this.heard?.preferTempo(this.bpm);
    this.heard?.alignNow();
  }

  /** Halves or doubles the tempo. */
  scale(factor: number): void {
    const bpm = this.bpm * factor;
    if (this.clock === 'locked' || bpm < SLOWEST_BPM || bpm > FASTEST_BPM) return;
    this.bpm = bpm;
    this.heard?.preferTempo(bpm);
  }

  /** Makes the beat later by this much, or if negative, earlier. */
  nudge(seconds: number): void {
    if (this.#isFixed) return;
    this.#phaseError -= (seconds * this.bpm) / 60;
    this.heard?.nudge(seconds);
  }

  /** Makes this moment the first beat of a bar. A beat that is heard keeps its own timing if it is near. */
  markDownbeat(): void {
    if (this.#isFixed) return;
    const offBeat = this.beat - Math.round(this.beat);
    const keepsTiming = this.heard?.bpm !== undefined && Math.abs(offBeat) < 0.25;
    if (!keepsTiming) this.heard?.alignNow();
    this.beat = this.beatsPerBar * Math.ceil(Math.round(this.beat) / this.beatsPerBar) + (keepsTiming ? offBeat : 0);
    this.#phaseError = 0;
  }

  /** Whether the beat is given from outside so exactly that a person cannot move it. */
  get #isFixed(): boolean {
    return this.clock === 'locked' || this.leader === 'tempo map';
  }

  /** Returns to beat 0, unless a clock is being received: nothing would say again where that clock's beat falls. */
  restart(): void {
    if (this.follows && this.#silentSeconds < SILENCE_SECONDS) return;
    this.located = false;
    this.beat = 0;
    this.#phaseError = 0;
    this.#nextPulse = undefined;
    this.#transport = 'running';
  }

  /** The external clock will run from its next pulse. */
  start(): void {
    this.#transport = 'cued';
  }

  stop(): void {
    this.#transport = 'stopped';
  }

  /** The external clock's next pulse has this number, at 24 to a beat. */
  locate(pulse: number): void {
    this.beat = pulse / PULSES_PER_BEAT;
    this.#phaseError = 0;
    this.#nextPulse = pulse;
    this.#pulsed = false;
    this.located = true;
    if (this.#transport === 'running') this.#transport = 'cued';
  }

  /** `milliseconds` is when the pulse arrived. */
  pulse(milliseconds: number): void {
    const gap = milliseconds - (this.#pulseTimes.at(-1) ?? milliseconds);
    const period = 60_000 / PULSES_PER_BEAT / (this.#pulseTimes.length < FEWEST_PULSES ? SLOWEST_BPM * 2 : this.bpm);
    if (gap < 0 || gap > Math.max(100, 4 * period)) {
      this.#pulseTimes = [];
      // Pulses were lost, so the count goes on from where the beat has run to.
      if (this.#transport === 'running') {
        this.#nextPulse = undefined;
        this.located = false;
      }
    }
    if (this.#pulseTimes.push(milliseconds) > MOST_PULSES) this.#pulseTimes.shift();
    if (this.#pulseTimes.length >= FEWEST_PULSES) this.#setInterval(PULSES_PER_BEAT * intervalOf(this.#pulseTimes));
    this.#silentSeconds = 0;
    if (this.#transport === 'stopped') return;
    this.#nextPulse = (this.#nextPulse ?? Math.ceil(this.beat * PULSES_PER_BEAT)) + 1;
    this.#transport = 'running';
    this.#pulsed = true;
  }

  #setInterval(beatMilliseconds: number): void {
    if (beatMilliseconds > 0) this.bpm = clamp(60_000 / beatMilliseconds, SLOWEST_BPM, FASTEST_BPM);
  }
}

/** Estimates the interval between nominally even times by least squares, so that one late time counts for little. */
function intervalOf(times: readonly number[]): number {
  const { length, 0: first = 0 } = times;
  const moment = times.reduce((sum, time, index) => sum + (index - (length - 1) / 2) * (time - first), 0);
  return (12 * moment) / (length * (length ** 2 - 1));
}
