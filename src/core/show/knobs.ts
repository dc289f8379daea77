// Any parameter, or one part of it, as a single number that a controller can turn.
import { limit } from '../node/params';
import type { Port, Range } from '../node/ports';
import { hueToRgb, wrap, type PlainValue } from '../node/values';
import type { Knob } from './control-api';

/** How a number is read out of a value and written back into one. */
interface KnobAccessor extends Pick<Knob, 'kind' | 'range'> {
  read(value: PlainValue): number;
  write(value: PlainValue, number: number): PlainValue;
}

export const UNIT: Range = { min: 0, max: 1, slider: [0, 1] };

export function accessorOf(port: Port, part: string | undefined): KnobAccessor | undefined {
  const partOf = (letters: string, range: Range): KnobAccessor | undefined => {
    const at = part?.length === 1 ? letters.indexOf(part) : -1;
    const write = (value: PlainValue, number: number): PlainValue => (value as number[]).with(at, limit(number, range));
    return at < 0 ? undefined : { kind: 'number', range, read: (value) => (value as number[])[at] ?? 0, write };
  };
  if (port.kind === 'vector') return partOf('xyz', port);
  if (port.kind === 'colour' && port.numbers && part !== 'hue') return partOf('rgba', port.numbers);
  if (port.kind === 'colour' || port.kind === 'field') return part === 'hue' ? HUE : partOf('rgba', UNIT);
  if (part !== undefined) return undefined;
  switch (port.kind) {
    case 'number':
    case 'count':
      return { kind: 'number', range: port, read: Number, write: (_, number) => limit(number, port) };
    case 'boolean':
      return { kind: 'toggle', range: { ...UNIT, integer: true }, read: Number, write: (_, number) => number >= 0.5 };
    case 'event':
      return { kind: 'trigger', range: UNIT, read: () => 0, write: (_, number) => number };
    case 'choice': {
      const last = port.options.length - 1;
      const range: Range = { min: 0, max: last, slider: [0, last], integer: true };
      return {
        kind: 'choice',
        range,
        read: (value) => port.options.indexOf(value as string),
        write: (_, number) => port.options[limit(number, range)] ?? port.default,
      };
    }
    default:
      return undefined;
  }
}

/** Grey has no hue to turn, so it is given full colour at its own brightness. */
const HUE: KnobAccessor = {
  kind: 'number',
  range: { min: 0, max: 360, slider: [0, 360], unit: '°' },
  read: (value) => {
    const [red = 0, green = 0, blue = 0] = value as number[];
    const max = Math.max(red, green, blue);
    const chroma = max - Math.min(red, green, blue) || 1;
    const sixths =
      max === red ? (green - blue) / chroma : max === green ? 2 + (blue - red) / chroma : 4 + (red - green) / chroma;
    return wrap(60 * sixths, 360);
  },
  write: (value, degrees) => {
    const [red = 0, green = 0, blue = 0, alpha = 1] = value as number[];
    const max = Math.max(red, green, blue);
    const chroma = max - Math.min(red, green, blue) || max;
    return [...hueToRgb(degrees, max, chroma), alpha];
  },
};

export function triggerKnob(label: string, run: () => void): Knob {
  return { kind: 'trigger', label, range: UNIT, get: () => 0, set: run };
}
