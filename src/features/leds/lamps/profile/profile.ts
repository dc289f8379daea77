// A lamp's profile, whatever its format, and what is guessed from the words in one.
import type { Pair } from '../../../../core/patch/schema';
import { isEmitter, type Channel } from '../channels';

export interface Profile {
  maker: string;
  name: string;
  modes: { name: string; channels: Channel[] }[];
}

/** A range of a channel's values, from 0 to 255, and what it does. */
export interface Capability {
  from: number;
  to: number;
  /** What the format says outright. `dims` rises from dark, and `fades` falls to it. */
  kind?: 'open' | 'closed' | 'dims' | 'fades' | 'strobe' | 'idle';
  text: string;
  /** As hex. */
  colour?: string;
}

export const MOST_PROFILE_BYTES = 4_000_000;

const COLOUR_WORDS: Record<string, string> = {
  white: '#ffffff',
  open: '#ffffff',
  red: '#ff0000',
  green: '#00ff00',
  blue: '#0000ff',
  yellow: '#ffff00',
  cyan: '#00ffff',
  magenta: '#ff00ff',
  orange: '#ff8000',
  amber: '#ffbf00',
  pink: '#ff80c0',
  purple: '#8000ff',
};
const DARK = /^\W*((shutter|led|leds|lamp|light|laser|output|all|beam)\W+)?(black\s*-?out|blackuot|closed?|black)\b/i;
const PLAIN =
  /\bopen\b|no (function|strobe|effect|flash)|^\W*(full\W+|(leds?|lamp|light|shutter)\W+)?on\b|manual|dimm|\brgb|static|steady|constant|strobe off/i;

export function isDark({ kind, text }: Capability): boolean {
  return kind ? kind === 'closed' : DARK.test(text) && !/\bopen|move|moving|while|change|pan|tilt|reset/i.test(text);
}

export function colourNamed(text: string): string | undefined {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const colours = new Set(
    words.flatMap((word) => (Object.hasOwn(COLOUR_WORDS, word) ? (COLOUR_WORDS[word] as string) : [])),
  );
  return colours.size === 1 && words.length <= 4 ? [...colours][0] : undefined;
}

const middleOf = ({ from, to }: Capability): number => (from === 0 ? 0 : Math.round((from + to) / 2));

/** The value at which a channel lets steady light through. It is the profile's own, unless that is known not to. */
function steadyValue(capabilities: readonly Capability[], usual: number, isShutter: boolean): number {
  const current = capabilities.find(({ from, to }) => from <= usual && usual <= to);
  const open = capabilities.find(({ kind }) => kind === 'open');
  const plain = capabilities.find(
    (each) => each.kind === 'idle' || (!each.kind && !isDark(each) && PLAIN.test(each.text)),
  );
  const isShut =
    current &&
    (isDark(current) ||
      (isShutter && (current.kind === 'strobe' || (!current.kind && /^\W*off\W*$/i.test(current.text) && plain))));
  if (isShutter && open && current?.kind !== 'open') return middleOf(open);
  const steady = isShut && (open ?? plain ?? capabilities.find((each) => !isDark(each) && each.kind !== 'strobe'));
  return steady ? middleOf(steady) : usual;
}

/** Completes a channel from its capabilities. `usual` is the profile's default value. */
export function withCapabilities(channel: Channel, capabilities: readonly Capability[], usual: number): Channel {
  const { role, fine } = channel;
  if (fine || role === 'pan' || role === 'tilt' || role === 'unused') return channel;
  const ramps = capabilities.filter(({ kind }) => kind === 'dims' || kind === 'fades');
  const [first] = ramps;
  const last = ramps.findLast((each, at) => at === 0 || each.from === (ramps[at - 1]?.to ?? 0) + 1);
  if (first && last && (role === 'shutter' || role === 'other' || role === 'dimmer' || isEmitter(role))) {
    // The values below a ramp are dark too, as a rule.
    const from =
      capabilities.every(
        (each) => each.to >= first.from || isDark(each) || each.kind === 'idle' || /\boff\b/i.test(each.text),
      ) && first.from < 16
        ? 0
        : first.from;
    const range: Pair = first.kind === 'fades' ? [first.to, first.from] : [from, last.to];
    return { ...channel, role: isEmitter(role) ? role : 'dimmer', ...(String(range) !== '0,255' && { range }) };
  }
  if (role === 'dimmer' || isEmitter(role) || role === 'hue' || role === 'saturation') return channel;
  const at = steadyValue(capabilities, usual, role === 'shutter');
  const closed = capabilities.find(isDark);
  const coloured = capabilities.filter((each) => each.colour && !isDark(each));
  const slots = coloured
    .filter(({ colour }, index) => coloured.findIndex((other) => other.colour === colour) === index)
    .map((each) => [middleOf(each), each.colour as string] as const);
  return {
    ...channel,
    at,
    ...(closed && { closed: middleOf(closed) }),
    ...(role === 'wheel' && slots.length > 1 && { slots }),
  };
}

/** The list that a Lamps node takes. */
export function writeChannels(channels: readonly Channel[]): string {
  const canMix = channels.some(({ role }) => isEmitter(role));
  return channels
    .map(({ role, name, fine, cell, at, range, degrees, closed, slots = [] }) => {
      const isKnob = ['other', 'shutter', 'wheel', 'zoom', 'uv', 'fog'].includes(role);
      return [
        role,
        isKnob &&
          `"${name
            .replaceAll(/["\s#]+/g, ' ')
            .trim()
            .slice(0, 40)}"`,
        fine && 'fine',
        cell &&
          (role === 'wheel' || !isKnob || role === 'uv') &&
          `cell ${cell[0]}${cell[1] === 1 ? '' : `/${cell[1]}`}`,
        at && `at ${at}`,
        range && `from ${range[0]} to ${range[1]}`,
        degrees && `over ${degrees}`,
        closed !== undefined && `closed ${closed}`,
        ...(canMix ? [] : slots.map(([value, hex]) => `${value}=${hex}`)),
      ]
        .filter(Boolean)
        .join(' ');
    })
    .join('\n');
}
