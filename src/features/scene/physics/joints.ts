// Finds the bodies that each joint of a scene holds, and keeps a link between them.
import { RigidBodyDesc, type RigidBody, type World } from '@dimforge/rapier3d-compat';
import { quat, vec3 } from 'gl-matrix';
import { append } from '../../../core/collections';
import type { Matrix } from '../../../core/node/scene';
import type { Vector } from '../../../core/node/values';
import type { Joint } from '../description';
import {
  IDENTITY,
  column,
  composeMatrix,
  inverse,
  multiply,
  poseOf,
  transformDirection,
  transformPoint,
} from '../matrices';
import type { Placed } from '../world';
import type { PhysicsBody } from './body';
import { isInRange } from './colliders';
import { Link, type Ends, type JointSpace } from './link';

/** A joint that names no body takes those that come this near its place. */
const REACH = 0.05;
/** Only this many of the likeliest bodies are measured exactly. */
const MOST_CANDIDATES = 24;
/** Extra solver rounds for jointed bodies. With fewer, long chains stretch and loops gape. */
const JOINT_ITERATIONS = 16;
const NOTHING_HELD = 'There is no body at its centre. Move it onto one, or wire one to a.';

function spaceOf({ part, matrix }: Placed<Joint>): JointSpace {
  const axis = vec3.normalize([], transformDirection(matrix, part.axis));
  const rotation = vec3.length(axis) > 0 ? quat.rotationTo([], [1, 0, 0], axis) : quat.create();
  const at = (place: Vector): Matrix => composeMatrix(transformPoint(matrix, place), rotation);
  return { frame: at(part.centre), end: at(part.kind === 'spring' ? part.end : part.centre) };
}

/** A named body is its nearest copy. Otherwise the nearest free body within reach comes first, and then any solid. */
function nearestOf(bodies: readonly PhysicsBody[], key: string | undefined, place: Vector): PhysicsBody | undefined {
  const reach = key === undefined ? REACH : Infinity;
  return bodies
    .filter((body) => (key === undefined ? body.leastDistanceAtStart(place) <= reach : body.key === key))
    .toSorted((one, other) => one.leastDistanceAtStart(place) - other.leastDistanceAtStart(place) || 0)
    .slice(0, MOST_CANDIDATES)
    .map((body) => ({ body, distance: body.distanceAtStart(place) }))
    .filter(({ distance }) => distance <= reach)
    .toSorted((one, other) => Number(!one.body.part) - Number(!other.body.part) || one.distance - other.distance)[0]
    ?.body;
}

function findEnds({ a, b }: Joint, { frame, end }: JointSpace, bodies: readonly PhysicsBody[]): Ends | undefined {
  if (!isInRange(frame) || !isInRange(end)) return undefined;
  const first = nearestOf(
    bodies.filter(({ part, key }) => part && (a === b || key !== b)),
    a,
    column(frame, 3),
  );
  return (
    first && [
      first,
      nearestOf(
        bodies.filter((body) => body !== first),
        b,
        column(end, 3),
      ),
    ]
  );
}

interface Entry {
  part: Joint;
  space: JointSpace;
  link: Link | undefined;
}

export class Joints {
  readonly #world: World;
  #ground: RigidBody | undefined;
  /** By everything that decides which bodies a joint holds, and where. */
  #entries = new Map<string, Entry>();
  /** Each body's revision at the last step. */
  #revisions = new Map<PhysicsBody, number>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Call before each step. Whatever is joined to a joint that is new, or has been moved, starts again. */
  follow(described: readonly Placed<Joint>[], bodies: readonly PhysicsBody[]): void {
    if (described.length + this.#entries.size === 0) return;
    const changed = bodies.filter((body) => body.revision !== this.#revisions.get(body));
    this.#revisions = new Map(bodies.map((body) => [body, body.revision]));
    if (changed.length > 0) this.#world.propagateModifiedBodyPositionsToColliders();
    const stale = this.#entries;
    const made: Link[] = [];
    let hasDropped = false;
    this.#entries = new Map();
    for (const placed of described) {
      const { part } = placed;
      const name = JSON.stringify([
        part.key,
        part.kind,
        part.a,
        part.b,
        part.centre,
        part.end,
        part.axis,
        [...placed.matrix],
      ]);
      // Two copies of a joint at one place hold no more than one.
      if (this.#entries.has(name)) continue;
      const known = stale.get(name);
      const entry = { space: known?.space ?? spaceOf(placed), link: known?.link, part };
      stale.delete(name);
      this.#entries.set(name, entry);
      if (known && !this.#isOutdated(entry, changed)) continue;
      hasDropped ||= entry.link !== undefined;
      entry.link?.dispose();
      const ends = findEnds(part, entry.space, bodies);
      entry.link =
        ends &&
        new Link(this.#world, (this.#ground ??= this.#world.createRigidBody(RigidBodyDesc.fixed())), entry.space, ends);
      if (entry.link) made.push(entry.link);
    }
    for (const { link } of stale.values()) link?.dispose();
    if (made.length + stale.size > 0 || hasDropped) this.#groupAssemblies(bodies);
    for (const [body] of new Set(made.map(({ ends }) => ends[0].assembly))) this.restart(body as PhysicsBody);
    for (const { part, link } of this.#entries.values()) link?.follow(part);
  }

  /** Call after each step. While `rewinding`, a hinge forgets its whole turns. */
  report(rewinding: boolean): void {
    // Backwards, so that the first copy has the last word.
    for (const { part, link } of [...this.#entries.values()].toReversed()) {
      if (link && rewinding) link.travel = 0;
      link?.measure(part.kind);
      part.report(link?.travel ?? NOTHING_HELD);
    }
  }

  /** Starts a body again, with all that is jointed to it. */
  restart(body: PhysicsBody): void {
    for (const each of [body, ...body.assembly]) each.restart();
    for (const link of this.#linksOf(body)) link.travel = 0;
  }

  /** Moves a body with all that is jointed to it, unless that is fastened to something fixed. */
  teleport(body: PhysicsBody, pose: PhysicsBody['pose']): void {
    if (this.#linksOf(body).some(({ ends }) => !ends[1]?.part)) return;
    const change = multiply(composeMatrix(pose.position, pose.rotation), inverse(body.matrix) ?? IDENTITY);
    for (const each of body.assembly) if (each !== body) each.teleport(poseOf(multiply(change, each.matrix)));
    body.teleport(pose);
  }

  get #links(): Link[] {
    return [...this.#entries.values()].flatMap(({ link }) => link ?? []);
  }

  #linksOf({ assembly }: PhysicsBody): Link[] {
    return assembly.length > 0 ? this.#links.filter(({ ends }) => ends[0].assembly === assembly) : [];
  }

  /** Whether one of a joint's bodies has gone or changed, or another has come that it might hold instead. */
  #isOutdated({ part, space, link }: Entry, changed: readonly PhysicsBody[]): boolean {
    if (link?.ends.some((body) => body && (!this.#revisions.has(body) || changed.includes(body)))) return true;
    return (
      nearestOf(changed, part.a, column(space.frame, 3)) !== undefined ||
      nearestOf(changed, part.b, column(space.end, 3)) !== undefined
    );
  }

  #groupAssemblies(bodies: readonly PhysicsBody[]): void {
    const joined = new Map<PhysicsBody, PhysicsBody[]>();
    for (const [first, second] of this.#links.map(({ ends }) => ends)) {
      const other = second?.part ? second : first;
      append(joined, first, other);
      append(joined, other, first);
    }
    for (const body of bodies) body.assembly = [];
    for (const start of joined.keys()) {
      if (start.assembly.length > 0) continue;
      const reached = new Set([start]);
      for (const body of reached) for (const next of joined.get(body) ?? []) reached.add(next);
      const assembly = [...reached];
      for (const body of assembly) body.assembly = assembly;
    }
    for (const { rigid, assembly } of bodies)
      rigid.setAdditionalSolverIterations(assembly.length > 0 ? JOINT_ITERATIONS : 0);
  }
}
