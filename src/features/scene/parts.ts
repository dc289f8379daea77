// Puts scenes together, and refuses one that passes a limit. docs/scenes.md states the same figures.
import { NO_SCENE, type Matrix, type Part, type Scene, type SceneTotals } from '../../core/node/scene';
import type { Vector } from '../../core/node/values';
import { Refusal } from '../../core/patch/refusal';
import { transformPoint } from './matrices';

const LIMITS: Readonly<SceneTotals> = {
  parts: 20_000,
  triangles: 4_000_000,
  lights: 16,
  portals: 8,
  bodies: 1000,
  joints: 1000,
  nesting: 100,
};

/** A scene of one part and its children. Limits are checked at every level, since nested groups can double at each. */
export function sceneOf(part: Part, contents: readonly Scene[] = []): Scene {
  const children = part.is === 'portal' ? contents : contents.filter((child) => child !== NO_SCENE);
  const totals = { ...NO_SCENE.totals };
  for (const { totals: inner } of children) {
    totals.parts += inner.parts;
    totals.triangles += inner.triangles;
    totals.portals += inner.portals;
    totals.bodies += inner.bodies;
    totals.joints += inner.joints;
    totals.lights += inner.lights;
    totals.nesting = Math.max(totals.nesting, inner.nesting);
  }
  totals.parts++;
  totals.nesting++;
  if (part.is === 'solid') totals.triangles += part.mesh.indices.length / 3;
  else if (part.is === 'instances') totals.triangles *= part.count;
  else if (part.is === 'light') totals.lights++;
  else if (part.is === 'body') totals.bodies++;
  else if (part.is === 'joint') totals.joints++;
  else if (part.is === 'portal') totals.portals++;
  for (const measure in LIMITS) checkLimit(measure as keyof SceneTotals, totals[measure as keyof SceneTotals]);
  // What lies beyond a portal is lit on its own.
  if (part.is === 'portal') totals.lights = 0;
  return { part, children, totals };
}

/** Throws a Refusal if `amount` is over the limit for `measure`. */
export function checkLimit(measure: keyof SceneTotals, amount: number): void {
  if (amount <= LIMITS[measure]) return;
  const [actual, limit] = [amount, LIMITS[measure]].map((figure) => figure.toLocaleString('en'));
  const what = measure === 'nesting' ? 'levels of nesting' : measure;
  throw new Refusal(`This makes ${actual} ${what}, and a scene may have ${limit}.`);
}

export function group(children: readonly Scene[], matrix?: Matrix): Scene {
  return sceneOf({ is: 'group', matrix }, children);
}

/** Where the first thing in a scene stands. */
export function originOf({ part, children: [first] }: Scene): Vector {
  const inner = first ? originOf(first) : part.is === 'light' ? part.position : ([0, 0, 0] as const);
  return 'matrix' in part && part.matrix ? transformPoint(part.matrix, inner) : inner;
}

/** The key of the first body in a scene, or else of its first solid. */
export function firstKeyIn(scene: Scene): string | undefined {
  if (scene.part.is === 'body' || scene.part.is === 'solid') return scene.part.key;
  const holder = scene.children.find(({ totals }) => (scene.totals.bodies > 0 ? totals.bodies : totals.triangles) > 0);
  return holder && firstKeyIn(holder);
}

export function contains({ part, children }: Scene, kind: Part['is']): boolean {
  return part.is === kind || children.some((child) => contains(child, kind));
}
