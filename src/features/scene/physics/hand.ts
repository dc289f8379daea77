// Grasps the body that is seen at a position on the stage, carries it, and lets it go.
import { Ray, type World } from '@dimforge/rapier3d-compat';
import { vec3 } from 'gl-matrix';
import { STEP_SECONDS, type Vector } from '../../../core/node/values';
import { FURTHEST, seenAt } from '../cameras';
import type { SceneCamera } from '../description';
import { IDENTITY, carried, column, inverse, plus } from '../matrices';
import type { PhysicsBody } from './body';
import { xyz } from './colliders';

/** The share of the way to the hand that a held body goes in one step, and its greatest speed. */
const EAGERNESS = 0.35;
const FASTEST = 40;

export class GraspingHand {
  /** `grip` is the point that was touched, in the body's own space. It stays under the hand, so nothing jumps. */
  #held: { actor: PhysicsBody; grip: Vector; depth: number } | undefined;
  #closed = false;

  get holding(): PhysicsBody | undefined {
    return this.#held?.actor;
  }

  /** The body is driven rather than put, so it still meets walls, and keeps its speed when it is let go. */
  move(world: World, camera: SceneCamera, at: Vector, closed: boolean): void {
    if (!closed) this.open();
    else if (!this.#closed) this.#grasp(world, camera, at);
    this.#closed = closed;
    if (!this.#held) return;
    const { actor, grip, depth } = this.#held;
    const gap = plus(seenAt(camera, at, depth), carried(actor.matrix, grip), -1);
    const rate = Math.min(EAGERNESS / STEP_SECONDS, FASTEST / vec3.length(gap));
    actor.rigid.setLinvel(xyz(vec3.scale([], gap, rate)), true);
    actor.rigid.setAngvel(xyz([0, 0, 0]), true);
  }

  open(): void {
    this.#held?.actor.rigid.setGravityScale(1, true);
    this.#held = undefined;
  }

  #grasp(world: World, camera: SceneCamera, at: Vector): void {
    const eye = column(camera.matrix, 3);
    const hit = world.castRay(new Ray(xyz(eye), xyz(plus(seenAt(camera, at, 1), eye, -1))), FURTHEST, false);
    const actor = hit?.collider.parent()?.userData as PhysicsBody | undefined;
    if (!hit || !actor?.body) return;
    const depth = hit.timeOfImpact;
    this.#held = { actor, depth, grip: carried(inverse(actor.matrix) ?? IDENTITY, seenAt(camera, at, depth)) };
    actor.rigid.setGravityScale(0, true);
  }
}
