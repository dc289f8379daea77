// Transforms and vectors, in doubles.
import { mat4, quat, vec3, type ReadonlyMat4, type ReadonlyQuat, type ReadonlyVec3 } from 'gl-matrix';
import type { Matrix } from '../../core/node/scene';
import { eased, type Vector } from '../../core/node/values';

export const RADIANS = Math.PI / 180;
export const IDENTITY: Matrix = mat4.identity([]);

/** A matrix to write into. It is far quicker to fill than an empty array, which would grow and change its kind. */
function blank(): mat4 {
  return [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
}

export function composeMatrix(position: ReadonlyVec3, rotation: ReadonlyQuat, scale: ReadonlyVec3 = [1, 1, 1]): Matrix {
  return mat4.fromRotationTranslationScale(blank(), rotation, position, scale);
}

/** Scales, then rotates by degrees about x, y and z in that order, then translates. */
export function transformMatrix(position: Vector, rotate: Vector, scale?: ReadonlyVec3): Matrix {
  return composeMatrix(position, quat.fromEuler([], ...rotate, 'zyx'), scale);
}

/** A transform at `from` whose -z points at `to`, without roll. */
export function lookAt(from: Vector, to: Vector): Matrix {
  const horizontal = Math.hypot(to[0] - from[0], to[2] - from[2]);
  const heading = Math.atan2(from[0] - to[0], from[2] - to[2]);
  const pitch = Math.atan2(to[1] - from[1], horizontal);
  return transformMatrix(from, [pitch / RADIANS, heading / RADIANS, 0]);
}

export function multiply(outer: Matrix, inner: Matrix | undefined): Matrix {
  if (!inner || outer === IDENTITY) return inner ?? outer;
  return mat4.multiply(blank(), outer as ReadonlyMat4, inner as ReadonlyMat4);
}

/** Returns undefined for a singular matrix. */
export function inverse(matrix: Matrix): Matrix | undefined {
  return mat4.invert([], matrix as ReadonlyMat4) ?? undefined;
}

export function transformPoint(matrix: Matrix, point: ReadonlyVec3): Vector {
  return vec3.transformMat4([0, 0, 0], point, matrix as ReadonlyMat4) as unknown as Vector;
}

/** Columns 0, 1 and 2 are the axes, and 3 is the position. */
export function column(matrix: Matrix, index: number): Vector {
  return [matrix[4 * index] as number, matrix[4 * index + 1] as number, matrix[4 * index + 2] as number];
}

export function lerp(from: Vector, to: Vector, share: number): Vector {
  return vec3.lerp([0, 0, 0], from, to, share) as unknown as Vector;
}

export function addScaled(from: Vector, step: Vector, factor = 1): Vector {
  return [from[0] + factor * step[0], from[1] + factor * step[1], from[2] + factor * step[2]];
}

export function nearlyEqual(a: Matrix, b: Matrix, tolerance = 1e-9): boolean {
  for (let at = 0; at < 16; at++) if (!(Math.abs((a[at] as number) - (b[at] as number)) <= tolerance)) return false;
  return true;
}

/** A matrix's position and rotation, without its scale or mirroring. */
export function poseOf(matrix: Matrix): { position: Vector; rotation: quat } {
  const z = vec3.normalize([], column(matrix, 2));
  const x = vec3.normalize([], vec3.cross([], column(matrix, 1), z));
  const rotation = quat.fromMat3([], [...x, ...vec3.cross([], z, x), ...z]);
  return { position: column(matrix, 3), rotation: quat.normalize(rotation, rotation) };
}

/** How far item `index` of `count` has got, when they start one after another and each takes `span` of the time. */
export function staggered(progress: number, index: number, count: number, span: number): number {
  return count > 1 ? eased((progress - ((1 - span) * index) / (count - 1)) / span) : eased(progress);
}

/** Scales, then rotates by `turns` revolutions about an axis of any length. */
export function axisRotation(axis: Vector, turns: number, scale?: Vector): Matrix {
  const angle = vec3.length(axis) > 0 ? 2 * Math.PI * turns : 0;
  return composeMatrix([0, 0, 0], quat.setAxisAngle([], vec3.normalize([], axis), angle), scale);
}

/** Keeps the position of `matrix`, and moves its rotation `share` of the way to that of `other`. */
export function rotatedTowards(matrix: Matrix, other: Matrix, share: number): Matrix {
  const { position, rotation } = poseOf(matrix);
  return composeMatrix(position, quat.slerp([], rotation, poseOf(other).rotation, share));
}

/** A matrix's position and rotation alone. */
export function unscaled(matrix: Matrix): Matrix {
  const { position, rotation } = poseOf(matrix);
  return composeMatrix(position, rotation);
}

export function transformDirection(matrix: Matrix, direction: Vector): Vector {
  return addScaled(transformPoint(matrix, direction), column(matrix, 3), -1);
}

/** The angle in degrees from -z to where a matrix's own -z points, anticlockwise as seen from above. */
export function headingOf(matrix: Matrix): number {
  const [x, , z] = column(matrix, 2);
  return Math.atan2(x, z) / RADIANS;
}
