// Colour lookup tables: Adobe's and Resolve's .cube files, and Hald pictures.
import type { Size } from '../../core/node/definition';
import type { Floats } from '../../core/node/devices';
import { counted } from '../../core/node/names';
import { quote } from '../../core/node/params';
import { toVector, type Vector } from '../../core/node/values';
import { Refusal } from '../../core/patch/refusal';
import { NO_LUT, type LutShape } from './devices';

export const LUT_LIMITS = { curves: 65_536, cube: 144, line: 1000, otherLines: 100_000, bytes: 128 * 1024 * 1024 };
/** `shaders/lut.glsl` reads rows of this many entries. */
const ROW = 2048;

export interface Lut {
  shape: LutShape;
  /** The 1D table's entries, and then the 3D table's, with red changing fastest. */
  entries: Floats;
}

function tableFor(count: number): Floats {
  const height = Math.ceil(count / ROW);
  return { floats: new Float32Array(4 * ROW * height), width: ROW, height };
}

export function isCube(text: string): boolean {
  return /^[ \t]*LUT_[13]D_SIZE\b/im.test(text.slice(0, 100_000));
}

/** Numbers may be parted by commas too or, where there are spaces between them, have decimal commas. */
function numbersIn(text: string): number[] {
  const spaced = text.split(/[\s;]+/).filter(Boolean);
  const hasDecimalCommas =
    !text.includes('.') && spaced.length > 1 && spaced.every((word) => /^[^,]+(,[^,]+)?$/.test(word));
  const words = hasDecimalCommas ? spaced.map((word) => word.replace(',', '.')) : text.split(/[\s,;]+/).filter(Boolean);
  return words.map((word) => (/^[-+.\de]+$/i.test(word) ? Number(word) : NaN));
}

export function readCube(text: string, name: string): Lut {
  const shape = { ...NO_LUT };
  let entries: Floats | undefined;
  let count = 0;
  let passedOver = 0;
  const expected = (): number => shape.sizes[0] + shape.sizes[1] ** 3;
  for (const { 0: whole, index } of text.matchAll(/[^\s,;#][^\r\n]*|#[^\r\n]*/g)) {
    const line = whole.slice(0, LUT_LIMITS.line).replace(/#.*/, '').trim();
    const refuse = (wanted: string): never => {
      const lineNumber = text.slice(0, index).split(/\r\n?|\n/, 2 ** 24).length;
      throw new Refusal(`${name} line ${lineNumber}: expected ${wanted} but found ${quote(line)}.`);
    };
    if (/^[-+.\d]/.test(line) && expected() > 0) {
      const colour = numbersIn(line);
      if (colour.length !== 3 || !colour.every((part) => Math.abs(part) < 1e30)) refuse('red, green and blue');
      if (count === expected()) refuse(`the end, after ${expected()} colours,`);
      (entries ??= tableFor(expected())).floats.set(colour, 4 * count++);
    } else if (entries && /^LUT_.D_SIZE/i.test(line)) refuse('red, green and blue');
    else if (++passedOver > LUT_LIMITS.otherLines) refuse('colours');
    else Object.assign(shape, readKeyword(line, shape, refuse));
  }
  if (expected() === 0) throw new Refusal(`${name} has no LUT_1D_SIZE or LUT_3D_SIZE, so it is not a .cube file.`);
  if (!entries || count < expected())
    throw new Refusal(`${name} is cut short: it has ${count} of its ${expected()} colours.`);
  const isEmpty = (low: Vector, high: Vector): boolean =>
    low.some((part, channel) => part >= (high[channel] as number));
  if (isEmpty(shape.curvesLow, shape.curvesHigh) || isEmpty(shape.cubeLow, shape.cubeHigh))
    throw new Refusal(`${name} has a range whose minimum is not below its maximum.`);
  return { shape, entries };
}

/** Titles, and keywords that change no colour, are passed over. */
function readKeyword(line: string, { sizes }: LutShape, refuse: (wanted: string) => never): Partial<LutShape> {
  const [word = ''] = /^\w*/.exec(line) ?? [];
  const values = (length: number): number[] => {
    const found = numbersIn(line.slice(word.length));
    return found.length === length && found.every(Number.isFinite) ? found : refuse(counted(length, 'number'));
  };
  const size = (most: number): number => {
    const [found = 0] = values(1);
    return Number.isInteger(found) && found >= 2 && found <= most ? found : refuse(`a size from 2 to ${most}`);
  };
  const range = (): Vector[] => values(2).map((end) => [end, end, end]);
  switch (word.toUpperCase()) {
    case 'LUT_1D_SIZE':
      return { sizes: [size(LUT_LIMITS.curves), sizes[1]] };
    case 'LUT_3D_SIZE':
      return { sizes: [sizes[0], size(LUT_LIMITS.cube)] };
    case 'DOMAIN_MIN':
      return { curvesLow: toVector(values(3)), cubeLow: toVector(values(3)) };
    case 'DOMAIN_MAX':
      return { curvesHigh: toVector(values(3)), cubeHigh: toVector(values(3)) };
    case 'LUT_1D_INPUT_RANGE':
      return { curvesLow: range()[0], curvesHigh: range()[1] };
    case 'LUT_3D_INPUT_RANGE':
      return { cubeLow: range()[0], cubeHigh: range()[1] };
    default:
      return {};
  }
}

/** A Hald picture is square, and its side is the cube of its level. Returns that level, if the size has one. */
export function haldLevel([width, height]: Size): number | undefined {
  const level = Math.round(Math.cbrt(width));
  return width === height && level ** 3 === width && level >= 2 && level <= 16 ? level : undefined;
}

/** `pixels` are bytes with alpha, from the top row down. The largest levels are thinned to fit the limit. */
export function readHald(pixels: ArrayLike<number>, level: number): Lut {
  const full = level * level;
  let stride = 1;
  while ((full - 1) % stride !== 0 || (full - 1) / stride >= LUT_LIMITS.cube) stride++;
  const size = (full - 1) / stride + 1;
  const entries = tableFor(size ** 3);
  for (let index = 0; index < size ** 3; index++) {
    const pixel =
      stride * ((index % size) + full * ((Math.floor(index / size) % size) + full * Math.floor(index / size ** 2)));
    for (let channel = 0; channel < 3; channel++)
      entries.floats[4 * index + channel] = (pixels[4 * pixel + channel] as number) / 255;
  }
  return { shape: { ...NO_LUT, sizes: [0, size] }, entries };
}
