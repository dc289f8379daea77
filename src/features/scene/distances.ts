// A scene's solids as two tables of floats, from which shaders/solids.glsl works out the distance to them.
import { vec3, type ReadonlyVec3 } from 'gl-matrix';
import { FloatsFeed } from '../../core/node/floats-feed';
import type { Matrix } from '../../core/node/scene';
import type { Vector } from '../../core/node/values';
import type { Mesh, Solid } from './description';
import { GRID_SIDE, distanceGrid } from './distance-grid';
import {
  IDENTITY,
  column,
  composeMatrix,
  inverse,
  lerp,
  multiply,
  nearlyEqual,
  poseOf,
  transformPoint,
} from './matrices';
import { boundsOf, heightAt } from './rays';
import type { PlacedSolid } from './world';

export const MOST_SOLIDS = 256;
export const MOST_GRIDS = 16;
const TEXELS_PER_SOLID = 5;
const TEXELS_PER_GRID = GRID_SIDE ** 3;
const GRIDS_WIDTH = 256;
const GROUND_SIDE = 128;
/** Nothing is thinner than twice this, so that a plane has an inside. */
const MIN_HALF = 0.005;
/** A mesh that changes, as a morph does, is sampled again at most once in this many updates. */
const RESAMPLE_AFTER = 30;
const KINDS = { box: 0, ellipsoid: 1, cylinder: 2, mesh: 3, ground: 4 };

/** A solid in its own frame, which is turned and moved but not scaled. */
interface Outline {
  kind: number;
  halves: Vector;
  centre?: Vector;
}

interface Grid {
  key: string;
  /** The mesh or the heights that were sampled. */
  sampled: unknown;
  stretch: Matrix;
  outline: Outline;
  sampledAt: number;
  usedAt: number;
}

export class SolidTables {
  readonly solids = new FloatsFeed(TEXELS_PER_SOLID, MOST_SOLIDS);
  readonly grids = new FloatsFeed(GRIDS_WIDTH, 1);
  count = 0;
  /** How many solids were left out, and how many meshes count as boxes, for want of room. */
  leftOut = 0;
  boxed = 0;
  /** Some mesh is still shown as it was, so `update` has more to do. */
  isBehind = false;
  readonly #grids: Grid[] = [];
  #updates = 0;

  update(all: readonly PlacedSolid[]): void {
    const solids = all.filter(({ instances, avatar, matrix }) => !instances && !avatar && inverse(matrix));
    this.#updates++;
    this.count = Math.min(solids.length, MOST_SOLIDS);
    this.leftOut = solids.length - this.count;
    this.boxed = 0;
    this.isBehind = false;
    const table = this.solids.write();
    for (const [index, { part, matrix }] of solids.slice(0, MOST_SOLIDS).entries()) {
      const { position, rotation } = poseOf(matrix);
      const pose = composeMatrix(position, rotation);
      const { kind, halves, centre } = this.#outlineOf(part, multiply(inverse(pose) ?? IDENTITY, matrix));
      const middle = centre ? transformPoint(pose, centre) : position;
      const toLocal = inverse(composeMatrix(middle, rotation)) ?? IDENTITY;
      const rows = [0, 1, 2].flatMap((row) => [0, 4, 8, 12].map((at) => toLocal[at + row] as number));
      // Ground is solid to any depth, so no ball holds it.
      const radius = part.relief ? 1e9 : vec3.length(halves);
      table.set([...middle, radius, ...rows, ...halves, kind], 4 * TEXELS_PER_SOLID * index);
    }
  }

  #outlineOf(solid: Solid, stretch: Matrix): Outline {
    const sides = [0, 1, 2].map((axis) => vec3.length(column(stretch, axis)));
    const [x, y, z] = sides.map((side) => Math.max(side / 2, MIN_HALF)) as unknown as Vector;
    const isSheared = [1, 2, 4, 6, 8, 9].some((at) => Math.abs(stretch[at] as number) > 1e-3 * (x + y + z));
    const name = isSheared ? undefined : solid.shape?.name;
    if (name === 'box') return { kind: KINDS.box, halves: [x, y, z] };
    if (name === 'plane') return { kind: KINDS.box, halves: [x, y, MIN_HALF] };
    if (name === 'sphere') return { kind: KINDS.ellipsoid, halves: [x, y, z] };
    if (name === 'cylinder' && Math.abs(x - z) < 1e-6) return { kind: KINDS.cylinder, halves: [x, y, z] };
    const outline = this.#gridFor(solid, stretch)?.outline;
    if (solid.relief && outline) return { kind: outline.kind, halves: [x, 2 * y, z] };
    this.boxed += Number(!outline);
    return outline ?? { kind: KINDS.box, ...boxAround(solid.mesh, stretch) };
  }

  /** Copies of one size share a grid. */
  #gridFor(solid: Solid, stretch: Matrix): Grid | undefined {
    const now = this.#updates;
    const sampled = solid.relief?.heights ?? solid.mesh;
    const isCurrent = (grid: Grid): boolean =>
      grid.sampled === sampled && (solid.relief !== undefined || nearlyEqual(grid.stretch, stretch, 1e-5));
    const isFree = ({ usedAt }: Grid): boolean => usedAt < now;
    const current = this.#grids.find(isCurrent);
    if (current) return Object.assign(current, { usedAt: now });
    const outdated = this.#grids.find((grid) => grid.key === solid.key && isFree(grid));
    if (outdated && !solid.relief && now - outdated.sampledAt < RESAMPLE_AFTER) {
      this.isBehind = true;
      return Object.assign(outdated, { usedAt: now });
    }
    const slot = outdated
      ? this.#grids.indexOf(outdated)
      : this.#grids.length < MOST_GRIDS
        ? this.#grids.length
        : this.#grids.findIndex(({ usedAt }) => usedAt < now - 1);
    // A grid that has just gone out of use is free in the next update.
    if (slot < 0) return void (this.isBehind ||= this.#grids.some(isFree));
    const outline = solid.relief ? this.#sampleGround(slot, solid.relief) : this.#sampleMesh(slot, solid.mesh, stretch);
    return (this.#grids[slot] = { key: solid.key, sampled, stretch, outline, sampledAt: now, usedAt: now });
  }

  #sampleGround(slot: number, relief: NonNullable<Solid['relief']>): Outline {
    const last = GROUND_SIDE - 1;
    const heights = Float32Array.from({ length: GROUND_SIDE ** 2 }, (_, at) =>
      heightAt(relief, (at % GROUND_SIDE) / last - 0.5, 0.5 - Math.floor(at / GROUND_SIDE) / last),
    );
    this.#store(slot, heights, GROUND_SIDE);
    return { kind: KINDS.ground + 2 * slot, halves: [0, 0, 0] };
  }

  #sampleMesh(slot: number, mesh: Mesh, stretch: Matrix): Outline {
    const { centre, halves: tight } = boxAround(mesh, stretch);
    // Cells are cubes, unless the mesh is so flat that it would fill only a few.
    const longest = Math.max(...tight);
    const halves = tight.map((half) => 1.2 * Math.max(half, 0.6 * longest)) as unknown as Vector;
    const corner = (index: number): ReadonlyVec3 =>
      vec3.subtract([], transformPoint(stretch, mesh.positions.subarray(3 * index, 3 * index + 3)), centre);
    function* triangles(): Generator<ReadonlyVec3[]> {
      for (let at = 0; at < mesh.indices.length; at += 3) yield Array.from(mesh.indices.subarray(at, at + 3), corner);
    }
    this.#store(slot, distanceGrid(triangles(), halves), GRID_SIDE);
    return { kind: KINDS.mesh + 2 * slot, halves, centre };
  }

  /** Each texel gets a value, the next in its row, and the two above those. */
  #store(slot: number, values: Float32Array, side: number): void {
    const rows = (Math.max(slot + 1, this.#grids.length) * TEXELS_PER_GRID) / GRIDS_WIDTH;
    const table = this.grids.write(rows);
    const offsets = [0, 1, side, side + 1];
    for (let at = 0; at < 4 * values.length; at++)
      table[4 * slot * TEXELS_PER_GRID + at] = values[(at >> 2) + (offsets[at & 3] as number)] ?? 0;
  }
}

function boxAround(mesh: Mesh, stretch: Matrix): { centre: Vector; halves: Vector } {
  const [low, high] = boundsOf(mesh);
  const halves = [0, 1, 2].map((row) =>
    low.reduce(
      (sum, from, axis) => sum + Math.abs((stretch[4 * axis + row] as number) * ((high[axis] as number) - from)) / 2,
      0,
    ),
  );
  return {
    centre: transformPoint(stretch, lerp(low, high, 0.5)),
    halves: halves.map((half) => Math.max(half, MIN_HALF)) as unknown as Vector,
  };
}
