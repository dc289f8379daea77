// The `uniform` lines of a GLSL node, as ports.
import { colour, field, number, toggle, vector, type Port, type Range } from '../../core/node/ports';
import { formatColour, toColour, toVector, type Colour } from '../../core/node/values';
import { calculate } from './arithmetic';
import type { Variable } from './outline';
import { CodeError, split, textOf, type Token } from './tokens';

export interface DeclaredInput {
  name: string;
  type: string;
  port: Port;
}

const TYPES = /^(float|int|bool|vec[234]|field)$/;
const NUMBER = '(-?(?:\\d+(?:\\.\\d+)?|\\.\\d+))';
const RANGE = new RegExp(`^${NUMBER}\\s*(?:\\.\\.|to)\\s*${NUMBER}[\\s,:;.]*`);
const CONSTANTS = new Map([
  ['true', 1],
  ['false', 0],
  ['PI', Math.PI],
  ['TAU', 2 * Math.PI],
]);

/** `line` is the variable's source line, whose comment gives the slider's range and the input's description. */
export function declaredInputOf(
  { name: { text: name, line: lineNumber }, type: types, size, value }: Variable,
  line = '',
): DeclaredInput {
  const type = textOf([...types, ...size]);
  if (!TYPES.test(type))
    throw new CodeError('An input is a float, int, bool, vec2, vec3, vec4, or for a picture, a field.', lineNumber);
  const comment = /\/\/(.*)/.exec(line)?.[1]?.trim() ?? '';
  const [range = '', from, to] = RANGE.exec(comment) ?? [];
  const doc = comment.slice(range.length, 300) || 'An input of the code.';
  const parts = value ? componentsOf(value) : [];
  if (!parts.every(Number.isFinite)) throw new CodeError('A default must be a finite number.', lineNumber);
  const [first = 0] = parts;
  const padded = (count: number): number[] =>
    Array.from({ length: count }, (_, index) => parts[index] ?? parts.at(-1) ?? 0);
  const slider: Range['slider'] = Number(from) < Number(to) ? [Number(from), Number(to)] : sliderFor(parts, type);
  const isColour = type === 'vec4' || (type === 'vec3' && /colou?r|tint/i.test(`${name} ${comment}`));
  const initial = colourDefault(padded(type === 'vec3' || parts.length === 3 ? 3 : 4));
  // A colour outside 0 to 1 needs a slider for each component, which a colour picker does not have.
  const exceedsUnitRange = typeof initial !== 'string' || (range !== '' && (slider[0] < 0 || slider[1] > 1));

  let port: Port;
  if (type === 'field') port = field(doc, value ? { default: initial } : {});
  else if (isColour)
    port = {
      ...colour(doc, { default: value ? initial : '#ffffff' }),
      ...(exceedsUnitRange && { numbers: { slider } }),
    };
  else if (type === 'bool') port = toggle(doc, { default: first !== 0 });
  else if (type === 'vec2') port = { ...vector(doc, { default: toVector(padded(2)), slider }), flat: true };
  else if (type === 'vec3') port = vector(doc, { default: toVector(padded(3)), slider });
  else port = number(doc, { default: first, slider, integer: type === 'int' || undefined });
  return { name, type, port };
}

/** Returns the colour as hex, unless that would clamp it. */
export function colourDefault(parts: readonly number[]): string | Colour {
  const value = toColour(parts);
  return value.every((part) => part >= 0 && part <= 1) ? formatColour(value) : value;
}

/** A range with the defaults well inside it. */
export function sliderFor(defaults: readonly number[], type: string): Range['slider'] {
  const largest = Math.max(0, ...defaults.map(Math.abs));
  const limit = Math.max(type === 'int' ? 10 : 1, largest < 1 ? 1 : 2 * largest);
  return [type.startsWith('vec') || defaults.some((part) => part < 0) ? -limit : 0, limit];
}

export function componentsOf(value: readonly Token[]): number[] {
  const constructed = TYPES.test(value[0]?.text ?? '') && value[1]?.text === '(';
  const parts = constructed ? split(value.slice(2, -1), ',') : [value];
  return parts.slice(0, 4).map((part) => calculate(part, (name) => CONSTANTS.get(name)));
}
