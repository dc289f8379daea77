// The code in which LEDs blink their numbers: all on, all off, and then a bit in each symbol.
// Every word has as many ones as zeros, so a camera needs no threshold and one wrong bit shows. The places of its ones
// add up to a multiple of its length, so two wrong bits show too.
import Alea from 'alea';
import { Refusal } from '../../../core/patch/refusal';

/** A flash takes two symbols, so there are two flashes a second at most. */
export const SYMBOL_MILLISECONDS = 250;
/** Pictures this far apart give each symbol four. */
export const PICTURE_MILLISECONDS = SYMBOL_MILLISECONDS / 4;
export const MOST_SCANNED_LEDS = 100_000;
export const SYNC_SYMBOLS = 2;
const FEWEST_BITS = 14;

export interface BlinkCode {
  bits: number;
  /** By LED. */
  words: Uint32Array;
}

function wordsOf(bits: number): number[] {
  const words: number[] = [];
  const extend = (word: number, from: number, left: number, sum: number): void => {
    if (left === 0) return void (sum % bits === 0 && words.push(word));
    for (let bit = from; bit <= bits - left; bit++) extend(word | (1 << bit), bit + 1, left - 1, sum + bit);
  };
  extend(0, 0, bits / 2, 0);
  return words;
}

/** Videos that were filmed earlier are read by this code, so it must not change for a count. */
export function blinkCode(count: number): BlinkCode {
  if (!(count >= 2 && count <= MOST_SCANNED_LEDS))
    throw new Refusal(`A scan finds from 2 to ${MOST_SCANNED_LEDS.toLocaleString('en')} LEDs.`);
  let bits = FEWEST_BITS;
  let words = wordsOf(bits);
  while (words.length < count) words = wordsOf((bits += 2));
  // Shuffled, so that neighbours differ in many bits, and half of any part of the sculpture is lit at a time.
  const random = Alea('blink code');
  for (let at = 0; at < count; at++) {
    const other = at + Math.floor(random() * (words.length - at));
    const word = words[other] as number;
    words[other] = words[at] as number;
    words[at] = word;
  }
  return { bits, words: Uint32Array.from(words.slice(0, count)) };
}

export function periodOf({ bits }: BlinkCode): number {
  return (SYNC_SYMBOLS + bits) * SYMBOL_MILLISECONDS;
}

/** How long a recording must be. The time beyond one period allows for the delay of the LEDs and the camera. */
export function recordingMilliseconds(code: BlinkCode): number {
  return periodOf(code) + 3 * SYMBOL_MILLISECONDS;
}

/** Whether the LED is lit that long after the code began. It repeats without end. */
export function isLit(code: BlinkCode, led: number, milliseconds: number): boolean {
  const symbol = Math.floor((milliseconds % periodOf(code)) / SYMBOL_MILLISECONDS);
  return symbol < SYNC_SYMBOLS ? symbol === 0 : (((code.words[led] ?? 0) >> (symbol - SYNC_SYMBOLS)) & 1) === 1;
}
