// The list of strips that an LED output's user types: one a line, such as "60 reversed skip 1 to 10.0.0.5 universe 3".
import { quote } from '../../core/node/params';
import { Refusal } from '../../core/patch/refusal';
import { MOST_LEDS } from './layouts/layout';

export interface Strip {
  length: number;
  reversed: boolean;
  /** Dark pixels ahead of its first LED. */
  skip: number;
  /** An address. Without `to`, `universe`, `at` and `channel`, the strip follows on from the one before. */
  to?: string;
  universe?: number;
  /** The pixel at which it starts, within its destination or its universe. */
  at?: number;
  /** The same as a channel, which counts from 1. */
  channel?: number;
}

export const MOST_STRIPS = 10_000;
const ADVICE =
  'Write a length, and then any of: reversed, skip N, to ADDRESS, universe N, at PIXEL, channel N, times N.';

export function readStrips(text: string): Strip[] {
  const strips: Strip[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const words =
      line
        .replace(/#.*/, '')
        .toLowerCase()
        .match(/[^\s,;=]+/g) ?? [];
    if (words.length === 0) continue;
    const refusal = (cause: string): Refusal => new Refusal(`Strips, line ${index + 1}: ${cause}`);
    const readInteger = (what: string): number => {
      const word = words.shift() ?? '';
      if (/^\d+$/.test(word) && Number(word) <= MOST_LEDS) return Number(word);
      throw refusal(
        `expected ${what}, a whole number up to ${MOST_LEDS}, but found ${word ? quote(word) : 'nothing'}.`,
      );
    };
    const strip: Strip = { length: readInteger('a length'), reversed: false, skip: 0 };
    let times = 1;
    for (let word = words.shift(); word; word = words.shift()) {
      if (/^(reversed?|backwards?)$/.test(word)) strip.reversed = true;
      else if (word === 'skip' || word === 'universe' || word === 'at' || word === 'channel')
        strip[word] = readInteger(`a number after "${word}"`);
      else if (word === 'times') times = readInteger('a number after "times"');
      else if (word === 'to' && words.length > 0) strip.to = words.shift();
      else if (!/^(leds?|pixels?|forwards?)$/.test(word)) throw refusal(`${quote(word)} means nothing here. ${ADVICE}`);
    }
    if (strip.channel === 0) throw refusal('channels count from 1.');
    if (strip.channel && strip.at !== undefined) throw refusal('say either "at" or "channel".');
    if (strips.length + times > MOST_STRIPS) throw refusal(`an output has at most ${MOST_STRIPS} strips.`);
    const { length, reversed, skip } = strip;
    for (let made = 0; made < times; made++) strips.push(made === 0 ? strip : { length, reversed, skip });
  }
  return strips;
}
