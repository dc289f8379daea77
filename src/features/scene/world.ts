// Flattens a scene into lists of the things in it, each with its world matrix.
import { vec4 } from 'gl-matrix';
import type { Matrix, Part, Scene } from '../../core/node/scene';
import type { Colour, Vector } from '../../core/node/values';
import type {
  Avatar,
  Hand,
  SceneCamera,
  InstancedCopies,
  Light,
  Material,
  Sky,
  Solid,
  Teleport,
  Joint,
} from './description';
import { IDENTITY, column, multiply } from './matrices';

export interface Placed<P> {
  part: P;
  matrix: Matrix;
}

export interface PlacedSolid extends Placed<Solid> {
  /** The innermost material that encloses the solid. */
  material?: Material;
  /** Multiplies the solid's colour. Solids that are tinted together share the same object. */
  tint?: Colour;
  clips: readonly Placed<Extract<Part, { is: 'clip' }>>[];
  /**
   * Set if the solid is copied to each of some points. The solid's `matrix` is then relative to a point, and this one
   * places the points in the world.
   */
  instances?: Placed<InstancedCopies>;
  /** Set if the solid is part of an avatar, which nothing bumps into. */
  avatar?: Avatar;
  /** It is part of a body, which physics may move. */
  isInBody?: boolean;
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
  /** Cameras and bodies, which can enter a trigger. */
  visitors: { id: number; position: Vector; isViewer: boolean }[];
  avatars: Placed<Avatar>[];
  hands: Placed<Hand>[];
  joints: Placed<Joint>[];
  teleports: Teleport[];
  camera?: SceneCamera;
  sky?: Sky;
}

type Context = Omit<PlacedSolid, 'part'>;

const worldCache = new WeakMap<Scene, World>();

export function worldOf(scene: Scene): World {
  const world = worldCache.get(scene) ?? flattenWithAvatars(scene);
  worldCache.set(scene, world);
  return world;
}

/** Avatars by key, each with what it looks like. */
type Avatars = Map<string, Placed<Avatar> & { solids: PlacedSolid[] }>;

/** Puts each avatar into the world that its person is in, wherever in the scene it was grouped. */
function flattenWithAvatars(scene: Scene): World {
  const avatars: Avatars = new Map();
  const outer = flatten(scene, { matrix: IDENTITY, clips: [] }, avatars);
  for (const { part, matrix, solids } of avatars.values()) {
    let world: World | undefined = outer;
    for (const key of part.within) world = world?.portals.find((portal) => portal.key === key)?.beyond;
    world?.solids.push(...solids);
    world?.avatars.push({ part, matrix });
  }
  return outer;
}

function flatten(root: Scene, start: Context, avatars: Avatars): World {
  const world: World = {
    solids: [],
    lights: [],
    portals: [],
    visitors: [],
    teleports: [],
    avatars: [],
    hands: [],
    joints: [],
  };
  const visit = ({ part, children }: Scene, outerContext: Context): void => {
    const { matrix } = outerContext;
    let innerContext = outerContext;
    switch (part.is) {
      case 'solid':
        return void world.solids.push({ ...outerContext, part, matrix: multiply(matrix, part.matrix) });
      case 'light':
        return void world.lights.push({ part, matrix });
      case 'sky':
        return void (world.sky ??= part);
      case 'teleport':
        return void world.teleports.push(part);
      case 'joint':
        return void world.joints.push({ part, matrix });
      case 'hand':
        return void world.hands.push({ part, matrix });
      case 'avatar': {
        const solids = children.flatMap((child) => flatten(child, { ...outerContext, avatar: part }, new Map()).solids);
        return void avatars.set(part.key, { part, matrix, solids });
      }
      case 'camera': {
        const camera = { ...part, matrix: multiply(matrix, part.matrix) };
        world.camera ??= camera;
        return void world.visitors.push({
          id: part.id,
          position: column(camera.matrix, 3),
          isViewer: part.viewer !== undefined,
        });
      }
      case 'portal': {
        const [mask, beyond] = children as [Scene, Scene];
        const earlierCopies = world.portals.filter(({ key }) => key.startsWith(`${part.key} `)).length;
        const otherWorld = flatten(beyond, { matrix, clips: [] }, avatars);
        return void world.portals.push({
          key: `${part.key} ${earlierCopies}`,
          mask: flatten(mask, outerContext, avatars).solids,
          beyond: otherWorld,
        });
      }
      case 'group':
        if (part.matrix) innerContext = { ...outerContext, matrix: multiply(matrix, part.matrix) };
        if (part.tint)
          innerContext = {
            ...innerContext,
            tint: vec4.multiply([], part.tint, outerContext.tint ?? [1, 1, 1, 1]) as never,
          };
        break;
      case 'material':
        innerContext = { ...outerContext, material: part };
        break;
      case 'clip':
        innerContext = {
          ...outerContext,
          clips: [
            ...outerContext.clips,
            { part, matrix: multiply(outerContext.instances?.matrix ?? IDENTITY, matrix) },
          ],
        };
        break;
      case 'instances':
        innerContext = { ...outerContext, matrix: IDENTITY, instances: { part, matrix } };
        break;
      case 'body':
        world.visitors.push({
          id: part.id + (copies.get(part.key) ?? 0),
          position: column(matrix, 3),
          isViewer: false,
        });
        innerContext = { ...outerContext, isInBody: true };
        copies.set(part.key, (copies.get(part.key) ?? 0) + 1);
    }
    for (const child of children) visit(child, innerContext);
  };
  const copies = new Map<string, number>();
  visit(root, start);
  return world;
}

/** The world as seen after going through these portals. The last of them leads back, under the same key. */
export function worldWithin(outer: World, within: readonly string[]): { world: World; within: readonly string[] } {
  let world = outer;
  for (const [depth, key] of within.entries()) {
    const portal = world.portals.find((candidate) => candidate.key === key);
    if (!portal) return { world, within: within.slice(0, depth) };
    world = { ...portal.beyond, portals: [{ key, mask: portal.mask, beyond: world }, ...portal.beyond.portals] };
  }
  return { world, within };
}
