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

/** Where the tempo changes smoothly, it counts as steady over this many slices of the time between two keys. */
const SLICES = 64;

/** By speed: its travel up to the key that was reached last. */
const travels = new WeakMap<TrackCurve, { tempo: TrackCurve; seconds: number; cycles: number }>();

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

  /** How many cycles a speed that is counted in beats has added up to. */
  travelAt(speed: TrackCurve, seconds: number): number {
    const tempo = this.#tempo;
    if (tempo.keys.length === 1) return (speed.integralAt(seconds) * this.bpmAt(0)) / 60;
    // The sum goes on from the key at which it was left, forwards or backwards, since there may be thousands.
    const known = travels.get(speed);
    const from = known?.tempo === tempo ? known : { seconds: 0, cycles: 0 };
    const lastKey = Math.max(0, ...[tempo, speed].map((curve) => curve.keys[curve.indexAt(seconds)]?.at ?? 0));
    const cycles = from.cycles + this.#travelBetween(speed, from.seconds, lastKey);
    travels.set(speed, { tempo, seconds: lastKey, cycles });
    return cycles + this.#travelBetween(speed, lastKey, seconds);
  }

  #travelBetween(speed: TrackCurve, start: number, end: number): number {
    if (end < start) return -this.#travelBetween(speed, end, start);
    const times = [this.#tempo, speed].flatMap((curve) => curve.between(start, end).map(({ at }) => at));
    let cycles = 0;
    let from = start;
    for (const to of [...times.toSorted((a, b) => a - b), end]) {
      const slices = this.bpmAt(from) === this.bpmAt((from + to) / 2) ? 1 : SLICES;
      const width = (to - from) / slices;
      for (let slice = 0; slice < slices; slice++) {
        const at = from + slice * width;
        cycles += ((speed.integralAt(at + width) - speed.integralAt(at)) * this.bpmAt(at + width / 2)) / 60;
      }
      from = to;
    }
    return cycles;
  }
}
