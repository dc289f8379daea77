// Grasps the body that is seen at a position on the stage, carries it, and lets it go.
import { Ray, type World } from '@dimforge/rapier3d-compat';
import { vec3 } from 'gl-matrix';
import { STEP_SECONDS, type Vector } from '../../../core/node/values';
import { FAR_PLANE, unproject } from '../cameras';
import type { SceneCamera } from '../description';
import { IDENTITY, transformPoint, column, inverse, addScaled } from '../matrices';
import type { PhysicsBody } from './body';
import { xyz } from './colliders';

/** The share of the way to the hand that a held body goes in one step. */
const FOLLOW_RATE = 0.35;
/** In units a second. */
const MAX_SPEED = 40;

export class GraspingHand {
  /** `grip` is the point that was touched, in the body's own space. It stays under the hand, so nothing jumps. */
  #held: { body: PhysicsBody; grip: Vector; depth: number } | undefined;
  #closed = false;

  get holding(): PhysicsBody | undefined {
    return this.#held?.body;
  }

  /** A held body is moved by its velocity, so it still hits walls, and keeps its speed when it is let go. */
  update(world: World, camera: SceneCamera, at: Vector, closed: boolean): void {
    if (!closed) this.open();
    else if (!this.#closed) this.#grasp(world, camera, at);
    this.#closed = closed;
    if (!this.#held) return;
    const { body, grip, depth } = this.#held;
    const gap = addScaled(unproject(camera, at, depth), transformPoint(body.matrix, grip), -1);
    const rate = Math.min(FOLLOW_RATE / STEP_SECONDS, MAX_SPEED / vec3.length(gap));
    body.rigid.setLinvel(xyz(vec3.scale([], gap, rate)), true);
    body.rigid.setAngvel(xyz([0, 0, 0]), true);
  }

  open(): void {
    this.#held?.body.rigid.setGravityScale(1, true);
    this.#held = undefined;
  }

  #grasp(world: World, camera: SceneCamera, at: Vector): void {
    const eye = column(camera.matrix, 3);
    const hit = world.castRay(new Ray(xyz(eye), xyz(addScaled(unproject(camera, at, 1), eye, -1))), FAR_PLANE, false);
    const body = hit?.collider.parent()?.userData as PhysicsBody | undefined;
    if (!hit || !body?.part) return;
    const depth = hit.timeOfImpact;
    this.#held = { body, depth, grip: transformPoint(inverse(body.matrix) ?? IDENTITY, unproject(camera, at, depth)) };
    body.rigid.setGravityScale(0, true);
  }
}
