// Places and turns, as matrices of doubles.
import { mat4, quat, vec3, type ReadonlyMat4, type ReadonlyQuat, type ReadonlyVec3 } from 'gl-matrix';
import type { Matrix } from '../../core/node/scene';
import { eased, type Vector } from '../../core/node/values';

export const RADIANS = Math.PI / 180;
export const IDENTITY: Matrix = mat4.identity([]);

export function posed(move: ReadonlyVec3, turn: ReadonlyQuat, size: ReadonlyVec3 = [1, 1, 1]): Matrix {
  return mat4.fromRotationTranslationScale([], turn, move, size);
}

/** Stretches, turns by degrees about x, then y, then z, and moves. */
export function placing(move: Vector, rotate: Vector, size?: ReadonlyVec3): Matrix {
  return posed(move, quat.fromEuler([], ...rotate, 'zyx'), size);
}

/** Stands at `from` with its -z towards `to`, upright where that means anything. */
export function facing(from: Vector, to: Vector): Matrix {
  const level = Math.hypot(to[0] - from[0], to[2] - from[2]);
  const heading = Math.atan2(from[0] - to[0], from[2] - to[2]);
  const pitch = Math.atan2(to[1] - from[1], level);
  return placing(from, [pitch / RADIANS, heading / RADIANS, 0]);
}

export function times(outer: Matrix, inner: Matrix | undefined): Matrix {
  if (!inner || outer === IDENTITY) return inner ?? outer;
  return mat4.multiply([], outer as ReadonlyMat4, inner as ReadonlyMat4);
}

/** Nothing for a matrix that flattens things. */
export function inverse(matrix: Matrix): Matrix | undefined {
  return mat4.invert([], matrix as ReadonlyMat4) ?? undefined;
}

export function carried(matrix: Matrix, point: ReadonlyVec3): Vector {
  return vec3.transformMat4([0, 0, 0], point, matrix as ReadonlyMat4) as unknown as Vector;
}

/** 0, 1 and 2 are where its axes point, and 3 is where it stands. */
export function column(matrix: Matrix, index: number): Vector {
  return [matrix[4 * index] as number, matrix[4 * index + 1] as number, matrix[4 * index + 2] as number];
}

export function between(from: Vector, to: Vector, share: number): Vector {
  return vec3.lerp([0, 0, 0], from, to, share) as unknown as Vector;
}

export function plus(from: Vector, step: Vector, factor = 1): Vector {
  return [from[0] + factor * step[0], from[1] + factor * step[1], from[2] + factor * step[2]];
}

export function same(a: Matrix, b: Matrix, tolerance = 1e-9): boolean {
  for (let at = 0; at < 16; at++) if (!(Math.abs((a[at] as number) - (b[at] as number)) <= tolerance)) return false;
  return true;
}

/** The place and turn nearest to a matrix, without its stretch or its mirroring. */
export function poseOf(matrix: Matrix): { move: Vector; turn: quat } {
  const z = vec3.normalize([], column(matrix, 2));
  const x = vec3.normalize([], vec3.cross([], column(matrix, 1), z));
  const turn = quat.fromMat3([], [...x, ...vec3.cross([], z, x), ...z]);
  return { move: column(matrix, 3), turn: quat.normalize(turn, turn) };
}

/** How far the `index`th of `count` has got, when they set off one after another and each takes `span` of the time. */
export function inTurn(progress: number, index: number, count: number, span: number): number {
  return count > 1 ? eased((progress - ((1 - span) * index) / (count - 1)) / span) : eased(progress);
}

/** Stretches, and then makes whole turns about an axis of any length. */
export function spinning(axis: Vector, turns: number, size?: Vector): Matrix {
  const angle = vec3.length(axis) > 0 ? 2 * Math.PI * turns : 0;
  return posed([0, 0, 0], quat.setAxisAngle([], vec3.normalize([], axis), angle), size);
}

/** Stays where it is, and turns a share of the way to how another is turned. */
export function turnedTo(matrix: Matrix, other: Matrix, share: number): Matrix {
  const { move, turn } = poseOf(matrix);
  return posed(move, quat.slerp([], turn, poseOf(other).turn, share));
}
