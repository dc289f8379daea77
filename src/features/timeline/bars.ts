// Where the beats and bars of a timeline fall: by its tempo track, or without one, by the patch's tempo.
import { limit } from '../../core/node/params';
import type { Patch } from '../../core/patch/schema';
import { BPM } from '../../core/show/tempo';
import { TrackCurve, curveOf } from './curve';
import { TEMPO_TRACK } from './sections';
import { TEMPO_PORT } from './targets';

/** `secondsAt` stops refining at this error, in beats. */
const PRECISION_BEATS = 1e-9;
const MOST_REFINEMENTS = 60;

export class Bars {
  readonly beatsPerBar: number;
  /** Whether they come from a tempo track. */
  readonly isTracked: boolean;
  readonly #tempo: TrackCurve;
  /** The tempo's integral at beat 0, which falls on its first key. */
  readonly #origin: number;

  constructor({ timeline, tempo }: Patch) {
    const track = timeline?.tracks?.[TEMPO_TRACK];
    const curve = track && !track.muted ? curveOf(track, TEMPO_PORT) : undefined;
    this.beatsPerBar = timeline?.beatsPerBar ?? 4;
    this.isTracked = Boolean(curve?.keys.length);
    this.#tempo =
      curve && this.isTracked
        ? curve
        : new TrackCurve({ only: { at: 0, value: limit(tempo?.bpm ?? TEMPO_PORT.default, BPM) } }, TEMPO_PORT);
    this.#origin = this.#tempo.integralAt(this.#tempo.keys[0]?.at ?? 0);
  }

  bpmAt(seconds: number): number {
    return this.#tempo.valueAt(seconds) as number;
  }

  beatAt(seconds: number): number {
    return (this.#tempo.integralAt(seconds) - this.#origin) / 60;
  }

  /** Newton's method, which falls back on halving wherever a change of tempo throws it out of bounds. */
  secondsAt(beat: number): number {
    let seconds = 0;
    let low = -Infinity;
    let high = Infinity;
    for (let round = 0; round < MOST_REFINEMENTS; round++) {
      const error = this.beatAt(seconds) - beat;
      if (Math.abs(error) < PRECISION_BEATS) break;
      if (error > 0) high = seconds;
      else low = seconds;
      seconds -= (60 * error) / this.bpmAt(seconds);
      if (seconds <= low || seconds >= high) seconds = (low + high) / 2;
    }
    return seconds;
  }

  /** How many cycles a speed that is counted in beats has added up to. Between two keys, the tempo counts as its mean. */
  travelAt(speed: TrackCurve, seconds: number): number {
    let cycles = 0;
    let from = 0;
    for (const to of [...this.#tempo.between(0, seconds).map(({ at }) => at), seconds]) {
      if (to > from)
        cycles +=
          ((speed.integralAt(to) - speed.integralAt(from)) * (this.beatAt(to) - this.beatAt(from))) / (to - from);
      from = to;
    }
    return cycles;
  }
}
