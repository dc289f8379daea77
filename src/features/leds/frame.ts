// From a colour for each slot to the bytes of each stream. A colour is one word: red, green, blue and white bytes.
import { parseNumber } from '../../core/node/params';
import type { LedSettings } from './devices';
import type { Stream } from './stream';
import { byteOf, type Wiring } from './wired-strips';

/** What a pixel's driver draws while it is dark. */
const IDLE_MILLIAMPS = 1;

/** Copies each slot's colour to the pixel that shows it, which puts the colours in strip order. */
export function gather({ slots }: Wiring, colours: Uint32Array, pixels: Uint32Array): void {
  for (let pixel = 0; pixel < slots.length; pixel++) {
    const slot = slots[pixel] as number;
    pixels[pixel] = slot < 0 ? 0 : (colours[slot] as number);
  }
}

/** Scales every byte by `share`. Rounding down keeps the current under its limit. */
export function dim(pixels: Uint32Array, share: number): void {
  const bytes = new Uint8Array(pixels.buffer);
  if (share < 1) for (let at = 0; at < bytes.length; at++) bytes[at] = (bytes[at] as number) * share;
}

/** Reads a supply's rating as people type it, such as `2,5 A`. */
export function parseAmps(text: string): number | undefined {
  return parseNumber(text.replace(/\s*a(mps?)?\s*$/i, ''));
}

export interface CurrentDraw {
  /** An estimate of what is drawn, after any dimming. */
  amps: number;
  /** The share of the light that the supply allows. */
  share: number;
}

/** Dims all the pixels alike until they would draw no more than the supply gives. */
export function limitCurrent(
  pixels: Uint32Array,
  { supply, draw }: Pick<LedSettings, 'supply' | 'draw'>,
  count = pixels.length,
): CurrentDraw {
  let sum = 0;
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    const word = pixels[pixel] as number;
    sum += (word & 255) + ((word >>> 8) & 255) + ((word >>> 16) & 255) + (word >>> 24);
  }
  const idle = (count * IDLE_MILLIAMPS) / 1000;
  const lit = ((sum / 255) * draw) / 1000;
  const share = supply > 0 && lit > 0 ? Math.min(1, Math.max(0, supply - idle) / lit) : 1;
  dim(pixels, share);
  return { amps: idle + lit * share, share };
}

/** Writes each strip's pixels into its stream's frame, in the output's colour order. */
export function pack(
  wiring: Wiring,
  pixels: Uint32Array,
  { order, white }: Pick<LedSettings, 'order' | 'white'>,
  frames: ReadonlyMap<Stream, Uint8Array>,
): void {
  const letters = white === 'first' || white === 'only' ? `W${order}` : `${order}W`;
  const [a = 0, b = 0, c = 0, d = 0] = Array.from(letters, (letter) => 8 * 'RGBW'.indexOf(letter));
  for (const strip of wiring.strips) {
    const frame = frames.get(strip.stream) as Uint8Array;
    const { channels } = strip.stream;
    const stride = byteOf(strip, 1) - byteOf(strip, 0);
    for (let pixel = strip.first, at = byteOf(strip, 0); pixel < strip.first + strip.length; pixel++, at += stride) {
      const word = pixels[pixel] as number;
      frame[at] = word >>> a;
      if (channels === 1) continue;
      frame[at + 1] = word >>> b;
      frame[at + 2] = word >>> c;
      if (channels === 4) frame[at + 3] = word >>> d;
    }
  }
}
