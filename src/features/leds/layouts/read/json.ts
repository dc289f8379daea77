// JSON as people edit it, with comments and trailing commas. It is parsed, and never run.
import JSON5 from 'json5';
import { LIMITS } from '../../../../core/patch/limits';
import { Refusal } from '../../../../core/patch/refusal';
import { atLine, quoted } from '../../cells';
import { MOST_LEDS } from '../layout';
import { checkSlots, decimal } from './file';

/** Bounds the parser's memory. An OPC entry with a colour and a few more keys has about ten values. */
const MOST_VALUES = 10 * MOST_LEDS;

export function scriptRefusal(name: string): Refusal {
  return new Refusal(
    `${name} is JavaScript, which Fieldwork never runs. If you trust it, run copy((FUNCTION)(PIXEL_COUNT)) in a browser's console, and save the array that this copies.`,
  );
}

/** Returns the index after the comment that starts at `at`, or `at` if none starts there. */
function skipComment(text: string, at: number): number {
  if (text.startsWith('/*', at)) {
    const end = text.indexOf('*/', at + 2);
    return end < 0 ? text.length : end + 2;
  }
  const line = /\/\/.*/y;
  line.lastIndex = at;
  return line.test(text) ? line.lastIndex : at;
}

/** Returns the first index, from `from` on, that is neither white space nor comment. */
export function skipBlanks(text: string, from: number): number {
  const space = /\s*/y;
  for (let at = from; ;) {
    space.lastIndex = at;
    space.test(text);
    at = skipComment(text, space.lastIndex);
    if (at === space.lastIndex) return at;
  }
}

function checkLimits(text: string, name: string): void {
  let depth = 0;
  let entries = 0;
  let values = 0;
  let quote = '';
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (quote) {
      if (character === '\\') at++;
      else if (character === quote) quote = '';
    } else if (character === '"' || character === "'") quote = character;
    else if (character === '/') at = Math.max(at, skipComment(text, at) - 1);
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') {
      values++;
      if (++depth > LIMITS.nesting) throw new Refusal(`${name} is nested more than ${LIMITS.nesting} levels deep.`);
    } else if (character === ',') {
      if (++values > MOST_VALUES) throw new Refusal(`${name} has over ${MOST_VALUES.toLocaleString('en')} values.`);
      if (depth === 1) checkSlots(++entries, name);
    }
  }
}

export function parseJson(text: string, name: string): unknown {
  checkLimits(text, name);
  try {
    // Many times faster than JSON5, and large files are written by programs.
    return JSON.parse(text);
  } catch {
    return parseJson5(text.trimEnd().replace(/;$/, ''), name);
  }
}

function parseJson5(text: string, name: string): unknown {
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { message, lineNumber } = error as SyntaxError & { lineNumber: number };
    if (message.includes('end of input')) throw new Refusal(`${name} is cut short: a bracket is never closed.`);
    throw atLine(name, lineNumber, `not valid JSON: ${message.replace(/^JSON5: | at [\d:]+$/g, '')}`);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Accepts a number or, as some exporters write it, a number in quotes. Anything else is NaN. */
export function numberOf(value: unknown): number {
  if (typeof value === 'string') return decimal(value);
  return typeof value === 'number' && Number.isFinite(value) ? value : NaN;
}

/** A value as a message shows it. */
export function quotedValue(value: unknown): string {
  return quoted(typeof value === 'string' ? value : JSON5.stringify(value ?? null));
}
