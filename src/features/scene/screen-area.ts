// How much of the picture a ball covers.
import type { Scene } from '../../core/node/scene';
import type { Vector } from '../../core/node/values';
import { IDENTITY, RADIANS, inverse, transformPoint } from './matrices';
import { worldOf } from './world';

const STRIPS = 128;

/** In square field units. If `view` holds no camera, the ball is seen from the front, without perspective. */
export function areaOnScreen(view: Scene, centre: Vector, radius: number, aspect: number): number {
  const { camera } = worldOf(view);
  if (!camera) return discOnStage(centre[0], centre[1], radius, aspect);
  const [x, y, z] = transformPoint(inverse(camera.matrix) ?? IDENTITY, centre);
  if (Math.hypot(x, y, z) <= radius) return 4 * aspect;
  if (z >= 0) return 0;
  const scale = 1 / (-z * Math.tan((camera.lens / 2) * RADIANS));
  return discOnStage(x * scale, y * scale, radius * scale, aspect);
}

/** Adds up horizontal strips of the part of a disc that lies on the stage. */
function discOnStage(x: number, y: number, radius: number, aspect: number): number {
  const bottom = Math.max(-1, y - radius);
  const height = (Math.min(1, y + radius) - bottom) / STRIPS;
  let area = 0;
  if (!(height > 0)) return 0;
  for (let strip = 0; strip < STRIPS; strip++) {
    const halfWidth = Math.sqrt(radius ** 2 - (bottom + (strip + 0.5) * height - y) ** 2);
    area += height * Math.max(0, Math.min(aspect, x + halfWidth) - Math.max(-aspect, x - halfWidth));
  }
  return area;
}
