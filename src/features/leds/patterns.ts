// Test patterns, which find a strip's colour order, direction and count.
import type { Wiring } from './wired-strips';

type Rgb = readonly [number, number, number];
const RED: Rgb = [1, 0, 0];
const GREEN: Rgb = [0, 1, 0];
const BLUE: Rgb = [0, 0, 1];
const WHITE: Rgb = [1, 1, 1];
const DIM: Rgb = [0.04, 0.04, 0.04];
const DARK: Rgb = [0, 0, 0];
const CHASE_PIXELS_PER_SECOND = 20;
/** Enough to see, and little enough for a strip on a USB port. */
const LEVEL = 128;

export const PATTERNS = {
  'colour order': {
    doc: 'Each strip should begin with 1 red, 2 green and 3 blue LEDs.',
    at: (offset: number) => [RED, GREEN, GREEN, BLUE, BLUE, BLUE][offset] ?? DARK,
  },
  direction: {
    doc: 'Each strip runs from green to red. Where the sculpture and the twin disagree, add "reversed" to that strip.',
    at: (offset: number, length: number, seconds: number) =>
      offset === 0
        ? GREEN
        : offset === length - 1
          ? RED
          : offset === Math.floor(seconds * CHASE_PIXELS_PER_SECOND) % length
            ? WHITE
            : DARK,
  },
  count: {
    doc: 'Every 10th LED is blue, every 50th is green, and the last is red. If you see no red, the strip is shorter than stated.',
    at: (offset: number, length: number) =>
      offset === length - 1 ? RED : offset % 50 === 49 ? GREEN : offset % 10 === 9 ? BLUE : DIM,
  },
};

/** A pattern, one pixel alone, or a function that paints all the pixels. */
export type TestPattern = keyof typeof PATTERNS | { pixel: number } | ((pixels: Uint32Array) => void);

export function paintTest(test: TestPattern, { strips, cells }: Wiring, pixels: Uint32Array, seconds: number): void {
  const word = ([red, green, blue]: Rgb = [0, 0, 0]): number =>
    strips[0]?.stream.channels === 1
      ? (Math.max(red, green, blue) * LEVEL) << 24
      : (red * LEVEL) | ((green * LEVEL) << 8) | ((blue * LEVEL) << 16);
  pixels.fill(0);
  if (typeof test === 'function') return test(pixels);
  if (typeof test === 'object') return void (pixels[test.pixel] = word(WHITE));
  for (const { first, length } of cells ? [{ first: 0, length: cells.length }] : strips) {
    for (let offset = 0; offset < length; offset++)
      pixels[cells?.[offset] ?? first + offset] = word(PATTERNS[test].at(offset, length, seconds));
  }
}

/**
 * Returns the strip's real colour order. `seen` is the colours, such as "GRB", that the test's groups of 1, 2 and 3
 * LEDs showed while `order` was being sent.
 */
export function trueOrder(order: string, seen: string): string {
  return Array.from(order, (letter) => seen['RGB'.indexOf(letter)]).join('');
}
