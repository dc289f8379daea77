// Runs the bodies of a scene on Rapier, and describes the scene again with each at its new position.
import { EventQueue, World, init } from '@dimforge/rapier3d-compat';
import { quat, vec3 } from 'gl-matrix';
import type { Matrix, Scene } from '../../../core/node/scene';
import { STEP_SECONDS, type Vector } from '../../../core/node/values';
import type { SceneCamera } from '../description';
import { IDENTITY, staggered, inverse, multiply } from '../matrices';
import { group } from '../parts';
import { worldOf } from '../world';
import { PhysicsBody } from './body';
import { isInRange, xyz } from './colliders';
import { GraspingHand } from './hand';

/** The share of a rewind that each body spends on its way. */
const REWIND_SPAN = 0.35;
/** A body this far from the origin is put to sleep, before its coordinates lose precision. */
const MAX_DISTANCE = 5000;

interface StepInputs {
  source: Scene;
  camera: SceneCamera;
  gravity: Vector;
  hand: Vector;
  grasp: boolean;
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

let loading: Promise<void> | undefined;

export async function startSimulation(): Promise<() => Simulation> {
  await (loading ??= init());
  return () => new Simulation();
}

export class Simulation {
  readonly #world = new World(xyz([0, 0, 0]));
  readonly #events = new EventQueue(true);
  readonly #hand = new GraspingHand();
  #bodies = new Map<string, PhysicsBody>();

  constructor() {
    this.#world.timestep = STEP_SECONDS;
  }

  step({ source, camera, gravity, hand, grasp, rewind, drop, threshold }: StepInputs): StepResult {
    const describe = this.#syncBodies(source);
    const free = [...this.#bodies.values()].filter(({ part }) => part);
    for (const { who, destination, heading } of worldOf(source).teleports) {
      const pose = { position: destination, rotation: quat.fromEuler([], 0, heading, 0) };
      for (const body of free) if (who !== 'viewers' && who.includes(body.id)) body.teleport(pose);
    }
    const { x, y, z } = this.#world.gravity;
    const gravityChanged = !vec3.exactEquals([x, y, z], gravity);
    this.#world.gravity = xyz(gravity);
    this.#hand.update(this.#world, camera, hand, grasp && rewind === 0);
    for (const [index, body] of free.entries()) {
      if (rewind > 0) body.rewind(staggered(rewind, index, free.length, REWIND_SPAN));
      else body.endRewind();
      if (drop > 0 && rewind === 0 && body !== this.#hand.holding && body.fallen(gravity) > drop) body.restart();
      if (vec3.length(body.pose.position) > MAX_DISTANCE) body.rigid.sleep();
      else if (gravityChanged) body.rigid.wakeUp();
    }
    const impacts = rewind > 0 ? { collided: [], impact: 0 } : this.#advance(threshold);
    return { ...impacts, out: describe(), holding: this.#hand.holding !== undefined };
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

  /**
   * Keeps a PhysicsBody for each body in the scene, and for each solid outside a body. Returns a function that
   * describes the scene after they have moved.
   */
  #syncBodies(source: Scene): () => Scene {
    const stale = this.#bodies;
    const copies = new Map<string, number>();
    this.#bodies = new Map();
    const bodyFor = (key: string, free: boolean, id = 0): PhysicsBody => {
      const copy = copies.get(key) ?? 0;
      const name = `${key} ${copy}`;
      const body = stale.get(name) ?? new PhysicsBody(this.#world, free);
      copies.set(key, copy + 1);
      stale.delete(name);
      this.#bodies.set(name, body);
      return Object.assign(body, { id: id + copy });
    };
    const visit = (scene: Scene, matrix: Matrix): (() => Scene) => {
      const { part, children, totals } = scene;
      const toLocal = part.is === 'body' || part.is === 'solid' ? isInRange(matrix) && inverse(matrix) : undefined;
      if (part.is === 'solid' && toLocal) {
        const worldMatrix = multiply(matrix, part.matrix);
        if (isInRange(worldMatrix))
          bodyFor(`solid ${part.key}`, false).follow(worldMatrix, [{ part, matrix: IDENTITY }]);
      } else if (part.is === 'body' && toLocal) {
        const body = bodyFor(`body ${part.key}`, true, part.id);
        body.follow(
          matrix,
          worldOf(scene).solids.filter(({ instances }) => !instances),
          part,
        );
        return () => group([scene], multiply(toLocal, multiply(body.matrix, body.scaling)));
      } else if (part.is !== 'portal' && part.is !== 'instances' && part.is !== 'body') {
        const inner = children.map((child) =>
          visit(child, part.is === 'group' ? multiply(matrix, part.matrix) : matrix),
        );
        if (totals.bodies > 0) return () => ({ ...scene, children: inner.map((describe) => describe()) });
      }
      return () => scene;
    };
    const describe = visit(source, IDENTITY);
    for (const body of stale.values()) {
      if (body === this.#hand.holding) this.#hand.open();
      this.#world.removeRigidBody(body.rigid);
    }
    return describe;
  }
}
