// A layout as the picture of floats at which a kernel samples.
import type { Picture } from '../../../core/node/devices';
import type { Layout } from '../../../core/node/values';

/** The width of the textures that hold one LED in each pixel. */
export const LEDS_PER_ROW = 512;

export function rowsFor({ slots }: Layout): number {
  return Math.max(1, Math.ceil(slots / LEDS_PER_ROW));
}

export function positionsPicture(placed: Layout): Picture {
  const floats = new Float32Array(4 * LEDS_PER_ROW * rowsFor(placed));
  floats.set(placed.positions);
  return { source: { floats, width: LEDS_PER_ROW, height: rowsFor(placed) }, still: true, version: 0 };
}
