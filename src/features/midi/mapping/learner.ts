import type { Knob } from '../../../core/show/control-api';
// Works out from a few messages which control was moved, and what sort it is.
import { keyOf, type Mapping, type Mode } from '../sections';
import type { ControlMove } from './decoder';

/** This many messages say what a control is. Fewer do after a pause. */
const ENOUGH = 8;
const PAUSE_MILLISECONDS = 300;
/** A first message may be a button going down or one click of an encoder, so the second is worth waiting for. */
const SECOND_MESSAGE_MILLISECONDS = 900;
const OTHER_WAY_MILLISECONDS = 3000;
/** An encoder that is turned slowly sends one click, and then nothing for this long. */
const SLOW_CLICK_MILLISECONDS = 2000;
/** One click either way, of any kind of encoder, and the neutral value that some send between clicks. */
const CLICKS = [1, 63, 64, 65, 127];
/** Pads send aftertouch at every hit. Leaning on one for this long means it. */
const LEAN_MILLISECONDS = 500;
/** The most clicks that an encoder reports in one message. */
const MOST_CLICKS = 15;

interface Heard {
  move: ControlMove;
  values: number[];
  from: number;
  until: number;
}

export class Learner {
  readonly target: string;
  readonly #kind: Knob['kind'];
  readonly #heard = new Map<string, Heard>();

  constructor(target: string, kind: Knob['kind']) {
    this.target = target;
    this.#kind = kind;
  }

  /** An encoder has been turned one way, and two of the three kinds would have sent the same. */
  get needsOtherWay(): boolean {
    const best = this.#best();
    return best?.move.kind === 'cc' && encoderOf(best.values)?.sure === false;
  }

  hear(move: ControlMove, now: number): void {
    if (move.half) return;
    const key = keyOf(move);
    const heard = this.#heard.get(key) ?? { move, values: [], from: now, until: now };
    // The release of a key that was down before says nothing.
    if (heard.values.length === 0 && move.value === 0 && /^note$|ressure$/.test(move.kind)) return;
    if (heard.values.push(move.value) > 8 * ENOUGH) heard.values.shift();
    heard.until = now;
    this.#heard.set(key, heard);
  }

  /** The mapping, once it is known. */
  result(now: number): Mapping | undefined {
    const best = this.#best();
    if (!best) return undefined;
    const { move, values, until } = best;
    const { kind, device, channel, number, address } = move;
    const quiet = now - until;
    const mapped = (more: Partial<Mapping> = {}): Mapping => {
      const entries = Object.entries({ target: this.target, device, kind, channel, number, address, ...more });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as unknown as Mapping;
    };
    const switches = this.#kind === 'toggle' || this.#kind === 'choice';

    if (kind === 'program') {
      const one = this.#kind === 'trigger' || this.#kind === 'toggle';
      return mapped(one ? { mode: this.#kind === 'toggle' ? 'toggle' : undefined } : { number: undefined });
    }
    if (kind === 'note') {
      // While a key is down it may yet turn out to be aftertouch, or the touch sensor of a fader.
      const open = this.#kind === 'number' && values.at(-1) !== 0;
      if (open && now - Math.max(...[...this.#heard.values()].map((all) => all.until)) < SECOND_MESSAGE_MILLISECONDS)
        return undefined;
      const sensitive = this.#kind === 'number' && move.value < 1;
      return mapped({ mode: switches ? 'toggle' : sensitive ? 'velocity' : undefined });
    }
    const encoder = kind === 'cc' ? encoderOf(values) : undefined;
    if (encoder) return encoder.sure || quiet >= OTHER_WAY_MILLISECONDS ? mapped({ mode: encoder.mode }) : undefined;
    if ((kind === 'cc' || kind === 'osc') && values.length === 2 && values[0] === 1 && values[1] === 0)
      return mapped({ mode: switches ? 'toggle' : 'momentary' });
    const mayBeClicks =
      kind === 'cc' && values.length < 4 && values.every((value) => CLICKS.includes(Math.round(value * 127)));
    const usual = values.length === 1 && kind === 'cc' ? SECOND_MESSAGE_MILLISECONDS : PAUSE_MILLISECONDS;
    const patience =
      mayBeClicks && (this.#kind === 'number' || this.#kind === 'choice') ? SLOW_CLICK_MILLISECONDS : usual;
    return values.length >= ENOUGH || quiet >= patience ? mapped() : undefined;
  }

  /** Of everything that has moved, the control that was meant. */
  #best(): Heard | undefined {
    const all = [...this.#heard.values()];
    const rank = ({ move: { kind, number }, values, from, until }: Heard): number => {
      if (kind === 'nrpn') return 6;
      if (kind === 'program') return 5;
      // Bank select comes before a program change, and 98 to 101 before an NRPN.
      if (kind === 'cc14') return number === 0 && values.length === 1 ? 0 : 4;
      if (kind === 'cc') return (number ?? 0) >= 98 && (number ?? 0) <= 101 ? 0 : values.length > 1 ? 3 : 1;
      if (kind === 'pressure' || kind === 'keyPressure') return until - from >= LEAN_MILLISECONDS ? 3 : 1;
      return kind === 'note' ? 2 : 3;
    };
    return all.toSorted((a, b) => rank(b) - rank(a) || b.values.length - a.values.length)[0];
  }
}

/** A knob with ends passes through its values, while an encoder repeats a few or leaps between two groups of them. */
function encoderOf(values: readonly number[]): { mode: Mode; sure: boolean } | undefined {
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
