// Runs the bodies of a scene on Rapier, and describes the scene again with each at its new position.
import { EventQueue, World, init } from '@dimforge/rapier3d-compat';
import { quat, vec3 } from 'gl-matrix';
import { append } from '../../../core/collections';
import { Memo } from '../../../core/node/memo';
import type { Matrix, Scene } from '../../../core/node/scene';
import { STEP_SECONDS, clamp, type Vector } from '../../../core/node/values';
import { FAR_PLANE } from '../cameras';
import type { Forces, Hand, Joint } from '../description';
import { IDENTITY, staggered, inverse, multiply } from '../matrices';
import { group } from '../parts';
import { worldOf, type Placed } from '../world';
import { PhysicsBody } from './body';
import { isInRange, xyz } from './colliders';
import { Hands, type PointerInputs } from './hand';
import { Joints } from './joints';

/** The share of a rewind that each body spends on its way. */
const REWIND_SPAN = 0.35;
/** A body this far from the origin is put to sleep, before its coordinates lose precision. */
const MAX_DISTANCE = 5000;

interface StepInputs extends PointerInputs {
  source: Scene;
  gravity: Vector;
  rewind: number;
  /** How far a body may fall before it starts again, or 0 for any distance. */
  drop: number;
  /** The least speed of an impact that is reported. */
  threshold: number;
}

interface StepResult {
  out: Scene;
  collided: number[];
  impact: number;
  holding: boolean;
}

/** What a scene holds besides its bodies. */
interface Contents {
  joints: Placed<Joint>[];
  /** The bodies of all the copies of each. */
  forces: Map<Forces, PhysicsBody[]>;
  /** Describes the scene again, after the bodies have moved. */
  describe(): Scene;
}

/** A force changes a body's speed by at most this much in a step, so that a wild field cannot overflow the solver. */
const MAX_SPEED_CHANGE = 100;

/** A wand grasps while its trigger or its grip is held. */
function wandsOf({ matrix, viewer }: PointerInputs['camera']): Placed<Hand>[] {
  return (viewer?.wands ?? []).map(({ side, held, matrix: inner }) => ({
    part: { is: 'hand', key: `/${side}`, closed: held.trigger || held.grip, reach: FAR_PLANE },
    matrix: multiply(matrix, inner),
  }));
}

function applyForces(part: Forces, bodies: readonly PhysicsBody[]): void {
  const accelerations = part.exchange(bodies.map(({ motion }) => motion));
  for (const [index, { rigid, motion }] of bodies.entries()) {
    const change = (accelerations[index] ?? [0, 0, 0]).map((each) =>
      clamp(each * STEP_SECONDS, -MAX_SPEED_CHANGE, MAX_SPEED_CHANGE),
    );
    if (change.some(Boolean) && rigid.gravityScale() > 0)
      rigid.setLinvel(xyz(vec3.add([], motion.velocity, change)), true);
  }
}

let loading: Promise<void> | undefined;

export async function startSimulation(): Promise<() => Simulation> {
  await (loading ??= init());
  return () => new Simulation();
}

export class Simulation {
  readonly #world = new World(xyz([0, 0, 0]));
  readonly #events = new EventQueue(true);
  readonly #hands = new Hands(this.#world);
  readonly #joints = new Joints(this.#world);
  #bodies = new Map<string, PhysicsBody>();
  readonly #contents = new Memo<Contents>();

  constructor() {
    this.#world.timestep = STEP_SECONDS;
  }

  step(inputs: StepInputs): StepResult {
    const { source, camera, gravity, grasp, rewind, drop, threshold } = inputs;
    const { describe, joints, forces } = this.#contents.get([source], () => this.#syncBodies(source));
    for (const body of this.#bodies.values()) body.beginStep();
    this.#joints.follow(joints, [...this.#bodies.values()]);
    const free = [...this.#bodies.values()].filter(({ part }) => part);
    for (const { who, destination, heading } of worldOf(source).teleports) {
      const pose = { position: destination, rotation: quat.fromEuler([], 0, heading, 0) };
      for (const body of free) if (who !== 'viewers' && who.includes(body.id)) this.#joints.teleport(body, pose);
    }
    const { x, y, z } = this.#world.gravity;
    const gravityChanged = !vec3.exactEquals([x, y, z], gravity);
    this.#world.gravity = xyz(gravity);
    const hands = rewind > 0 ? [] : [...worldOf(source).hands, ...wandsOf(camera)];
    this.#hands.update({ ...inputs, grasp: grasp && rewind === 0 }, hands);
    const { held } = this.#hands;
    for (const [part, bodies] of rewind > 0 ? [] : forces) applyForces(part, bodies);
    const down = vec3.normalize([], gravity);
    for (const [index, body] of free.entries()) {
      if (rewind > 0) body.rewind(staggered(rewind, index, free.length, REWIND_SPAN));
      else body.endRewind();
      const { position } = body;
      if (drop > 0 && rewind === 0 && !held.includes(body) && body.fallen(position, down) > drop)
        this.#joints.restart(body);
      else if (vec3.length(position) > MAX_DISTANCE) body.rigid.sleep();
      else if (gravityChanged) body.rigid.wakeUp();
    }
    const impacts = rewind > 0 ? { collided: [], impact: 0 } : this.#advance(threshold);
    this.#joints.report(rewind > 0);
    for (const body of free) if (body.id === body.part?.id) body.part.report(body.motion);
    return { ...impacts, out: describe(), holding: held.length > 0 };
  }

  dispose(): void {
    this.#events.free();
    this.#world.free();
  }

  #advance(threshold: number): Pick<StepResult, 'collided' | 'impact'> {
    const collided: number[] = [];
    let impact = 0;
    this.#world.step(this.#events);
    this.#events.drainCollisionEvents((first, second, started) => {
      const [a, b] = [first, second].map(
        (handle) => this.#world.getCollider(handle)?.parent()?.userData as PhysicsBody | undefined,
      );
      const speed = a && b && started ? vec3.distance(a.previousVelocity, b.previousVelocity) : -1;
      if (speed < threshold) return;
      impact = Math.max(impact, speed);
      for (const body of [a, b]) if (body?.part) collided.push(body.id);
    });
    return { collided, impact };
  }

  /** Keeps a PhysicsBody for each body in the scene, and for each solid outside a body. */
  #syncBodies(source: Scene): Contents {
    const joints: Contents['joints'] = [];
    const forces: Contents['forces'] = new Map();
    const free: PhysicsBody[] = [];
    const stale = this.#bodies;
    const copies = new Map<string, number>();
    this.#bodies = new Map();
    const bodyFor = (key: string, isFree: boolean, id = 0): PhysicsBody => {
      const kind = `${isFree} ${key}`;
      const copy = copies.get(kind) ?? 0;
      const name = `${kind} ${copy}`;
      const body = stale.get(name) ?? new PhysicsBody(this.#world, isFree);
      copies.set(kind, copy + 1);
      stale.delete(name);
      this.#bodies.set(name, body);
      return Object.assign(body, { key, id: id + copy });
    };
    const visit = (scene: Scene, matrix: Matrix): (() => Scene) => {
      const { part, children, totals } = scene;
      const toLocal = part.is === 'body' || part.is === 'solid' ? isInRange(matrix) && inverse(matrix) : undefined;
      if (part.is === 'solid' && toLocal) {
        const worldMatrix = multiply(matrix, part.matrix);
        if (isInRange(worldMatrix)) bodyFor(part.key, false).follow(worldMatrix, [{ part, matrix: IDENTITY }]);
      } else if (part.is === 'body' && toLocal) {
        const body = bodyFor(part.key, true, part.id);
        free.push(body);
        body.follow(
          matrix,
          worldOf(scene).solids.filter(({ instances }) => !instances),
          part,
        );
        const holder = group([scene]);
        return () => ({
          ...holder,
          part: { is: 'group', matrix: multiply(toLocal, multiply(body.matrix, body.scaling)) },
        });
      } else if (part.is === 'joint') joints.push({ part, matrix });
      else if (!['portal', 'instances', 'body', 'avatar'].includes(part.is)) {
        const earlierBodies = free.length;
        const inner = children.map((child) =>
          visit(child, part.is === 'group' ? multiply(matrix, part.matrix) : matrix),
        );
        if (part.is === 'forces') for (const body of free.slice(earlierBodies)) append(forces, part, body);
        if (totals.bodies > 0) return () => ({ ...scene, children: inner.map((describe) => describe()) });
      }
      return () => scene;
    };
    const describe = visit(source, IDENTITY);
    for (const body of stale.values()) this.#world.removeRigidBody(body.rigid);
    return { describe, joints, forces };
  }
}
