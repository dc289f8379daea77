// Follows the beat of a sound from its past alone. A free-running beat is steered by the period and the phase that
// are heard, so it comes on time rather than after its sound, and runs on through a break.
import type { BeatSource } from '../../../core/node/timing';
import { clamp, wrap } from '../../../core/node/values';
import { findPhase } from './beat-phase';
import { OnsetStrength } from './onset-strength';
import { Periodicity, type Prior } from './periodicity';
import { RecentValues } from './recent-values';

const HOPS_PER_ESTIMATE = 12;
const FIRST_ESTIMATE_SECONDS = 2;
/** An onset is strongest this long after it began. Half a step is included, since a beat waits that long for its step. */
const DELAY_SECONDS = 0.035;
/** Loud hits would otherwise outweigh the pattern as a whole. */
const COMPRESSION = 0.7;

/** Bright, dense music is mostly faster than soft music, which helps to tell a tempo from its half or its double. */
const USUAL_TEMPO = { bpm: 122, octaves: 1.1, brightness: 0.15, octavesPerBrightness: 2.5, brightest: 0.35 };
const TAPPED_OCTAVES = 0.12;
/** Periods within this ratio of each other are the same tempo. */
const SAME_TEMPO = 0.04;
/** How much better another tempo or phase has to fit, to replace the present one. */
const TEMPO_BONUS = 0.15;
const PHASE_BONUS = 0.2;
/** The longer a tempo has held, the more it takes to halve or double it, as a change of instruments otherwise would. */
const OCTAVE_COST = { most: 0.25, seconds: 10 };
/** In beats. A smaller error is closed by this share at each estimate, and a larger one at once. */
const NEAR_PHASE = 0.2;
const PHASE_GAIN = 0.3;

/** The clarity at which confidence begins to rise from 0, and that at which it is 1. */
const CLARITY = { least: 0.12, full: 0.5 };
/** Below this share of the best clarity of late, the music is taken to be in a break, and nothing is steered. */
const BREAK_SHARE = 0.35;
const BEST_CLARITY_SECONDS = 30;
/** After this long without a beat to be heard, the music has ended. */
const GIVE_UP_SECONDS = 90;
/** What a person has tapped is dropped once it has fitted this much worse than the best guess, for this long. */
const TAP_MISFIT = { share: 0.4, seconds: 4 };

export class BeatFollower implements BeatSource {
  confidence = 0;
  readonly #hopSeconds: number;
  readonly #strength: OnsetStrength;
  readonly #onsets: RecentValues;
  readonly #compressed: RecentValues;
  readonly #periodicity: Periodicity;
  /** In hops. */
  #period: number | undefined;
  /** Beats as they are heard, which is a little late. */
  #beats = 0;
  /** How far ahead of those the beat is given out, in seconds. */
  #lead = DELAY_SECONDS;
  #nudgeSeconds = 0;
  #lastFired = { beat: 0, hop: -Infinity };
  #bestClarity = 0;
  #unsureSeconds = 0;
  /** For how long the present tempo has been heard with confidence. */
  #steadySeconds = 0;
  #tapped: { bpm?: number; phase?: boolean; misfitSeconds: number } | undefined;

  constructor(hopSeconds: number) {
    this.#hopSeconds = hopSeconds;
    this.#strength = new OnsetStrength(hopSeconds);
    this.#onsets = new RecentValues(hopSeconds);
    this.#compressed = new RecentValues(hopSeconds);
    this.#periodicity = new Periodicity(this.#compressed, hopSeconds);
  }

  get bpm(): number | undefined {
    return this.#period && 60 / (this.#period * this.#hopSeconds);
  }

  get phase(): number {
    return wrap(this.#beatsGiven, 1);
  }

  /** Takes the next hop's power by band. Returns whether a beat falls on it, when beats come `latency` seconds early. */
  next(powers: ArrayLike<number>, latency: number): boolean {
    const strength = this.#strength.next(powers);
    this.#onsets.push(strength);
    this.#compressed.push(strength ** COMPRESSION);
    this.#periodicity.update();
    this.#lead = DELAY_SECONDS + latency - this.#nudgeSeconds;
    const hop = this.#onsets.count;
    if (this.#period) this.#beats += 1 / this.#period;
    if (hop % HOPS_PER_ESTIMATE === 0 && hop * this.#hopSeconds > FIRST_ESTIMATE_SECONDS) this.#estimate();
    const beat = Math.floor(this.#beatsGiven);
    if (!this.#period || beat <= this.#lastFired.beat) return false;
    // A change of phase may cross a beat well after it was due, or just after the last one.
    const fires = this.phase < NEAR_PHASE && hop - this.#lastFired.hop > this.#period / 2;
    this.#lastFired = { beat, hop: fires ? hop : this.#lastFired.hop };
    return fires;
  }

  alignNow(): void {
    this.#nudgeSeconds = 0;
    this.#beats += Math.round(this.#beatsGiven) - this.#beatsGiven;
    this.#tapped = { ...this.#tapped, phase: true, misfitSeconds: 0 };
  }

  preferTempo(bpm: number): void {
    const before = this.#beatsGiven;
    const factor = bpm / (this.bpm ?? bpm);
    this.#period = 60 / bpm / this.#hopSeconds;
    // The last beat stays a beat.
    this.#beats += Math.floor(before) + wrap(before, 1) * factor - this.#beatsGiven;
    this.#tapped = { ...this.#tapped, bpm, misfitSeconds: 0 };
    this.#unsureSeconds = 0;
  }

  nudge(seconds: number): void {
    this.#nudgeSeconds += seconds;
  }

  get #beatsGiven(): number {
    return this.#beats + (this.#period ? this.#lead / this.#hopSeconds / this.#period : 0);
  }

  get #usualTempo(): Prior {
    const { bpm, octaves, brightness, octavesPerBrightness, brightest } = USUAL_TEMPO;
    return {
      bpm: bpm * 2 ** (octavesPerBrightness * (Math.min(this.#strength.brightness, brightest) - brightness)),
      octaves,
    };
  }

  #estimate(): void {
    const periodicity = this.#periodicity;
    const elapsed = HOPS_PER_ESTIMATE * this.#hopSeconds;
    const before = this.#period;
    const tapped = this.#tapped;
    const isSameTempo = (period: number): boolean =>
      before !== undefined && Math.abs(Math.log(period / before)) < SAME_TEMPO;
    const bonus = (period: number): number =>
      isSameTempo(period)
        ? 1 + TEMPO_BONUS
        : isSameTempo(2 * period) || isSameTempo(period / 2)
          ? 1 - OCTAVE_COST.most * Math.min(1, this.#steadySeconds / OCTAVE_COST.seconds)
          : 1;
    const guess = periodicity.bestPeriod(this.#usualTempo, bonus);
    const period = tapped?.bpm ? periodicity.bestPeriod({ bpm: tapped.bpm, octaves: TAPPED_OCTAVES }, bonus) : guess;
    const clarityOf = (each: number): number => Math.min(periodicity.clarity(each), periodicity.recentClarity(each));
    const clarity = clarityOf(period);
    this.#bestClarity = Math.max(clarity, this.#bestClarity * (1 - elapsed / BEST_CLARITY_SECONDS));
    this.confidence = clamp((clarity - CLARITY.least) / (CLARITY.full - CLARITY.least), 0, 1);
    this.#unsureSeconds = this.confidence > 0 ? 0 : this.#unsureSeconds + elapsed;
    if (this.#unsureSeconds > GIVE_UP_SECONDS) this.#period = this.#tapped = undefined;

    const threshold = this.#period ? BREAK_SHARE * this.#bestClarity : CLARITY.least;
    const isHeard = clarity > Math.max(threshold, tapped ? CLARITY.least : 0);
    const phaseFits = !isHeard || this.#steer(period, isSameTempo(period));
    if (isHeard) this.#steadySeconds = isSameTempo(period) ? this.#steadySeconds + elapsed * this.confidence ** 2 : 0;
    if (!tapped) return;
    const tempoFits = clarityOf(guess) < CLARITY.least || clarity >= TAP_MISFIT.share * clarityOf(guess);
    tapped.misfitSeconds = tempoFits && phaseFits ? 0 : tapped.misfitSeconds + elapsed;
    if (tapped.misfitSeconds > TAP_MISFIT.seconds) this.#tapped = undefined;
  }

  /** Returns false if a phase that was tapped fits the music badly. */
  #steer(period: number, isSameTempo: boolean): boolean {
    const errorOf = (phase: number): number => wrap(phase - this.#beats + 0.5, 1) - 0.5;
    const find = (weigh: (error: number) => number): ReturnType<typeof findPhase> =>
      findPhase(this.#onsets, period, this.#hopSeconds, (phase) => weigh(errorOf(phase)));
    const guess = find((error) => 1 + (this.#period ? PHASE_BONUS * Math.exp(-2 * (error / NEAR_PHASE) ** 2) : 0));
    const found = this.#tapped?.phase ? find((error) => Number(Math.abs(error) < NEAR_PHASE)) : guess;
    const error = errorOf(found.phase);
    this.#beats += isSameTempo && Math.abs(error) < NEAR_PHASE ? PHASE_GAIN * error : error;
    this.#period = period;
    return found.score >= (TAP_MISFIT.share / 2) * guess.score;
  }
}
