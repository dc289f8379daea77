// Where a straight line meets the solids of a scene.
import { vec3 } from 'gl-matrix';
import { clamp, type Vector } from '../../core/node/values';
import type { Mesh, Solid } from './description';
import { lerp, transformPoint, inverse } from './matrices';
import type { PlacedSolid } from './world';

const MARCH_STEPS = 24;
const BISECTIONS = 30;

type Bounds = readonly [low: Vector, high: Vector];

const boundsCache = new WeakMap<Float32Array, Bounds>();

export function boundsOf({ positions }: Mesh): Bounds {
  const cached = boundsCache.get(positions);
  if (cached) return cached;
  const low = Array<number>(3).fill(Infinity);
  const high = Array<number>(3).fill(-Infinity);
  for (const [at, value] of positions.entries()) {
    low[at % 3] = Math.min(low[at % 3] as number, value);
    high[at % 3] = Math.max(high[at % 3] as number, value);
  }
  return boundsCache.set(positions, [low, high] as never).get(positions) as Bounds;
}

/** The fraction of the way from `from` to `to` at which the first solid is hit. Instances and avatars are ignored. */
export function firstHit(solids: readonly PlacedSolid[], from: Vector, to: Vector): number | undefined {
  let first = Infinity;
  for (const { part, matrix, instances, avatar } of solids) {
    const toLocal = instances || avatar ? undefined : inverse(matrix);
    if (!toLocal) continue;
    const a = transformPoint(toLocal, from);
    const b = transformPoint(toLocal, to);
    first = Math.min(first, part.relief ? hitRelief(part.relief, a, b) : hitMesh(part.mesh, a, b));
  }
  return first <= 1 ? first : undefined;
}

/** Interpolates over the same triangles that are drawn. */
export function heightAt({ side, heights }: NonNullable<Solid['relief']>, x: number, z: number): number {
  const [u, v] = [x + 0.5, 0.5 - z].map((share) => clamp(share, 0, 1) * (side - 1)) as [number, number];
  const left = Math.min(side - 2, Math.floor(u));
  const front = Math.min(side - 2, Math.floor(v));
  const at = (right: number, back: number): number => heights[(front + back) * side + left + right] as number;
  const s = u - left;
  const t = v - front;
  const corner = s > t ? at(1, 0) : at(0, 1);
  return at(0, 0) + Math.max(s, t) * (corner - at(0, 0)) + Math.min(s, t) * (at(1, 1) - corner);
}

function hitRelief(relief: NonNullable<Solid['relief']>, from: Vector, to: Vector): number {
  const isAbove = (share: number): boolean => {
    const [x, y, z] = lerp(from, to, share);
    return y > heightAt(relief, x, z);
  };
  const startsAbove = isAbove(0);
  for (let step = 1; step <= MARCH_STEPS; step++) {
    let near = (step - 1) / MARCH_STEPS;
    let far = step / MARCH_STEPS;
    if (isAbove(far) === startsAbove) continue;
    for (let bisection = 0; bisection < BISECTIONS; bisection++) {
      const middle = (near + far) / 2;
      if (isAbove(middle) === startsAbove) near = middle;
      else far = middle;
    }
    const [x, , z] = lerp(from, to, far);
    return Math.max(Math.abs(x), Math.abs(z)) <= 0.5 ? far : Infinity;
  }
  return Infinity;
}

function misses([low, high]: Bounds, from: Vector, to: Vector): boolean {
  return from.some((start, axis) => {
    const end = to[axis] as number;
    return Math.max(start, end) < (low[axis] as number) || Math.min(start, end) > (high[axis] as number);
  });
}

/** The Möller-Trumbore test, written out in scalars for speed, since a model has many triangles. */
function hitMesh(mesh: Mesh, from: Vector, to: Vector): number {
  if (misses(boundsOf(mesh), from, to)) return Infinity;
  const { positions, indices } = mesh;
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const dz = to[2] - from[2];
  const at = (corner: number, axis: number): number => positions[3 * (indices[corner] as number) + axis] as number;
  let first = Infinity;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const x = at(corner, 0);
    const y = at(corner, 1);
    const z = at(corner, 2);
    const ax = at(corner + 1, 0) - x;
    const ay = at(corner + 1, 1) - y;
    const az = at(corner + 1, 2) - z;
    const bx = at(corner + 2, 0) - x;
    const by = at(corner + 2, 1) - y;
    const bz = at(corner + 2, 2) - z;
    const px = dy * bz - dz * by;
    const py = dz * bx - dx * bz;
    const pz = dx * by - dy * bx;
    const ox = from[0] - x;
    const oy = from[1] - y;
    const oz = from[2] - z;
    const determinant = ax * px + ay * py + az * pz;
    const u = (ox * px + oy * py + oz * pz) / determinant;
    if (!(u >= 0 && u <= 1)) continue;
    const qx = oy * az - oz * ay;
    const qy = oz * ax - ox * az;
    const qz = ox * ay - oy * ax;
    const v = (dx * qx + dy * qy + dz * qz) / determinant;
    const share = (bx * qx + by * qy + bz * qz) / determinant;
    if (v >= 0 && u + v <= 1 && share > 0) first = Math.min(first, share);
  }
  return first;
}

/** The box around some solids, if there are any. Instances count as filling the stage's cube. */
export function boundsAround(solids: readonly PlacedSolid[]): Bounds | undefined {
  const low = vec3.fromValues(Infinity, Infinity, Infinity);
  const high = vec3.fromValues(-Infinity, -Infinity, -Infinity);
  for (const { part, matrix, instances } of solids) {
    const box: Bounds = instances ? [[-1, -1, -1], [1, 1, 1]] : boundsOf(part.mesh); // prettier-ignore
    for (let corner = 0; corner < 8; corner++) {
      const local = [0, 1, 2].map((axis) => box[(corner >> axis) & 1]?.[axis] as number);
      const point = transformPoint(instances?.matrix ?? matrix, local);
      vec3.min(low, low, point);
      vec3.max(high, high, point);
    }
  }
  return [...low, ...high].every(Number.isFinite) ? ([[...low], [...high]] as never) : undefined;
}
