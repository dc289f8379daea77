// Moves each vertex of one scene towards its partner in another.
import { mat3, vec3, type ReadonlyMat4 } from 'gl-matrix';
import type { Scene } from '../../core/node/scene';
import type { Colour } from '../../core/node/values';
import { Refusal } from '../../core/patch/refusal';
import type { Mesh } from './description';
import { group, sceneOf } from './parts';
import { commonMesh, type Shape } from './shapes';
import { worldOf, type PlacedSolid } from './world';

const MAX_VERTICES = 500_000;

const commonMeshes = new WeakMap<Mesh, Mesh>();
const bakedMeshes = new WeakMap<PlacedSolid, { from: Mesh; mesh: Mesh }>();

function onCommonGrid({ part: { mesh, shape } }: PlacedSolid): Mesh {
  const common = commonMeshes.get(mesh) ?? (shape ? commonMesh(shape.name as Shape, shape.thickness) : mesh);
  commonMeshes.set(mesh, common);
  return common;
}

/** The mesh `from`, transformed by the solid's matrix. */
function baked(solid: PlacedSolid, from: Mesh): Mesh {
  const cached = bakedMeshes.get(solid);
  if (cached?.from === from) return cached.mesh;
  const matrix = solid.matrix as ReadonlyMat4;
  const normalMatrix = mat3.normalFromMat4([], matrix) ?? mat3.create();
  const mesh = { ...from, positions: from.positions.slice(), normals: from.normals.slice(), closed: false };
  for (let at = 0; at < mesh.positions.length; at += 3) {
    const position = mesh.positions.subarray(at, at + 3);
    const normal = mesh.normals.subarray(at, at + 3);
    vec3.transformMat4(position, position, matrix);
    vec3.normalize(normal, vec3.transformMat3(normal, normal, normalMatrix));
  }
  bakedMeshes.set(solid, { from, mesh });
  return mesh;
}

/** The solids are paired in order, and keep the materials of the first scene. */
export function morphed(key: string, a: Scene, b: Scene, amount: number): Scene {
  const from = worldOf(a).solids;
  const to = worldOf(b).solids;
  if (from.length === 0 || to.length === 0) return from.length > 0 ? a : b;
  if (from.length !== to.length)
    throw new Refusal(`One side has ${from.length} solids and the other ${to.length}. Each needs a partner.`);
  if ([...from, ...to].some(({ part, instances }) => part.relief ?? instances))
    throw new Refusal('Surfaces and instances cannot be morphed. Mix the fields or the shapes that make them.');
  const mixed = <Numbers extends Float32Array | number[]>(start: Numbers, end: ArrayLike<number>): Numbers =>
    start.map((value, at) => value + amount * ((end[at] as number) - value)) as Numbers;
  let total = 0;
  const solids = from.map((first, index) => {
    const pair = [first, to[index] as PlacedSolid] as const;
    const bothShapes = pair.every(({ part }) => part.shape);
    const [start, end] = pair.map((solid) => (bothShapes ? onCommonGrid(solid) : solid.part.mesh)) as [Mesh, Mesh];
    const startCount = start.positions.length / 3;
    const endCount = end.positions.length / 3;
    if (startCount !== endCount)
      throw new Refusal(
        `One side has ${startCount} vertices and the other ${endCount}. Export both from the same mesh.`,
      );
    if ((total += startCount) > MAX_VERTICES)
      throw new Refusal(`It can morph ${MAX_VERTICES.toLocaleString('en')} vertices, and is given more.`);
    const bakedStart = baked(pair[0], start);
    const bakedEnd = baked(pair[1], end);
    const solid = sceneOf({
      is: 'solid',
      key: `${key} ${index}`,
      native: first.part.native,
      colour: mixed([...first.part.colour], pair[1].part.colour) as unknown as Colour,
      mesh: {
        ...bakedStart,
        positions: mixed(bakedStart.positions, bakedEnd.positions),
        normals: mixed(bakedStart.normals, bakedEnd.normals),
      },
    });
    return first.material ? sceneOf(first.material, [solid]) : solid;
  });
  return group(solids);
}
