// Opens a scene out into lists of the things in it, each where it finally stands.
import { vec4 } from 'gl-matrix';
import type { Matrix, Part, Scene } from '../../core/node/scene';
import type { Colour, Vector } from '../../core/node/values';
import type { SceneCamera, InstancedCopies, Light, Material, Sky, Solid, Teleport } from './description';
import { IDENTITY, column, times } from './matrices';

export interface Placed<P> {
  part: P;
  matrix: Matrix;
}

export interface PlacedSolid extends Placed<Solid> {
  /** The nearest that encloses it. */
  material?: Material;
  /** Multiplies its colour. Solids that are tinted together have the identical one. */
  tint?: Colour;
  clips: readonly Placed<Extract<Part, { is: 'clip' }>>[];
  /** It stands at each of some points. `matrix` is then its place at a point, and this is the points' own. */
  instances?: Placed<InstancedCopies>;
}

interface Portal {
  key: string;
  mask: readonly PlacedSolid[];
  beyond: World;
}

export interface World {
  solids: PlacedSolid[];
  lights: Placed<Light>[];
  portals: Portal[];
  /** Cameras and bodies, who can enter a trigger. */
  visitors: { id: number; position: Vector }[];
  teleports: Teleport[];
  camera?: SceneCamera;
  sky?: Sky;
}

type Context = Omit<PlacedSolid, 'part'>;

const opened = new WeakMap<Scene, World>();

export function worldOf(scene: Scene): World {
  const world = opened.get(scene) ?? open(scene, { matrix: IDENTITY, clips: [] });
  opened.set(scene, world);
  return world;
}

function open(root: Scene, start: Context): World {
  const world: World = { solids: [], lights: [], portals: [], visitors: [], teleports: [] };
  const visit = ({ part, children }: Scene, around: Context): void => {
    const { matrix } = around;
    let inside = around;
    switch (part.is) {
      case 'solid':
        return void world.solids.push({ ...around, part, matrix: times(matrix, part.matrix) });
      case 'light':
        return void world.lights.push({ part, matrix });
      case 'sky':
        return void (world.sky ??= part);
      case 'teleport':
        return void world.teleports.push(part);
      case 'camera': {
        const camera = { ...part, matrix: times(matrix, part.matrix) };
        world.camera ??= camera;
        return void world.visitors.push({ id: part.id, position: column(camera.matrix, 3) });
      }
      case 'portal': {
        const [mask, beyond] = children as [Scene, Scene];
        const twins = world.portals.filter(({ key }) => key.startsWith(`${part.key} `)).length;
        const other = open(beyond, { matrix, clips: [] });
        return void world.portals.push({ key: `${part.key} ${twins}`, mask: open(mask, around).solids, beyond: other });
      }
      case 'group':
        if (part.matrix) inside = { ...around, matrix: times(matrix, part.matrix) };
        if (part.tint) inside = { ...inside, tint: vec4.multiply([], part.tint, around.tint ?? [1, 1, 1, 1]) as never };
        break;
      case 'material':
        inside = { ...around, material: part };
        break;
      case 'clip':
        inside = {
          ...around,
          clips: [...around.clips, { part, matrix: times(around.instances?.matrix ?? IDENTITY, matrix) }],
        };
        break;
      case 'instances':
        inside = { ...around, matrix: IDENTITY, instances: { part, matrix } };
        break;
      case 'body':
        world.visitors.push({ id: part.id + (copies.get(part.key) ?? 0), position: column(matrix, 3) });
        copies.set(part.key, (copies.get(part.key) ?? 0) + 1);
    }
    for (const child of children) visit(child, inside);
  };
  const copies = new Map<string, number>();
  visit(root, start);
  return world;
}

/** The world of someone who has gone through these portals. The last of them leads back, under the same key. */
export function worldWithin(outer: World, within: readonly string[]): { world: World; within: readonly string[] } {
  let world = outer;
  for (const [depth, key] of within.entries()) {
    const portal = world.portals.find((candidate) => candidate.key === key);
    if (!portal) return { world, within: within.slice(0, depth) };
    world = { ...portal.beyond, portals: [{ key, mask: portal.mask, beyond: world }, ...portal.beyond.portals] };
  }
  return { world, within };
}
