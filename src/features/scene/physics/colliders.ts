// The shapes by which solids collide.
import {
  ColliderDesc,
  HeightFieldFlags,
  TriMeshFlags,
  type Rotation,
  type Vector as Xyz,
} from '@dimforge/rapier3d-compat';
import { vec3, type ReadonlyQuat } from 'gl-matrix';
import type { Matrix } from '../../../core/node/scene';
import type { Vector } from '../../../core/node/values';
import type { Solid } from '../description';
import { transformPoint, column, poseOf, composeMatrix, nearlyEqual } from '../matrices';

/** Nothing is thinner than this, so that a plane has a mass and holds things up. */
const MIN_THICKNESS = 0.004;
/** The hull of a larger mesh is made from a sample of its vertices. */
const HULL_POINTS = 2000;
const MAX_COORDINATE = 1e6;

export const xyz = ([x = 0, y = 0, z = 0]: Iterable<number>): Xyz => ({ x, y, z });
export const xyzw = ([x = 0, y = 0, z = 0, w = 1]: ReadonlyQuat): Rotation => ({ x, y, z, w });
export const vectorOf = ({ x, y, z }: Xyz): Vector => [x, y, z];

/** Whether the matrix is small enough that the solver's floats will not overflow. */
export function isInRange(matrix: Matrix): boolean {
  return [...matrix].every((value) => Math.abs(value) < MAX_COORDINATE);
}

/** `matrix` places the solid within its body. A free body gets a convex shape, and a fixed solid keeps its hollows. */
export function colliderOf(solid: Solid, matrix: Matrix, free: boolean): ColliderDesc | undefined {
  const { mesh, shape, relief } = solid;
  const [x, y, z] = [0, 1, 2].map((axis) => vec3.length(column(matrix, axis))) as unknown as Vector;
  if (!isInRange(matrix) || Math.max(x, y, z) < MIN_THICKNESS) return undefined;
  const { position, rotation } = poseOf(matrix);
  const placed = (collider: ColliderDesc): ColliderDesc =>
    collider.setTranslation(...position).setRotation(xyzw(rotation));
  const half = (side: number): number => Math.max(side, MIN_THICKNESS) / 2;
  const unsheared = [x, -x].some((width) =>
    nearlyEqual(matrix, composeMatrix(position, rotation, [width, y, z]), 1e-4 * (x + y + z)),
  );
  const round = Math.abs(x - z) < 1e-6;
  if (relief) return free ? undefined : placed(heightfieldOf(relief, [x, y, z]));
  if (shape?.name === 'plane') return placed(ColliderDesc.cuboid(half(x), half(y), half(0)));
  if (unsheared && shape?.name === 'box') return placed(ColliderDesc.cuboid(half(x), half(y), half(z)));
  if (unsheared && round && shape?.name === 'cylinder') return placed(ColliderDesc.cylinder(half(y), half(x)));
  if (unsheared && round && shape?.name === 'cone') return placed(ColliderDesc.cone(half(y), half(x)));
  if (unsheared && round && shape?.name === 'sphere' && Math.abs(x - y) < 1e-6)
    return placed(ColliderDesc.ball(half(x)));

  const count = mesh.positions.length / 3;
  const points: number[] = [];
  for (let index = 0; index < count; index += free ? Math.ceil(count / HULL_POINTS) : 1) {
    const point = transformPoint(matrix, mesh.positions.subarray(3 * index, 3 * index + 3));
    points.push(...point);
    // A flat mesh has no convex hull, so each point gets a slightly offset twin.
    if (free) points.push(...point.map((value, axis) => value + MIN_THICKNESS * Math.sin(7 * index + 2 * axis) * 0.25));
  }
  if (!points.every((value) => Math.abs(value) < MAX_COORDINATE)) return undefined;
  if (free) return ColliderDesc.convexHull(Float32Array.from(points)) ?? undefined;
  return ColliderDesc.trimesh(Float32Array.from(points), mesh.indices, TriMeshFlags.DELETE_DEGENERATE_TRIANGLES);
}

/** Rapier wants the heights column by column, from the back. */
function heightfieldOf({ side, heights }: NonNullable<Solid['relief']>, size: Vector): ColliderDesc {
  const reordered = heights.map((_, at) => heights[(side - 1 - (at % side)) * side + Math.floor(at / side)] as number);
  const scale = xyz(size.map((length) => Math.max(length, MIN_THICKNESS)));
  // Without this flag, rolling bodies are knocked aside by the seams between cells.
  return ColliderDesc.heightfield(side - 1, side - 1, reordered, scale, HeightFieldFlags.FIX_INTERNAL_EDGES);
}
