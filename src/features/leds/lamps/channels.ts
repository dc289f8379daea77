// What each DMX channel of a lamp does, and the list in which that is typed: "dimmer, shutter at 255, red, green, blue".
import { titleOf } from '../../../core/node/names';
import { quote } from '../../../core/node/params';
import { type Vector, parseColour } from '../../../core/node/values';
import { Refusal } from '../../../core/patch/refusal';
import type { Pair } from '../../../core/patch/schema';
import { UNIVERSE_CHANNELS } from '../stream';

/** The light of each kind of emitter, in linear red, green and blue. Those that stand in for several primaries come first. */
export const EMITTERS = {
  white: [1, 1, 1],
  coldWhite: [1, 1, 1],
  warmWhite: [1, 0.7, 0.4],
  amber: [1, 0.5, 0],
  lime: [0.5, 1, 0],
  yellow: [1, 1, 0],
  cyan: [0, 1, 1],
  magenta: [1, 0, 1],
  indigo: [0.25, 0, 1],
  red: [1, 0, 0],
  green: [0, 1, 0],
  blue: [0, 0, 1],
} as const satisfies Record<string, Vector>;

export type Emitter = keyof typeof EMITTERS;

const OTHER_ROLES = [
  'pan',
  'tilt',
  'dimmer',
  'shutter',
  'wheel',
  'hue',
  'saturation',
  'uv',
  'zoom',
  'fog',
  'unused',
] as const;
export type Role = Emitter | (typeof OTHER_ROLES)[number] | 'other';

export interface Channel {
  role: Role;
  name: string;
  /** It is the low byte of the channel of the same role and cell. */
  fine?: boolean;
  /** The column and row of its cell, on a lamp that has several. */
  cell?: Pair;
  /** What it is sent unless it is worked out. For a shutter, that is open. */
  at?: number;
  /** The values for nothing and for full, if those are not 0 and 255. */
  range?: Pair;
  /** How far pan or tilt turns. */
  degrees?: number;
  /** The value that shuts out the light. */
  closed?: number;
  /** A wheel's values, each with its colour as hex. */
  slots?: readonly (readonly [number, string])[];
}

export const GENERIC_LAMPS: Record<string, string> = {
  Dimmer: 'dimmer',
  RGB: 'red, green, blue',
  RGBW: 'red, green, blue, white',
  'Moving head': 'pan over 540, pan fine, tilt over 270, tilt fine, dimmer, shutter at 255, red, green, blue, white',
};

const LETTERS: Record<string, Role> = { r: 'red', g: 'green', b: 'blue', w: 'white', a: 'amber' };
const ROLES = new Map<string, Role>([
  ...[...(Object.keys(EMITTERS) as Emitter[]), ...OTHER_ROLES].map((role) => [role.toLowerCase(), role] as const),
  ...Object.entries(LETTERS),
  ['intensity', 'dimmer'],
  ['dim', 'dimmer'],
  ['coolwhite', 'coldWhite'],
]);
const OPTIONS = /(?:^|\s)(fine\b|(?:cell|at|from|to|over|closed)\s+[\d./-]+|\d+=#\w+)/gi;

export function isEmitter(role: Role): role is Emitter {
  return role in EMITTERS;
}

function readChannel(entry: string, number: number): Channel[] {
  const refuse = (cause: string): never => {
    throw new Refusal(`Channel ${number}, ${quote(entry)}: ${cause}.`);
  };
  const byte = (text: string): number =>
    /^\d+$/.test(text) && Number(text) < 256 ? Number(text) : refuse(`${text} is not a value from 0 to 255`);
  const [, quoted] = /"(.*)"/.exec(entry) ?? [];
  const rest = entry.replace(/".*"/, ' ');
  const words = rest.replaceAll(OPTIONS, ' ').trim();
  const key = words.toLowerCase().replaceAll(/[\s_-]+/g, '');
  if (/^[rgbwa]{3,5}$/.test(key) && new Set(key).size === key.length)
    return Array.from(key, (letter) => ({ role: LETTERS[letter] as Role, name: titleOf(LETTERS[letter] as Role) }));
  // People number the cells of a bar.
  const role = ROLES.get(key) ?? ROLES.get(key.replace(/\d+$/, '')) ?? 'other';
  const channel: Channel = { role, name: quoted || titleOf(words.replace(/^other$/i, '')) || `Channel ${number}` };
  for (const [, option = ''] of rest.matchAll(OPTIONS)) {
    const [word = '', value = ''] = option.toLowerCase().split(/\s+|=/);
    const [first = NaN, second = 1] = value.split('/').map(Number);
    if (word === 'fine') channel.fine = true;
    else if (word === 'at' || word === 'closed') channel[word] = byte(value);
    else if (word === 'from') channel.range = [byte(value), channel.range?.[1] ?? 255];
    else if (word === 'to') channel.range = [channel.range?.[0] ?? 0, byte(value)];
    else if (word === 'over')
      channel.degrees = first > 0 && first <= 3600 ? first : refuse('it turns over 1 to 3600 degrees');
    else if (word === 'cell')
      channel.cell = Number.isFinite(first + second) ? [first, second] : refuse('a cell is a column, or column/row');
    else
      channel.slots = [
        ...(channel.slots ?? []),
        [byte(word), parseColour(value) ? value : refuse(`${value} is no colour`)],
      ];
  }
  return [channel];
}

/** Channels are parted by lines, commas or semicolons. A word that is no role names a knob. */
export function readChannels(text: string): Channel[] {
  const channels: Channel[] = [];
  for (const [entry] of text.replaceAll(/(^|\s)#(\s.*)?$/gm, '').matchAll(/(?:"[^"\n]*"|[^,;\n])+/g)) {
    // A manual's table numbers its rows.
    const own = entry.trim().replace(new RegExp(`^${channels.length + 1}[.:)]?\\s+`), '');
    if (own) channels.push(...readChannel(own, channels.length + 1));
    if (channels.length > UNIVERSE_CHANNELS) throw new Refusal(`A lamp has at most ${UNIVERSE_CHANNELS} channels.`);
  }
  if (channels.length === 0) throw new Refusal('It lists no channels. Write such as: dimmer, red, green, blue.');
  return channels;
}
