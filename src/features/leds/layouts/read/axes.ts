// What the shape of a layout says about which way is up.
import type { Vector } from '../../../../core/node/values';
import type { Led } from './file';

/** A layout is flat if its thickness is under this share of its length; scans are never exactly flat. */
const FLAT = 0.02;

export function boxOf(leds: readonly Pick<Led, 'position'>[]): { low: Vector; high: Vector; size: Vector } {
  const corner = (pick: (a: number, b: number) => number, start: number): Vector => {
    const along = (axis: 0 | 1 | 2): number => leds.reduce((found, { position }) => pick(found, position[axis]), start);
    return [along(0), along(1), along(2)];
  };
  const low = corner(Math.min, Infinity);
  const high = corner(Math.max, -Infinity);
  return { low, high, size: [high[0] - low[0], high[1] - low[1], high[2] - low[2]] };
}

export function isThin(thickness: number, length: number): boolean {
  return thickness < FLAT * length;
}

/** The plane that a flat layout lies in. A line along x counts as lying in XY. */
export function planeOf(leds: readonly Led[]): 'xy' | 'xz' | undefined {
  const [, y, z] = boxOf(leds).size;
  if (z === 0 || isThin(z, y)) return 'xy';
  return isThin(y, z) ? 'xz' : undefined;
}

/**
 * Whether the LEDs look like a tree standing along z: either they are in GIFT coordinates (x and y within ±1, z from
 * 0), or z is their longest extent.
 */
export function isTree(leds: readonly Led[]): boolean {
  const { low, high, size } = boxOf(leds);
  const reach = Math.max(-low[0], -low[1], high[0], high[1]);
  const centred = low[0] < 0 && low[1] < 0 && Math.abs(reach - 1) < FLAT;
  return (centred && Math.abs(low[2]) < FLAT) || size[2] > (1 + FLAT) * Math.max(size[0], size[1]);
}
