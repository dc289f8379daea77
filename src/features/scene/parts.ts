// Puts scenes together, and refuses one that passes a limit. docs/scenes.md states the same figures.
import { NO_SCENE, type Matrix, type Part, type Scene, type Tally } from '../../core/node/scene';
import { Refusal } from '../../core/patch/refusal';

const MOST: Readonly<Tally> = {
  parts: 20_000,
  triangles: 4_000_000,
  lights: 16,
  portals: 8,
  bodies: 1000,
  nesting: 100,
};

/** A scene of one part and what lies within it. A ladder of groups doubles at each rung, so each rung is counted. */
export function sceneOf(part: Part, within: readonly Scene[] = []): Scene {
  const children = part.is === 'portal' ? within : within.filter((child) => child !== NO_SCENE);
  const tally = { ...NO_SCENE.tally };
  for (const { tally: inner } of children) {
    tally.parts += inner.parts;
    tally.triangles += inner.triangles;
    tally.portals += inner.portals;
    tally.bodies += inner.bodies;
    tally.lights += inner.lights;
    tally.nesting = Math.max(tally.nesting, inner.nesting);
  }
  tally.parts++;
  tally.nesting++;
  if (part.is === 'solid') tally.triangles += part.mesh.indices.length / 3;
  else if (part.is === 'instances') tally.triangles *= part.count;
  else if (part.is === 'light') tally.lights++;
  else if (part.is === 'body') tally.bodies++;
  else if (part.is === 'portal') tally.portals++;
  for (const measure in MOST) hold(measure as keyof Tally, tally[measure as keyof Tally]);
  // What lies beyond a portal is lit on its own.
  if (part.is === 'portal') tally.lights = 0;
  return { part, children, tally };
}

export function hold(measure: keyof Tally, amount: number): void {
  if (amount <= MOST[measure]) return;
  const [has, most] = [amount, MOST[measure]].map((figure) => figure.toLocaleString('en'));
  const what = measure === 'nesting' ? 'levels of nesting' : measure;
  throw new Refusal(`This makes ${has} ${what}, and a scene may have ${most}.`);
}

export function group(children: readonly Scene[], matrix?: Matrix): Scene {
  return sceneOf({ is: 'group', matrix }, children);
}

export function contains({ part, children }: Scene, sort: Part['is']): boolean {
  return part.is === sort || children.some((child) => contains(child, sort));
}
