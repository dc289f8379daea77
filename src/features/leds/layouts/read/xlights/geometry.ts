// What the shapes of xLights models have in common: their result, and how it is placed in the show's world.
import { quat, vec3 } from 'gl-matrix';
import { clamp, type Vector } from '../../../../../core/node/values';
import type { XlightsModel } from './model';

export interface ModelShape {
  /** In the order of their channels, at the world's scale but along the model's own axes. A gap is undefined. */
  lights: readonly (Vector | undefined)[];
  /** Turns the model about its origin, before it is moved to its place. */
  rotation: quat;
  /** How many strings share the lights equally. */
  strings: number;
}

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** Counts from the other end unless `forwards`. */
export function fromEnd(index: number, count: number, forwards: boolean): number {
  return forwards ? index : count - 1 - index;
}

/** The place of a light on a strand that fills every other place on its way out, and the rest on its way back. */
export function outAndBack(index: number, count: number): number {
  return 2 * index < count ? 2 * index : 2 * (count - index) - 1;
}

/** A point on a circle, at an angle clockwise from its top. */
export function onCircle(radius: number, angle: number): Vector {
  return [radius * Math.sin(angle), radius * Math.cos(angle), 0];
}

export function between(from: Vector, to: Vector, share: number): Vector {
  return vec3.lerp([0, 0, 0], from, to, share) as unknown as Vector;
}

/** Returns a function from a share of the summed lengths to a segment's index plus the share of that segment. */
export function segmentFinder(lengths: readonly number[]): (share: number) => number {
  let total = 0;
  const ends = lengths.map((length) => (total += length));
  return (share) => {
    const distance = share * total;
    let low = 0;
    for (let high = ends.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as number) < distance) low = middle + 1;
      else high = middle;
    }
    return low + 1 - (((ends[low] as number) - distance) / (lengths[low] as number) || 0);
  };
}

/** Returns a function from a share of a path's length to the point there. */
export function pathThrough(corners: readonly Vector[]): (share: number) => Vector {
  const find = segmentFinder(corners.slice(1).map((corner, index) => vec3.distance(corner, corners[index] as Vector)));
  return (share) => {
    const place = find(share);
    const segment = clamp(Math.floor(place), 0, corners.length - 2);
    return between(corners[segment] as Vector, corners[segment + 1] as Vector, place - segment);
  };
}

/** For a model that is placed by a scale and three angles. `stretch` multiplies the scale. */
export function inBox(
  model: XlightsModel,
  strings: number,
  lights: ModelShape['lights'],
  stretch: Vector = [1, 1, 1],
): ModelShape {
  // xLights takes a negative scale for 1, and an angle beyond half a turn for 0.
  const [x = 1, y = 1, z = 1] = model
    .vector('Scale', 1)
    .map((scale, axis) => (scale < 0 ? 1 : scale) * (stretch[axis] as number));
  const [aboutX = 0, aboutY = 0, aboutZ = 0] = model
    .vector('Rotate', 0)
    .map((angle) => (Math.abs(angle) > 180 ? 0 : angle));
  return {
    strings,
    lights: lights.map((light) => light && [light[0] * x, light[1] * y, light[2] * z]),
    rotation: quat.fromEuler([0, 0, 0, 1], aboutX, aboutY, aboutZ, 'zyx'),
  };
}

/** For a model that is stretched between two points, which lie `width` apart along its own x axis. */
export function onLine(model: XlightsModel, strings: number, lights: readonly Vector[], width: number): ModelShape {
  const span: vec3 = model.text('X2') ? [model.number('X2'), model.number('Y2'), model.number('Z2')] : [width, 0, 0];
  const scale = vec3.length(span) / width || 0;
  // A model that is drawn from right to left is turned round, so that it stays upright.
  const side = span[0] < 0 ? -1 : 1;
  const rotation = quat.rotationTo([0, 0, 0, 1], [side, 0, 0], scale > 0 ? vec3.normalize(span, span) : [side, 0, 0]);
  if (side < 0) quat.rotateY(rotation, rotation, Math.PI);
  quat.rotateX(rotation, rotation, radians(model.number('RotateX')));
  return { strings, rotation, lights: lights.map(([x, y, z]) => [x * scale, y * scale, z * scale]) };
}

export function meanOf(points: readonly (Vector | undefined)[]): Vector | undefined {
  const known = points.filter((point) => point !== undefined);
  return known.length > 0 ? known.reduce((mean, point, index) => between(mean, point, 1 / (index + 1))) : undefined;
}
