// Draws the copies of one body, such as the blocks of a tower, in a single call. Other solids are left alone: their
// numbers change as things grow, and a change to a batch would compile a program in the middle of a show.
import { vec3 } from 'gl-matrix';
import { Color, InstancedMesh } from 'three';
import { append } from '../../../core/collections';
import type { Matrix } from '../../../core/node/scene';
import type { Colour } from '../../../core/node/values';
import type { Material, Solid } from '../description';
import { column } from '../matrices';
import type { PlacedSolid } from '../world';
import { toLinear } from './material';

/** Fewer copies than this are not worth a program of their own. */
const MIN_COPIES = 16;
const WHITE: Colour = [1, 1, 1, 1];
const SCRATCH_COLOUR = new Color();

export function batchesOf(solids: readonly PlacedSolid[]): { singles: PlacedSolid[]; batches: PlacedSolid[][] } {
  const copies = new Map<Solid, Map<Material | undefined, PlacedSolid[]>>();
  for (const solid of solids) {
    if (!canBeBatched(solid)) continue;
    const byMaterial = copies.get(solid.part) ?? new Map();
    copies.set(solid.part, byMaterial);
    append(byMaterial, solid.material, solid);
  }
  const batches = [...copies.values()].flatMap((lists) =>
    [...lists.values()].filter(({ length }) => length >= MIN_COPIES),
  );
  const batched = new Set(batches.flat());
  return { singles: solids.filter((solid) => !batched.has(solid)), batches };
}

/** Copies in a batch are not sorted, and can differ only in their matrix and colour. */
function canBeBatched({ isInBody, part, material, tint, clips, instances, avatar, matrix }: PlacedSolid): boolean {
  if (!isInBody || instances || avatar || part.relief || clips.length > 0) return false;
  const isOpaque = material ? material.blend === 'solid' : !part.native;
  return isOpaque && (tint?.[3] ?? 1) === 1 && keepsRightAngles(matrix);
}

/** three lights an instance wrongly if its matrix shears or mirrors it. */
function keepsRightAngles(matrix: Matrix): boolean {
  const x = column(matrix, 0);
  const y = column(matrix, 1);
  const z = column(matrix, 2);
  const volume = vec3.dot(vec3.cross([0, 0, 0], x, y), z);
  return volume > 0.99999 * vec3.length(x) * vec3.length(y) * vec3.length(z);
}

export class Batch {
  readonly mesh: InstancedMesh;
  readonly #tints: (Colour | undefined)[] = [];

  constructor(readonly capacity: number) {
    this.mesh = new InstancedMesh(undefined, undefined, capacity);
  }

  update(copies: readonly PlacedSolid[]): void {
    const { mesh } = this;
    mesh.count = copies.length;
    for (const [index, { matrix, tint = WHITE }] of copies.entries()) {
      mesh.instanceMatrix.array.set(matrix as number[], 16 * index);
      if (tint.every((channel, at) => channel === this.#tints[index]?.[at])) continue;
      this.#tints[index] = tint;
      mesh.setColorAt(index, toLinear(tint, SCRATCH_COLOUR));
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
    mesh.instanceMatrix.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.dispose();
  }
}
