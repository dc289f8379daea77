// Works out from a few messages which control was moved, and what sort it is.
import type { Knob } from '../../../core/show/control-api';
import { keyOf, type Mapping, type Mode } from '../sections';
import type { ControlMove } from './decoder';

/** This many messages identify a control at once. Fewer are enough once a pause follows them. */
const ENOUGH_MESSAGES = 8;
const PAUSE_MILLISECONDS = 300;
/** A first message may be a button going down or one click of an encoder, so the second is worth waiting for. */
const SECOND_MESSAGE_MILLISECONDS = 900;
const OTHER_WAY_MILLISECONDS = 3000;
/** An encoder that is turned slowly sends one click, and then nothing for this long. */
const SLOW_CLICK_MILLISECONDS = 2000;
/** One click either way, of any kind of encoder, and the neutral value that some send between clicks. */
const CLICKS = [1, 63, 64, 65, 127];
/** Pads send aftertouch at every hit, so it counts as deliberate only once it has lasted this long. */
const AFTERTOUCH_MILLISECONDS = 500;
/** The most clicks that an encoder reports in one message. */
const MOST_CLICKS = 15;

/** A control that has moved during learning: its first move, its recent values, and the times of the first and last. */
interface Candidate {
  move: ControlMove;
  values: number[];
  from: number;
  until: number;
}

export class Learner {
  readonly target: string;
  readonly #targetKind: Knob['kind'];
  readonly #candidates = new Map<string, Candidate>();

  constructor(target: string, kind: Knob['kind']) {
    this.target = target;
    this.#targetKind = kind;
  }

  /** Whether an encoder must be turned the other way too, because two encodings fit what it has sent so far. */
  get needsOtherWay(): boolean {
    const best = this.#best();
    return best?.move.kind === 'cc' && detectEncoder(best.values)?.sure === false;
  }

  observe(move: ControlMove, now: number): void {
    if (move.half) return;
    const key = keyOf(move);
    const candidate = this.#candidates.get(key) ?? { move, values: [], from: now, until: now };
    // The release of a key that was down before says nothing.
    if (candidate.values.length === 0 && move.value === 0 && /^note$|ressure$/.test(move.kind)) return;
    if (candidate.values.push(move.value) > 8 * ENOUGH_MESSAGES) candidate.values.shift();
    candidate.until = now;
    this.#candidates.set(key, candidate);
  }

  /** The mapping, once it is known. */
  result(now: number): Mapping | undefined {
    const best = this.#best();
    if (!best) return undefined;
    const { move, values, until } = best;
    const { kind, device, channel, number, address } = move;
    const quietMilliseconds = now - until;
    const mappingWith = (more: Partial<Mapping> = {}): Mapping => {
      const entries = Object.entries({ target: this.target, device, kind, channel, number, address, ...more });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as unknown as Mapping;
    };
    const isSwitch = this.#targetKind === 'toggle' || this.#targetKind === 'choice';

    if (kind === 'program') {
      const isOneProgram = this.#targetKind === 'trigger' || this.#targetKind === 'toggle';
      return mappingWith(
        isOneProgram ? { mode: this.#targetKind === 'toggle' ? 'toggle' : undefined } : { number: undefined },
      );
    }
    if (kind === 'note') {
      // While a key is down it may yet turn out to be aftertouch, or the touch sensor of a fader.
      const isKeyDown = this.#targetKind === 'number' && values.at(-1) !== 0;
      if (
        isKeyDown &&
        now - Math.max(...[...this.#candidates.values()].map((all) => all.until)) < SECOND_MESSAGE_MILLISECONDS
      )
        return undefined;
      const sensitive = this.#targetKind === 'number' && move.value < 1;
      return mappingWith({ mode: isSwitch ? 'toggle' : sensitive ? 'velocity' : undefined });
    }
    const encoder = kind === 'cc' ? detectEncoder(values) : undefined;
    if (encoder)
      return encoder.sure || quietMilliseconds >= OTHER_WAY_MILLISECONDS
        ? mappingWith({ mode: encoder.mode })
        : undefined;
    if ((kind === 'cc' || kind === 'osc') && values.length === 2 && values[0] === 1 && values[1] === 0)
      return mappingWith({ mode: isSwitch ? 'toggle' : 'momentary' });
    const mayBeClicks =
      kind === 'cc' && values.length < 4 && values.every((value) => CLICKS.includes(Math.round(value * 127)));
    const usualWait = values.length === 1 && kind === 'cc' ? SECOND_MESSAGE_MILLISECONDS : PAUSE_MILLISECONDS;
    const waitMilliseconds =
      mayBeClicks && (this.#targetKind === 'number' || this.#targetKind === 'choice')
        ? SLOW_CLICK_MILLISECONDS
        : usualWait;
    return values.length >= ENOUGH_MESSAGES || quietMilliseconds >= waitMilliseconds ? mappingWith() : undefined;
  }

  /** Of everything that has moved, the control that was meant. */
  #best(): Candidate | undefined {
    const all = [...this.#candidates.values()];
    const rank = ({ move: { kind, number }, values, from, until }: Candidate): number => {
      if (kind === 'nrpn') return 6;
      if (kind === 'program') return 5;
      // Bank select comes before a program change, and 98 to 101 before an NRPN.
      if (kind === 'cc14') return number === 0 && values.length === 1 ? 0 : 4;
      if (kind === 'cc') return (number ?? 0) >= 98 && (number ?? 0) <= 101 ? 0 : values.length > 1 ? 3 : 1;
      if (kind === 'pressure' || kind === 'keyPressure') return until - from >= AFTERTOUCH_MILLISECONDS ? 3 : 1;
      return kind === 'note' ? 2 : 3;
    };
    return all.toSorted((a, b) => rank(b) - rank(a) || b.values.length - a.values.length)[0];
  }
}

/**
 * Returns the encoding, if the values come from an endless encoder. A knob with ends passes through its values, while
 * an encoder repeats a few or leaps between two groups of them.
 */
function detectEncoder(values: readonly number[]): { mode: Mode; sure: boolean } | undefined {
  const bytes = values.map((value) => Math.round(value * 127));
  const isNeutral = (byte: number, at: number): boolean => (byte === 64) === ((at % 2 === 0) === (bytes[0] === 64));
  const isRepeatedClick = (byte: number, at: number): boolean => byte !== 64 && byte === bytes[at - 2];
  if (
    bytes.every(isNeutral) &&
    bytes.some(isRepeatedClick) &&
    bytes.every((byte) => Math.abs(byte - 64) <= MOST_CLICKS)
  )
    return { mode: 'offset64', sure: true };
  const count = (from: number): number => bytes.filter((byte) => byte >= from && byte < from + MOST_CLICKS).length;
  const low = count(1);
  const under = count(64 - MOST_CLICKS);
  const over = count(65);
  const high = count(128 - MOST_CLICKS);
  const only = (...counts: number[]): boolean =>
    counts.every(Boolean) && counts.reduce((sum, part) => sum + part) === bytes.length;
  const has = (byte: number): boolean => bytes.includes(byte);
  const repeats = bytes.some((byte, at) => byte === bytes[at - 1]);
  if (only(low, high) && (repeats || (has(1) && has(127)))) return { mode: 'twosComplement', sure: true };
  if (only(low, over) && (repeats || (has(1) && has(65)))) return { mode: 'signMagnitude', sure: true };
  if (!repeats) return undefined;
  if (only(under, over) || only(under)) return { mode: 'offset64', sure: true };
  if (only(high)) return { mode: 'twosComplement', sure: true };
  if (only(low)) return { mode: 'twosComplement', sure: false };
  return only(over) ? { mode: 'offset64', sure: false } : undefined;
}
