// Runs the bodies of a scene on Rapier, and describes the scene again with each where it has got to.
import { EventQueue, World, init } from '@dimforge/rapier3d-compat';
import { quat, vec3 } from 'gl-matrix';
import type { Matrix, Scene } from '../../../core/node/scene';
import { STEP_SECONDS, type Vector } from '../../../core/node/values';
import type { SceneCamera } from '../description';
import { IDENTITY, inTurn, inverse, times } from '../matrices';
import { group } from '../parts';
import { worldOf } from '../world';
import { PhysicsBody } from './body';
import { isSane, xyz } from './colliders';
import { GraspingHand } from './hand';

/** The share of a rewind that each body spends on its way. */
const REWIND_SPAN = 0.35;
/** A body that has strayed this far is put to sleep, before its numbers grow useless. */
const ABYSS = 5000;

export interface StepInputs {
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

export interface StepResult {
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
  #actors = new Map<string, PhysicsBody>();

  constructor() {
    this.#world.timestep = STEP_SECONDS;
  }

  step({ source, camera, gravity, hand, grasp, rewind, drop, threshold }: StepInputs): StepResult {
    const describe = this.#cast(source);
    const free = [...this.#actors.values()].filter(({ body }) => body);
    for (const { who, destination, heading } of worldOf(source).teleports) {
      const pose = { move: destination, turn: quat.fromEuler([], 0, heading, 0) };
      for (const actor of free) if (who !== 'viewers' && who.includes(actor.id)) actor.put(pose);
    }
    const { x, y, z } = this.#world.gravity;
    const stirred = !vec3.exactEquals([x, y, z], gravity);
    this.#world.gravity = xyz(gravity);
    this.#hand.move(this.#world, camera, hand, grasp && rewind === 0);
    for (const [index, actor] of free.entries()) {
      if (rewind > 0) actor.rewind(inTurn(rewind, index, free.length, REWIND_SPAN));
      else actor.release();
      if (drop > 0 && rewind === 0 && actor !== this.#hand.holding && actor.fallen(gravity) > drop) actor.restart();
      if (vec3.length(actor.pose.move) > ABYSS) actor.rigid.sleep();
      else if (stirred) actor.rigid.wakeUp();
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
      const speed = a && b && started ? vec3.distance(a.before, b.before) : -1;
      if (speed < threshold) return;
      impact = Math.max(impact, speed);
      for (const actor of [a, b]) if (actor?.body) collided.push(actor.id);
    });
    return { collided, impact };
  }

  /** Gives each body and each solid outside one an actor. Returns what describes the scene once they have moved. */
  #cast(source: Scene): () => Scene {
    const before = this.#actors;
    const copies = new Map<string, number>();
    this.#actors = new Map();
    const actorFor = (key: string, free: boolean, id = 0): PhysicsBody => {
      const copy = copies.get(key) ?? 0;
      const name = `${key} ${copy}`;
      const actor = before.get(name) ?? new PhysicsBody(this.#world, free);
      copies.set(key, copy + 1);
      before.delete(name);
      this.#actors.set(name, actor);
      return Object.assign(actor, { id: id + copy });
    };
    const visit = (scene: Scene, matrix: Matrix): (() => Scene) => {
      const { part, children, totals } = scene;
      const undo = part.is === 'body' || part.is === 'solid' ? isSane(matrix) && inverse(matrix) : undefined;
      if (part.is === 'solid' && undo) {
        const whole = times(matrix, part.matrix);
        if (isSane(whole)) actorFor(`solid ${part.key}`, false).follow(whole, [{ part, matrix: IDENTITY }]);
      } else if (part.is === 'body' && undo) {
        const actor = actorFor(`body ${part.key}`, true, part.id);
        actor.follow(
          matrix,
          worldOf(scene).solids.filter(({ instances }) => !instances),
          part,
        );
        return () => group([scene], times(undo, times(actor.matrix, actor.stretch)));
      } else if (part.is !== 'portal' && part.is !== 'instances' && part.is !== 'body') {
        const inner = children.map((child) => visit(child, part.is === 'group' ? times(matrix, part.matrix) : matrix));
        if (totals.bodies > 0) return () => ({ ...scene, children: inner.map((describe) => describe()) });
      }
      return () => scene;
    };
    const describe = visit(source, IDENTITY);
    for (const actor of before.values()) {
      if (actor === this.#hand.holding) this.#hand.open();
      this.#world.removeRigidBody(actor.rigid);
    }
    return describe;
  }
}
