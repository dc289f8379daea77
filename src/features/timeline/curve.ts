// A track's keys in order, read for one parameter: its value at any time, and its integral.
import { defaultValue, limit, readParam } from '../../core/node/params';
import type { Port } from '../../core/node/ports';
import { clamp, type PlainValue } from '../../core/node/values';
import { interpolate } from '../../core/show/blend';
import { shapeOf, type EaseShape } from './ease';
import type { Key, Track } from './sections';

/** Sums of frame times are inexact, so a key this near counts as reached. */
export const ROUNDING_SECONDS = 1e-6;

/** Added to a time, this gives one at which a key at that time has not yet been reached. */
export const JUST_BEFORE = -3 * ROUNDING_SECONDS;

export interface CurveKey extends Pick<Key, 'at' | 'ease'> {
  id: string;
  value: PlainValue;
  shape: EaseShape;
}

const curves = new WeakMap<Track['keys'], TrackCurve>();

/** The same object for as long as the keys and the port are. */
export function curveOf({ keys }: Track, port: Port): TrackCurve {
  const known = curves.get(keys);
  if (known?.port === port) return known;
  const curve = new TrackCurve(keys, port);
  curves.set(keys, curve);
  return curve;
}

/** Whether a parameter passes through the values between two keys. Any other holds its value until the next key. */
export function isContinuous(port: Port): boolean {
  const { kind } = port;
  return (kind === 'number' && !port.discrete) || kind === 'vector' || kind === 'colour' || kind === 'field';
}

export class TrackCurve {
  readonly port: Port;
  readonly keys: CurveKey[] = [];
  /** What is wrong with the first key that had to be left out, as the end of a sentence. */
  fault: string | undefined;
  /** The last result of `indexAt`, which is usually the next one too. */
  #index = -1;
  /** The integral from 0 up to each key. */
  #areas: number[] | undefined;

  constructor(keys: Track['keys'], port: Port) {
    this.port = port;
    for (const [id, { at, value: stored, ease }] of Object.entries(keys)) {
      const { value, problem } =
        port.kind === 'event' ? { value: Number(stored ?? 1) || 0 } : readParam(port, stored ?? null);
      if (problem?.severity === 'error' || (stored === undefined && port.kind !== 'event'))
        this.fault ??= `its key ${id}, at ${at} s, is left out, since its value ${problem?.message.replace(/\. The default is used$/, '')}`;
      else
        this.keys.push({
          id,
          at,
          ease,
          value: value as PlainValue,
          shape: shapeOf(isContinuous(port) ? ease : 'step'),
        });
    }
    this.keys.sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
  }

  /** The index of the last key at or before a time, or -1. */
  indexAt(seconds: number): number {
    const { keys } = this;
    const time = seconds + ROUNDING_SECONDS;
    if ((keys[this.#index]?.at ?? -Infinity) <= time && time < (keys[this.#index + 1]?.at ?? Infinity))
      return this.#index;
    let low = 0;
    for (let high = keys.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((keys[middle] as CurveKey).at <= time) low = middle + 1;
      else high = middle;
    }
    return (this.#index = low - 1);
  }

  /** The keys after `from`, up to and including `to`. */
  between(from: number, to: number): CurveKey[] {
    return this.keys.slice(this.indexAt(from) + 1, this.indexAt(to) + 1);
  }

  /** Before the first key it is that key's value, and after the last, the last's. */
  valueAt(seconds: number): PlainValue {
    const { port, keys } = this;
    const index = this.indexAt(seconds);
    const from = keys[index];
    const to = keys[index + 1];
    if (!from || !to) return (from ?? to)?.value ?? (defaultValue(port) as PlainValue);
    const share = from.shape.at(Math.max(0, seconds - from.at) / (to.at - from.at));
    return share === 0 ? from.value : mix(port, from.value, to.value, share);
  }

  /** The integral of a number from time 0. */
  integralAt(seconds: number): number {
    const { keys } = this;
    if (!this.#areas) {
      let sum = 0;
      this.#areas = keys.map(({ at }, index) => (sum += this.#areaAfter(index - 1, at)));
    }
    const index = this.indexAt(seconds);
    return (this.#areas[index] ?? 0) + this.#areaAfter(index, seconds);
  }

  /** The integral from the key at `index`, or for -1 from time 0, up to a time that is not past the next key. */
  #areaAfter(index: number, seconds: number): number {
    const from = this.keys[index];
    const to = this.keys[index + 1];
    const elapsed = seconds - (from?.at ?? 0);
    const start = Number((from ?? to)?.value ?? 0);
    if (!from || !to || to.at === from.at) return start * elapsed;
    const span = to.at - from.at;
    return start * elapsed + (Number(to.value) - start) * span * from.shape.area(clamp(elapsed / span, 0, 1));
  }
}

/** Unlike a fade, this takes an angle the long way if it is drawn so, and lets a number overshoot. */
export function mix(port: Port, from: PlainValue, to: PlainValue, share: number): PlainValue {
  if (port.kind === 'number') return limit((from as number) + ((to as number) - (from as number)) * share, port);
  const range = port.kind === 'vector' ? port : port.kind === 'colour' && port.numbers;
  if (!range) return interpolate(port, from, to, clamp(share, 0, 1));
  return (from as number[]).map((part, axis) => limit(part + (((to as number[])[axis] ?? 0) - part) * share, range));
}
