// Finds the small bright spots of a picture, whatever light lies under them.
import type { Size } from '../../../core/node/definition';

/** How far a spot must stand above its surroundings, of 255. */
export const FAINTEST = 6;

const ROUNDNESS = 0.15;

export interface BrightSpot {
  x: number;
  y: number;
  strength: number;
}

/** The mean over a square round each pixel. */
function boxBlurred(picture: ArrayLike<number>, [width, height]: Size, radius: number): Float32Array {
  const side = 2 * radius + 1;
  const blurred = new Float32Array(width * height);
  const columns = new Float32Array(width);
  const addRow = (row: number, sign: number): void => {
    const start = width * Math.min(height - 1, Math.max(0, row));
    for (let x = 0; x < width; x++) columns[x] = (columns[x] as number) + sign * (picture[start + x] as number);
  };
  const column = (x: number): number => columns[x < 0 ? 0 : x < width ? x : width - 1] as number;
  for (let row = -radius; row < radius; row++) addRow(row, 1);
  for (let y = 0; y < height; y++) {
    addRow(y + radius, 1);
    let sum = 0;
    for (let x = -radius; x < radius; x++) sum += column(x);
    for (let x = 0; x < width; x++) {
      sum += column(x + radius);
      blurred[y * width + x] = sum / (side * side);
      sum -= column(x - radius);
    }
    addRow(y - radius, -1);
  }
  return blurred;
}

/** What is left of a picture without its room light and glow. */
export function detailOf(grey: Uint8Array, size: Size): Int16Array {
  const surroundings = boxBlurred(grey, size, Math.round(Math.max(...size) / 100));
  const detail = new Int16Array(grey.length);
  for (let at = 0; at < grey.length; at++) detail[at] = (grey[at] as number) - (surroundings[at] as number);
  return detail;
}

/** The strongest come first. Each place is to a fraction of a pixel. */
export function spotsOf(detail: Int16Array, size: Size): BrightSpot[] {
  const [width, height] = size;
  // Blurred twice, so that a spot whose middle is burnt out still has one peak.
  const smooth = boxBlurred(boxBlurred(detail, size, 1), size, 1);
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  const spots: BrightSpot[] = [];
  for (let at = width + 1; at < width * (height - 1) - 1; at++) {
    const strength = smooth[at] as number;
    if (strength < FAINTEST || around.some((step) => (smooth[at + step] as number) > strength)) continue;
    // Along an edge there are peaks too, but they fall off in one direction only.
    const falls = [1, width - 1, width, width + 1].map(
      (step) => 2 * strength - (smooth[at - step] as number) - (smooth[at + step] as number),
    );
    if (Math.min(...falls) < ROUNDNESS * Math.max(...falls)) continue;
    const offset = (step: number): number => {
      const before = smooth[at - step] as number;
      const after = smooth[at + step] as number;
      return (after - before) / (2 * (2 * strength - before - after)) || 0;
    };
    spots.push({ x: (at % width) + offset(1), y: Math.floor(at / width) + offset(width), strength });
  }
  return spots.toSorted((a, b) => b.strength - a.strength);
}
