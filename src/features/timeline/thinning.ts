// Turns the many moves of a fader into few keys.
import type { Port } from '../../core/node/ports';
import { placeOf } from '../../core/node/slider';
import { storedColour, type Colour, type PlainValue } from '../../core/node/values';
import { isContinuous, mix } from './curve';
import type { Key } from './sections';

/** The keys stay within this share of the slider's length of every move. That is a little over one step of a MIDI fader. */
export const THINNING_ERROR = 0.01;
/** A control that sends nothing for this long was at rest until just before its next move. */
const REST_SECONDS = 0.12;
const MOVE_SECONDS = 0.02;

export interface Move {
  at: number;
  value: PlainValue;
}

/** Numbers are kept to seven figures, and times to a hundredth of a millisecond. */
export function keyOf({ at, value }: Move): Key {
  const short = (part: number): number => Number(part.toPrecision(7));
  const stored =
    typeof value === 'number'
      ? short(value)
      : typeof value !== 'object'
        ? value
        : value.length === 4
          ? storedColour(value.map(short) as unknown as Colour)
          : value.map(short);
  return { at: Number(at.toFixed(5)), value: stored };
}

/** `moves` are in order of time. */
export function keysOfMoves(moves: readonly Move[], port: Port): Key[] {
  if (port.kind === 'event') return moves.map(keyOf);
  const last = moves.filter(({ at }, index) => at !== moves[index + 1]?.at);
  if (!isContinuous(port)) return last.filter(({ value }, index) => value !== last[index - 1]?.value).map(keyOf);
  const path = last.flatMap((move, index) => {
    const before = last[index - 1];
    return before && move.at - before.at > REST_SECONDS
      ? [{ at: move.at - MOVE_SECONDS, value: before.value }, move]
      : move;
  });
  return thinned(path, port).map(keyOf);
}

/** From each key, goes as far as one straight line stays near every move on the way. */
function thinned(path: readonly Move[], port: Port): Move[] {
  const fits = (first: number, end: number): boolean => {
    const from = path[first] as Move;
    const to = path[end] as Move;
    for (let index = first + 1; index < end; index++) {
      const { at, value } = path[index] as Move;
      if (distance(port, value, mix(port, from.value, to.value, (at - from.at) / (to.at - from.at))) > THINNING_ERROR)
        return false;
    }
    return true;
  };
  const kept = path.slice(0, 1);
  for (let first = 0; first < path.length - 1;) {
    // Doubling and then halving the reach keeps a long rest from taking quadratic time.
    let reach = 1;
    while (first + 2 * reach < path.length && fits(first, first + 2 * reach)) reach *= 2;
    for (let more = reach >> 1; more > 0; more >>= 1)
      if (first + reach + more < path.length && fits(first, first + reach + more)) reach += more;
    kept.push(path[(first += reach)] as Move);
  }
  return kept;
}

/** As a share of the slider, in the part where they differ most. */
function distance(port: Port, one: PlainValue, other: PlainValue): number {
  const range = 'slider' in port ? port : port.kind === 'colour' && port.numbers;
  const place = (part: number): number => (range ? placeOf(part, range) : part);
  const others = [other].flat() as number[];
  return Math.max(...([one].flat() as number[]).map((part, axis) => Math.abs(place(part) - place(others[axis] ?? 0))));
}
