// Reads the LEDs' numbers and places from a recording of the blink code.
import { append } from '../../../core/collections';
import type { Size } from '../../../core/node/definition';
import { Refusal } from '../../../core/patch/refusal';
import { SYMBOL_MILLISECONDS, SYNC_SYMBOLS, periodOf, type BlinkCode, PICTURE_MILLISECONDS } from './code';
import { FAINTEST, detailOf, spotsOf } from './spots';
import { NO_SWAY, swayOf, type Sway, moveOf, termsOf } from './sway';
import type { ScanView } from './view';

export interface BlinkRecording {
  size: Size;
  /** In grey, top row first, each with its time in milliseconds. */
  pictures: { time: number; grey: Uint8Array }[];
}

interface SteadyPicture {
  detail: Int16Array;
  sway: Sway;
}

/**
 * The share of a pixel's whole range that must lie between its dimmest one and its brightest zero. Three LEDs that
 * merge leave a third, and their majority could be another's word.
 */
const CLEAR_GAP = 0.45;
const FEWEST_PIXELS = 2;
/** Pixels further than this from an LED's strongest, as a share of the picture's longer side, are a reflection. */
const SPOT_RADIUS = 0.01;
const TIMINGS_TRIED = 3;

/** How much fine detail a picture has. LEDs change it, while sway and room light hardly do. */
function sparkleOf(grey: Uint8Array): number {
  let sum = 0;
  for (let at = 4; at < grey.length - 4; at += 2) {
    const peak = 2 * (grey[at] as number) - (grey[at - 4] as number) - (grey[at + 4] as number);
    if (peak > 4 * FAINTEST) sum += peak;
  }
  return sum;
}

/** The times at which all the LEDs may have gone out, the likeliest first. */
function dropTimes({ pictures }: BlinkRecording): number[] {
  const sparkles = pictures.map(({ grey }) => sparkleOf(grey));
  const meanFrom = (start: number): number => {
    const own = sparkles.filter((_, at) => {
      const { time } = pictures[at] as { time: number };
      return time >= start && time < start + SYMBOL_MILLISECONDS;
    });
    return own.reduce((sum, value) => sum + value, 0) / own.length;
  };
  const drops = pictures
    .slice(1)
    .map(({ time }, at) => (time + (pictures[at]?.time ?? 0)) / 2)
    .filter((time) => time > (pictures[0]?.time ?? 0) + SYMBOL_MILLISECONDS / 3)
    .map((time) => ({ time, depth: meanFrom(time - SYMBOL_MILLISECONDS) - meanFrom(time) || 0 }));
  const times: number[] = [];
  for (const { time } of drops.toSorted((a, b) => b.depth - a.depth))
    if (times.every((other) => Math.abs(other - time) > SYMBOL_MILLISECONDS)) times.push(time);
  return times.slice(0, TIMINGS_TRIED);
}

/** The picture with all LEDs lit, and then one for each bit, with how each has swayed from the first. */
function steadyPictures({ pictures, size }: BlinkRecording, code: BlinkCode, drop: number): SteadyPicture[] {
  const end = pictures.at(-1)?.time ?? 0;
  const chosen = [0, ...Array.from({ length: code.bits }, (_, bit) => SYNC_SYMBOLS + bit)].map((symbol) => {
    const middle = drop + (symbol - 0.5) * SYMBOL_MILLISECONDS;
    // The code repeats, so what comes after the end was also shown before.
    const wanted = middle > end + PICTURE_MILLISECONDS / 2 ? middle - periodOf(code) : middle;
    const { time, grey } = pictures.reduce((best, each) =>
      Math.abs(each.time - wanted) < Math.abs(best.time - wanted) ? each : best,
    );
    const detail = detailOf(grey, size);
    return { time, detail, spots: spotsOf(detail, size), sway: NO_SWAY };
  });
  const [lit] = chosen as [(typeof chosen)[0]];
  for (const direction of [1, -1]) {
    let sway = NO_SWAY;
    const outwards = chosen
      .filter(({ time }) => direction * (time - lit.time) > 0)
      .toSorted((a, b) => direction * (a.time - b.time));
    for (const picture of outwards) picture.sway = sway = swayOf(lit.spots, picture.spots, sway, size);
  }
  return chosen;
}

function valueAt(detail: Int16Array, width: number, x: number, y: number): number {
  if (x < 0 || x > width - 1) return NaN;
  const at = Math.floor(y) * width + Math.floor(x);
  const row = (start: number): number =>
    (detail[start] as number) * (1 - (x % 1)) + (detail[start + 1] as number) * (x % 1);
  return row(at) * (1 - (y % 1)) + row(at + width) * (y % 1);
}

function decode([lit, ...bits]: SteadyPicture[], size: Size, { words }: BlinkCode): ScanView['leds'] {
  const [width, height] = size;
  const ledOf = new Map(Array.from(words, (word, led) => [word, led]));
  const found = new Map<number, { x: number; y: number; strength: number }[]>();
  const values = new Float32Array(bits.length);
  const sorted = new Float32Array(bits.length);
  const half = bits.length / 2;
  const { detail } = lit as SteadyPicture;
  for (let at = 0; at < detail.length; at++) {
    if ((detail[at] as number) < FAINTEST) continue;
    const x = at % width;
    const y = Math.floor(at / width);
    const terms = termsOf(x, y, size);
    for (let bit = 0; bit < bits.length; bit++) {
      const { detail: own, sway } = bits[bit] as SteadyPicture;
      values[bit] = valueAt(own, width, x + moveOf(sway, terms, 0), y + moveOf(sway, terms, 1));
    }
    sorted.set(values);
    sorted.sort();
    const dimmestOne = sorted[half] as number;
    const strength = dimmestOne - (sorted[half - 1] as number);
    if (!(strength >= Math.max(FAINTEST, CLEAR_GAP * ((sorted.at(-1) as number) - (sorted[0] as number))))) continue;
    const led = ledOf.get(values.reduce((word, value, bit) => (value >= dimmestOne ? word | (1 << bit) : word), 0));
    if (led !== undefined) append(found, led, { x, y, strength });
  }
  const radius = SPOT_RADIUS * Math.max(...size);
  return [...found]
    .toSorted(([a], [b]) => a - b)
    .flatMap(([led, pixels]) => {
      const peak = pixels.reduce((best, pixel) => (pixel.strength > best.strength ? pixel : best));
      const own = pixels.filter(({ x, y }) => Math.hypot(x - peak.x, y - peak.y) <= radius);
      const total = own.reduce((sum, { strength }) => sum + strength ** 2, 0);
      const mean = (axis: 'x' | 'y'): number =>
        own.reduce((sum, pixel) => sum + pixel[axis] * pixel.strength ** 2, 0) / total + 0.5;
      return own.length < FEWEST_PIXELS
        ? []
        : [[led, mean('x') / width, 0.5 + (mean('y') - height / 2) / width] as const];
    });
}

export function findLeds(recording: BlinkRecording, code: BlinkCode): ScanView['leds'] {
  const { pictures, size } = recording;
  const longestWait = Math.max(...pictures.slice(1).map(({ time }, at) => time - (pictures[at]?.time ?? 0)));
  const count = code.words.length;
  let best: ScanView['leds'] = [];
  for (const drop of dropTimes(recording)) {
    const leds = decode(steadyPictures(recording, code, drop), size, code);
    if (leds.length > best.length) best = leds;
    // At a wrong timing, a few words fit by chance.
    if (best.length > Math.max(8, count / 5)) break;
  }
  if (best.length >= Math.min(count, Math.max(4, count / 25))) return best;
  throw new Refusal(
    longestWait > SYMBOL_MILLISECONDS
      ? `The camera gave no picture for ${Math.round(longestWait)} ms, and so missed part of the code. Close other programs, or film a video instead.`
      : `Too few of the ${count} LEDs could be read. See that they blink and fill the picture, hold the camera steady, and lower their brightness if they run together.`,
  );
}
