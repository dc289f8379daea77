// Finds one display's dots in the pictures that a camera took while the patterns ran.
import type { Size } from '../../../core/node/definition';
import type { Pair } from '../../../core/patch/schema';
import { median, quantile } from '../../../core/statistics';
import { TRAILING_PATTERNS, MOST_WRONG_BITS, SAMPLES_PER_PATTERN, bitCount, CODES, PATTERNS } from './patterns';

export interface PatternRecording {
  size: Size;
  /** Grey pictures, top row first, `SAMPLES_PER_PATTERN` to each pattern. */
  frames: readonly Uint8Array[];
}

export interface SeenDot {
  dot: number;
  /** In the camera's picture, from 0 to 1 with y up. */
  at: Pair;
}

export interface Sighting {
  dots: SeenDot[];
  /** How many spots of the picture blink, whether or not their codes could be read. */
  blinking: number;
  /** How bright the brightest part of the picture is, from 0 to 255. */
  brightness: number;
}

/** A dot is lit half of the time, so these quantiles are its two levels, unless it is hidden for a quarter of the time. */
const LOW = 0.28;
const HIGH = 0.72;
/** In grey levels. */
const LEAST_CONTRAST = 3;
const LEAST_PIXELS = 5;
/** Whole pictures are compared at every so many pixels. */
const STRIDE = 37;

function sparse(frame: Uint8Array): Float32Array {
  return Float32Array.from({ length: Math.floor(frame.length / STRIDE) }, (_, at) => frame[at * STRIDE] as number);
}

/** Which of each pattern's samples lies furthest from the moments at which the camera saw the pattern change. */
function steadiestSample(frames: readonly Float32Array[]): number {
  const changes = new Float64Array(SAMPLES_PER_PATTERN);
  for (const [index, frame] of frames.entries()) {
    const before = frames[index - 1] ?? frame;
    const change = frame.reduce((sum, value, at) => sum + (value - (before[at] as number)) ** 2, 0);
    for (const sample of [index, index + SAMPLES_PER_PATTERN - 1])
      changes[sample % SAMPLES_PER_PATTERN] = (changes[sample % SAMPLES_PER_PATTERN] as number) + change;
  }
  return changes.indexOf(Math.min(...changes));
}

/** What undoes the camera's changes of exposure. Most of the picture is no dot, so the median ratio tells. */
function gainsOf(frames: readonly Float32Array[]): number[] {
  const reference = frames[frames.length >> 1] as Float32Array;
  return frames.map((frame) => median(frame.map((value, at) => ((reference[at] as number) + 8) / (value + 8))));
}

/** For each pixel, how far apart its two levels lie. */
function contrastOf(frames: readonly Uint8Array[], gains: readonly number[]): Float32Array {
  const sorted = new Float32Array(frames.length);
  const low = Math.floor(LOW * frames.length);
  const high = Math.floor(HIGH * frames.length);
  const contrast = new Float32Array(frames[0]?.length ?? 0);
  for (let pixel = 0; pixel < contrast.length; pixel++) {
    // An insertion sort, since a call to the built-in one for each pixel takes several times as long.
    for (let count = 0; count < frames.length; count++) {
      const value = ((frames[count] as Uint8Array)[pixel] as number) * (gains[count] as number);
      let at = count;
      for (; at > 0 && (sorted[at - 1] as number) > value; at--) sorted[at] = sorted[at - 1] as number;
      sorted[at] = value;
    }
    contrast[pixel] = (sorted[high] as number) - (sorted[low] as number);
  }
  return contrast;
}

/** A mean of three by three pixels. */
function smoothed(values: Float32Array, width: number): Float32Array {
  const along = (from: Float32Array, step: number): Float32Array =>
    from.map((value, at) => ((from[at - step] ?? value) + value + (from[at + step] ?? value)) / 3);
  return along(along(values, 1), width);
}

/** The connected patches of pixels above the threshold. One that the picture's edge cuts has no true middle. */
function spotsOf(contrast: Float32Array, width: number, threshold: number): number[][] {
  const isTaken = new Uint8Array(contrast.length);
  const isAtEdge = (pixel: number): boolean =>
    pixel < width || pixel >= contrast.length - width || (pixel + 1) % width < 2;
  const spots: number[][] = [];
  for (let first = 0; first < contrast.length; first++) {
    if (isTaken[first] || (contrast[first] as number) <= threshold) continue;
    const spot = [first];
    isTaken[first] = 1;
    for (const pixel of spot)
      for (const next of [pixel - 1, pixel + 1, pixel - width, pixel + width]) {
        if (isTaken[next] || (contrast[next] ?? 0) <= threshold) continue;
        isTaken[next] = 1;
        spot.push(next);
      }
    if (spot.length >= LEAST_PIXELS && !spot.some(isAtEdge)) spots.push(spot);
  }
  return spots;
}

/** Returns the dot whose code the levels spell, or -1. */
function decode(levels: readonly number[]): number {
  const middle = (quantile(levels, LOW) + quantile(levels, HIGH)) / 2;
  const bits = levels.reduce((sum, level, pattern) => sum | (Number(level > middle) << pattern), 0);
  return CODES.findIndex((code) => bitCount(code ^ bits) <= MOST_WRONG_BITS);
}

export function findDots({ size: [width, height], frames: all }: PatternRecording): Sighting {
  const thin = all.map(sparse);
  const sample = steadiestSample(thin);
  const isSteady = (_: unknown, index: number): boolean => index % SAMPLES_PER_PATTERN === sample;
  const frames = all.filter(isSteady);
  const gains = gainsOf(thin.filter(isSteady));
  const contrast = smoothed(contrastOf(frames, gains), width);
  const some = contrast.filter((_, at) => at % 7 === 0);
  const noise = median(some);
  const threshold = noise + Math.max(LEAST_CONTRAST, 0.35 * (quantile(some, 0.997) - noise));

  const spots = spotsOf(contrast, width, threshold).map((pixels) => {
    const sum = (of: (pixel: number) => number): number =>
      pixels.reduce((total, pixel) => total + of(pixel) * ((contrast[pixel] as number) - threshold), 0);
    const weight = sum(() => 1);
    const at: Pair = [
      sum((pixel) => (pixel % width) + 0.5) / weight / width,
      1 - sum((pixel) => Math.floor(pixel / width) + 0.5) / weight / height,
    ];
    return {
      at,
      levels: frames.map((frame, index) => sum((pixel) => frame[pixel] as number) * (gains[index] as number)),
    };
  });
  // The camera's delay is the one at which most codes can be read.
  const [dots = []] = Array.from({ length: TRAILING_PATTERNS + 1 }, (_, delay) =>
    spots
      .map(({ at, levels }) => ({ at, dot: decode(levels.slice(delay, delay + PATTERNS)) }))
      .filter(({ dot }) => dot >= 0),
  ).toSorted((a, b) => b.length - a.length);
  return { dots, blinking: spots.length, brightness: quantile(thin[thin.length >> 1] ?? [], 0.99) };
}
