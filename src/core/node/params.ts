// Turns what a patch stores for a parameter into the value that a node receives.
import type { Port, Range, TextPort, Ports } from './ports';
import { NO_SCENE } from './scene';
import { NO_EVENTS, NO_LEDS, clamp, parseColour, toColour, toVector, type Value, type Values } from './values';

interface ParamReading {
  value: Value;
  /** What was wrong with the stored value, as the end of a sentence that begins with the parameter's name. */
  problem?: { severity: 'error' | 'warning'; message: string };
}

/** Far above any useful value, and far below where 32-bit floats overflow in a product. */
const LARGEST = 1e12;
export const LONGEST_TEXT = 10_000;
export const LONGEST_CODE = 100_000;
export const LONGEST_TABLE = 4_000_000;

export function defaultValue(port: Port): Value {
  if (port.kind === 'event') return NO_EVENTS;
  if (port.kind === 'layout') return NO_LEDS;
  if (port.kind === 'scene') return NO_SCENE;
  if (port.kind === 'asset' || port.kind === 'any' || port.kind === 'points' || port.kind === 'rule') return '';
  if ((port.kind === 'colour' || port.kind === 'field') && typeof port.default === 'string')
    return parseColour(port.default) ?? [0, 0, 0, 0];
  return port.default;
}

export function limit(value: number, { min = -LARGEST, max = LARGEST, integer }: Partial<Range>): number {
  return clamp(integer ? Math.round(value) : value, min, max);
}

/** Parses a number as people type it: with spaces around it, a true minus sign, or a decimal comma. */
export function parseNumber(text: string): number | undefined {
  const plain = text.trim().replace('−', '-');
  // "1,000" is one thousand to some and one to others.
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(plain)) return undefined;
  const withPoint = plain.replace(',', '.');
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(withPoint) ? Number(withPoint) : undefined;
}

export function readParam(port: Port, stored: unknown): ParamReading {
  if (stored === undefined) return { value: defaultValue(port) };
  const invalid = (expected: string): ParamReading => ({
    value: defaultValue(port),
    problem: { severity: 'error', message: `must be ${expected}, not ${quote(stored)}. The default is used` },
  });
  switch (port.kind) {
    case 'number':
    case 'count': {
      const given = typeof stored === 'string' ? parseNumber(stored) : stored;
      // A count above the maximum is refused rather than clamped, since the maximum may be all that the machine can
      // bear.
      if (port.kind === 'count' && Number(given) > (port.max ?? LARGEST)) return invalid(`at most ${port.max}`);
      return typeof given === 'number' ? warnIfClamped(given, limit(given, port), port) : invalid('a number');
    }
    case 'vector': {
      if (typeof stored !== 'number' && !isNumbers(stored, 2, 3)) return invalid('[x, y] or [x, y, z]');
      const given = toVector(typeof stored === 'number' ? stored : [...stored, port.default[2]].slice(0, 3));
      return warnIfClamped(
        given,
        given.map((part) => limit(part, port)),
        port,
      );
    }
    case 'colour':
    case 'field': {
      if (typeof stored === 'number' || isNumbers(stored, 3, 4)) {
        return { value: toColour(stored).map((channel) => limit(channel, {})) };
      }
      const value = typeof stored === 'string' ? parseColour(stored) : undefined;
      return value ? { value } : invalid('a colour such as "#ff8800"');
    }
    case 'boolean':
      return typeof stored === 'boolean' ? { value: stored } : invalid('true or false');
    case 'choice': {
      const typed = typeof stored === 'object' ? '' : String(stored).trim().toLowerCase();
      const value = port.options.find((option) => option.toLowerCase() === typed);
      return value === undefined ? invalid(`one of ${port.options.join(', ')}`) : { value };
    }
    case 'text':
    case 'asset': {
      if (typeof stored === 'object') return invalid('text');
      const { table, code } = port as Partial<TextPort>;
      const longest = table ? LONGEST_TABLE : code ? LONGEST_CODE : LONGEST_TEXT;
      return String(stored).length > longest ? invalid(`at most ${longest} characters`) : { value: String(stored) };
    }
    case 'any':
    case 'event':
    case 'points':
    case 'rule':
    case 'layout':
    case 'scene':
      return { value: defaultValue(port), problem: { severity: 'warning', message: 'stores no value' } };
  }
}

/** Quotes a value from the user for a message, and shortens it if it is long. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 48 ? `${text.slice(0, 47)}…` : text;
}

function isNumbers(value: unknown, fewest: number, most: number): value is number[] {
  return (
    Array.isArray(value) &&
    value.length >= fewest &&
    value.length <= most &&
    value.every((part) => typeof part === 'number')
  );
}

function warnIfClamped(given: Value, value: Value, { min, max, integer }: Range): ParamReading {
  if (String(given) === String(value)) return { value };
  const bounds =
    min !== undefined && max === undefined
      ? `from ${min} up to ${LARGEST.toExponential()}`
      : `from ${min ?? (-LARGEST).toExponential()} to ${max ?? LARGEST.toExponential()}`;
  const message = `is ${String(given)}, but must be ${integer ? 'a whole number ' : ''}${bounds}. ${String(value)} is used`;
  return { value, problem: { severity: 'warning', message } };
}

export function valuesOf(node: { params?: Record<string, unknown> }, { inputs }: { inputs: Ports }): Values {
  return Object.fromEntries(
    Object.entries(inputs).map(([name, port]) => [name, readParam(port, node.params?.[name]).value]),
  );
}
