// The guided filter of He, Sun and Tang. In each small window it fits the mask as a linear function of the colour. Applied
// to the full picture, that function puts the mask's edge on the picture's own.
import { mat3, vec3 } from 'gl-matrix';
import type { MaskWeights } from '../detection';

/** Pictures of one size, with one float a pixel. */
export interface Planes {
  planes: Float32Array[];
  width: number;
  height: number;
}

/** In pixels of the guide. */
const WINDOW_RADIUS = 2;
/** Differences of colour whose square is below this count as noise rather than as an edge. */
const NOISE_VARIANCE = 0.002;

/** The weights have half the guide's width and height, since they vary slowly. */
export function guidedWeights(guide: Planes, mask: Float32Array): MaskWeights {
  const width = guide.width >> 1;
  const height = guide.height >> 1;
  const floats = new Float32Array(4 * width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) floats.set(fit(guide, mask, 2 * x, 2 * y), 4 * (y * width + x));
  return { floats, width, height };
}

/** Returns the least-squares weights of red, green, blue and 1, round the 2 × 2 pixels whose lower left is given. */
function fit({ planes, width, height }: Planes, mask: Float32Array, x: number, y: number): number[] {
  const left = Math.max(0, x - WINDOW_RADIUS);
  const right = Math.min(width, x + 2 + WINDOW_RADIUS);
  const bottom = Math.max(0, y - WINDOW_RADIUS);
  const top = Math.min(height, y + 2 + WINDOW_RADIUS);
  const meanOf = (a: Float32Array, b?: Float32Array): number => {
    let sum = 0;
    for (let row = bottom; row < top; row++)
      for (let at = row * width + left; at < row * width + right; at++)
        sum += (a[at] as number) * (b ? (b[at] as number) : 1);
    return sum / ((right - left) * (top - bottom));
  };
  const cover = meanOf(mask);
  // Most windows lie wholly inside or outside.
  if (cover < 0.01 || cover > 0.99) return [0, 0, 0, cover];

  const mean = planes.map((plane) => meanOf(plane)) as [number, number, number];
  const covariance = planes.flatMap((a, row) =>
    planes.map(
      (b, column) =>
        meanOf(a, b) - (mean[row] as number) * (mean[column] as number) + (row === column ? NOISE_VARIANCE : 0),
    ),
  );
  const withMask = planes.map((plane, channel) => meanOf(plane, mask) - (mean[channel] as number) * cover);
  const weights = vec3.transformMat3([0, 0, 0], withMask, mat3.invert(covariance, covariance) ?? covariance);
  return [...weights, cover - vec3.dot(weights, mean)];
}
