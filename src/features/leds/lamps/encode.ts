// From the light that a lamp's cells are to give, to its channels.
import { type Colour, wrap, clamp, type Vector, parseColour } from '../../../core/node/values';
import { EMITTERS, type Emitter, type Role, type Channel } from './channels';
import type { Rig, Driven, LampCell } from './rig';

/** A lamp that cannot dim is shut below this share of full power. */
const SHUT_BELOW = 0.02;

/** `share` runs from 0 to 1. */
export function writeChannel(
  bytes: Uint8Array,
  { offset, fineOffset, range: [from, to] = [0, 255] }: Driven,
  share: number,
): void {
  const value = from + (to - from) * clamp(share || 0, 0, 1);
  if (fineOffset === undefined) return void (bytes[offset] = Math.round(value));
  const wide = Math.round(257 * value);
  bytes[offset] = wide >> 8;
  bytes[fineOffset] = wide & 255;
}

/** Takes each emitter's light out of the colour in turn, so that white and amber do what they can. */
function mix(colour: Vector, roles: readonly Role[]): Map<Role, number> {
  const emitters = (Object.keys(EMITTERS) as Emitter[]).filter((role) => roles.includes(role));
  const left = [...colour];
  const canMix = (['red', 'green', 'blue'] as const).every((role) => roles.includes(role));
  return new Map(
    emitters.map((role) => {
      const light: Vector = EMITTERS[role];
      // Without all three primaries, each emitter shows as much as the colour has in common with it.
      if (!canMix) return [role, Math.max(...light.map((part, at) => part * (colour[at] as number)))];
      const share = Math.min(...light.flatMap((part, at) => (part > 0 ? (left[at] as number) / part : [])));
      for (const [at, part] of light.entries()) left[at] = (left[at] as number) - share * part;
      return [role, share];
    }),
  );
}

/** Wheels and hue channels go by colours as they are written. */
function encoded(colour: Vector): Vector {
  return colour.map((part) => part ** (1 / 2.2)) as unknown as Vector;
}

function nearestSlot(slots: NonNullable<Channel['slots']>, colour: Vector): number {
  const wanted = encoded(colour);
  const distanceOf = ([, hex]: (typeof slots)[number]): number => {
    const own = (parseColour(hex) as Colour).slice(0, 3);
    return Math.hypot(...own.map((part, at) => part / (Math.max(...own) || 1) - (wanted[at] as number)));
  };
  return slots.reduce((best, slot) => (distanceOf(slot) < distanceOf(best) ? slot : best))[0];
}

/** `hue` has its largest part at 1, and `share` is what is left for the colours to dim by. */
function writeColours(bytes: Uint8Array, cell: LampCell, hue: Vector, share: number): void {
  const shares = cell.isSubtractive
    ? undefined
    : mix(
        hue,
        cell.colours.map(({ role }) => role),
      );
  const [red, green, blue] = encoded(hue);
  for (const channel of cell.colours) {
    const { role, slots, offset } = channel;
    if (role === 'wheel') bytes[offset] = nearestSlot(slots ?? [], hue);
    else if (role === 'hue')
      writeChannel(
        bytes,
        channel,
        wrap(Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) / (2 * Math.PI), 1),
      );
    else if (role === 'saturation') writeChannel(bytes, channel, 1 - Math.min(red, green, blue));
    else if (!shares) writeChannel(bytes, channel, 1 - { cyan: red, magenta: green, yellow: blue }[role as 'cyan']);
    else writeChannel(bytes, channel, share * (shares.get(role) ?? 1));
  }
}

export interface CellLight {
  /** Its colour at full power. */
  hue: Vector;
  /** From 0 to 1. */
  power: number;
}

/**
 * `level` is the master's. It goes to the first thing that can dim, and everything else keeps the value that it would
 * have at full, so a fade moves no wheel and changes no colour.
 */
export function writeLight(
  bytes: Uint8Array,
  { cells, masters, shutters }: Rig,
  lights: readonly CellLight[],
  level: number,
): void {
  const peak = Math.max(...lights.map(({ power }) => power));
  // Profiles do not say whether several dimmers are in a row or side by side. None may stay at full during a fade.
  const writeDimmers = (dimmers: readonly Driven[], share: number): void =>
    dimmers.forEach((dimmer) => writeChannel(bytes, dimmer, share));
  writeDimmers(masters, peak * level);
  for (const [at, cell] of cells.entries()) {
    const { hue, power } = lights[at] as CellLight;
    const share = masters.length === 0 ? power * level : peak > 0 ? power / peak : 1;
    writeDimmers(cell.dimmers, share);
    writeColours(bytes, cell, hue, cell.dimmers.length > 0 ? 1 : share);
  }
  if (peak * level < SHUT_BELOW) for (const { offset, closed = 0 } of shutters) bytes[offset] = closed;
}
