// A camera's picture without its lens's bulge. An **ideal** point is 0 at the middle, and 1 away at a corner.
import type { Size } from '../../../core/node/definition';
import type { Pair } from '../../../core/patch/schema';

export interface Lens {
  size: Size;
  /** The one term of the division model. It is negative for a barrel. */
  distortion: number;
}

/** `at` runs from 0 to 1 across the picture. */
export function toIdeal({ size, distortion }: Lens, at: Pair): Pair {
  const [x = 0, y = 0] = at.map((share, axis) => ((2 * share - 1) * (size[axis] as number)) / Math.hypot(...size));
  const scale = 1 + distortion * (x * x + y * y);
  return [x / scale, y / scale];
}

export function fromIdeal({ size, distortion }: Lens, [x, y]: Pair): Pair {
  const scale = Math.hypot(...size) / (1 + Math.sqrt(Math.max(0, 1 - 4 * distortion * (x * x + y * y))));
  return [0.5 + (x * scale) / size[0], 0.5 + (y * scale) / size[1]];
}
