// Interpolates values: colours in Oklab, angles by the shorter way round, and discrete values by the largest weight.
import { limit } from '../node/params';
import type { Port } from '../node/ports';
import { eased, wrap, type PlainValue } from '../node/values';

type Weighted = readonly (readonly [value: PlainValue, weight: number])[];
type Matrix = readonly (readonly number[])[];

/** Björn Ottosson's Oklab is linear in the cube roots of these cone responses. */
const TO_CONES: Matrix = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const FROM_CONES: Matrix = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];

const multiply = (matrix: Matrix, parts: readonly number[]): number[] =>
  matrix.map((row) => row.reduce((sum, cell, at) => sum + cell * (parts[at] ?? 0), 0));
const toLinear = (value: number): number => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
const toDisplay = (value: number): number => (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);

/** Whether the port is an angle that wraps. One with a hard range, such as a field of view, does not. */
function isDirection(port: Port): boolean {
  return port.kind === 'number' && port.unit === '°' && port.min === undefined && port.max === undefined;
}

/** Returns the weighted blend of the values. The weights must sum to 1. */
export function blend(port: Port, values: Weighted): PlainValue {
  const [heaviest, maxWeight] = values.reduce((best, next) => (next[1] >= best[1] ? next : best));
  if (maxWeight >= 1) return heaviest;
  const mean = (read: (value: never) => number): number =>
    values.reduce((sum, [value, weight]) => sum + weight * read(value as never), 0);
  if (port.kind === 'vector' || (port.kind === 'colour' && port.numbers))
    return (heaviest as number[]).map((_, axis) => mean((vector: number[]) => vector[axis] ?? 0));
  if (port.kind === 'colour' || port.kind === 'field') {
    const cones = [0, 1, 2].map(
      (cone) => mean((colour: number[]) => Math.cbrt(multiply(TO_CONES, colour.map(toLinear))[cone] ?? 0)) ** 3,
    );
    return [...multiply(FROM_CONES, cones).map(toDisplay), mean((colour: number[]) => colour[3] ?? 1)];
  }
  if (port.kind !== 'number' || port.discrete) return heaviest;
  if (!isDirection(port)) return limit(mean(Number), port);
  const [x, y] = [Math.cos, Math.sin].map((part) =>
    mean((degrees: number) => part(((degrees - Number(heaviest)) * Math.PI) / 180)),
  );
  return Number(heaviest) + (Math.atan2(y ?? 0, x ?? 1) * 180) / Math.PI;
}

export function interpolate(port: Port, from: PlainValue, to: PlainValue, share: number): PlainValue {
  if (share >= 1 || !isDirection(port))
    return blend(port, [
      [from, 1 - share],
      [to, share],
    ]);
  return Number(from) + share * (wrap(Number(to) - Number(from) + 180, 360) - 180);
}

/** Returns the progress of a fade from 0 to 1, eased at both ends. */
export function shareDone(elapsed: number, seconds: number): number {
  return elapsed >= seconds - 1e-9 ? 1 : eased(elapsed / seconds);
}
