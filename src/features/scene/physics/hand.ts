// Hands that grasp a body, carry and turn it, and let it go.
import { Ray, type World } from '@dimforge/rapier3d-compat';
import { quat, vec3 } from 'gl-matrix';
import type { Matrix } from '../../../core/node/scene';
import { STEP_SECONDS, type Vector } from '../../../core/node/values';
import { FAR_PLANE, unproject } from '../cameras';
import type { Hand, SceneCamera } from '../description';
import {
  IDENTITY,
  addScaled,
  column,
  composeMatrix,
  inverse,
  multiply,
  poseOf,
  transformPoint,
  unscaled,
} from '../matrices';
import type { Placed } from '../world';
import type { PhysicsBody } from './body';
import { isInRange, vectorOf, xyz } from './colliders';

/** The share of the way to the hand that a held body goes in one step. */
const FOLLOW_RATE = 0.35;
/** In units a second. */
const MAX_SPEED = 40;
/** A hand in space grasps what comes this near it, before what it points at. */
const TOUCH_DISTANCE = 0.1;
/** How far the pointer turns a body as it crosses half the picture's height, in degrees. */
const TRACKBALL_DEGREES = 180;

/** One body in one hand. It keeps the place and the angle at which it was taken, so nothing jumps. */
class Grasp {
  readonly body: PhysicsBody;
  /** The point that was touched, in the body's own space. */
  readonly #grip: Vector;
  readonly #inHand: Matrix;
  readonly #firstRotation: quat;
  #hasTurned = false;

  constructor(body: PhysicsBody, touched: Vector, hand: Matrix) {
    this.body = body;
    this.#grip = transformPoint(inverse(body.matrix) ?? IDENTITY, touched);
    this.#inHand = multiply(inverse(hand) ?? IDENTITY, body.matrix);
    this.#firstRotation = poseOf(hand).rotation;
    body.rigid.setGravityScale(0, true);
  }

  /** A held body is moved by its velocity, so it still hits walls, and keeps its speed when it is let go. */
  carry(hand: Matrix): void {
    const { body } = this;
    const wanted = multiply(hand, this.#inHand);
    const grip = transformPoint(body.matrix, this.#grip);
    const gap = addScaled(transformPoint(wanted, this.#grip), grip, -1);
    const velocity = vec3.scale([], gap, Math.min(FOLLOW_RATE / STEP_SECONDS, MAX_SPEED / vec3.length(gap)));
    // Joints decide how a jointed body turns.
    if (body.assembly.length > 0) return this.#pull(grip, velocity);
    this.#hasTurned ||= !quat.equals(this.#firstRotation, poseOf(hand).rotation);
    const spin = this.#hasTurned ? spinTowards(body.pose.rotation, poseOf(wanted).rotation) : vec3.create();
    const arm = addScaled(grip, vectorOf(body.rigid.worldCom()), -1);
    body.rigid.setLinvel(xyz(vec3.subtract([], velocity, vec3.cross([], spin, arm))), true);
    body.rigid.setAngvel(xyz(spin), true);
  }

  release(): void {
    if (this.body.rigid.isValid()) this.body.rigid.setGravityScale(1, true);
  }

  #pull(grip: Vector, velocity: vec3): void {
    const { rigid } = this.body;
    const change = vec3.subtract([], velocity, vectorOf(rigid.velocityAtPoint(xyz(grip))));
    // A quarter of the mass is about what a push at the end of a rod meets, so this never overshoots.
    rigid.applyImpulseAtPoint(xyz(vec3.scale([], change, rigid.mass() / 4)), xyz(grip), true);
  }
}

/** The angular velocity that turns `from` the usual share of the way to `to` in one step. */
function spinTowards(from: quat, to: quat): vec3 {
  const [x = 0, y = 0, z = 0, w = 1] = quat.multiply([], to, quat.conjugate([], from));
  const angle = 2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w)) * (w < 0 ? -1 : 1);
  return vec3.scale([], vec3.normalize([], [x, y, z]), (angle * FOLLOW_RATE) / STEP_SECONDS);
}

function bodyAlong(
  world: World,
  from: Vector,
  way: Vector,
  far: number,
): { body: PhysicsBody; share: number } | undefined {
  const hit = world.castRay(new Ray(xyz(from), xyz(way)), far, false);
  const body = hit?.collider.parent()?.userData as PhysicsBody | undefined;
  return hit && body?.part ? { body, share: hit.timeOfImpact } : undefined;
}

export interface PointerInputs {
  camera: SceneCamera;
  /** On the picture. */
  hand: Vector;
  grasp: boolean;
  turning: boolean;
  push: number;
}

export class Hands {
  readonly #world: World;
  /** What each closed hand holds, if anything, by the hand's name. The pointer's name is empty. */
  #closed = new Map<string, Grasp | undefined>();
  /** For the pointer: the depth of the touched point less `push`, where it last was, and what turning has added up to. */
  #pointer = { depth: 0, last: [0, 0, 0] as Vector, at: [0, 0, 0] as Vector, turned: quat.create() };

  constructor(world: World) {
    this.#world = world;
  }

  get held(): PhysicsBody[] {
    return [...this.#closed.values()].flatMap((grasp) => grasp?.body ?? []);
  }

  update(pointer: PointerInputs, hands: readonly Placed<Hand>[]): void {
    const before = this.#closed;
    this.#closed = new Map();
    const close = (name: string, take: () => Grasp | undefined, matrix: () => Matrix): void => {
      const grasp = before.has(name) ? before.get(name) : take();
      const stillThere = grasp?.body.rigid.isValid() ? grasp : undefined;
      this.#closed.set(name, stillThere);
      stillThere?.carry(matrix());
    };
    if (pointer.grasp)
      close(
        '',
        () => this.#graspOnPicture(pointer),
        () => this.#pointerMatrix(pointer),
      );
    const copies = new Map<string, number>();
    for (const { part, matrix } of hands) {
      const copy = copies.get(part.key) ?? 0;
      copies.set(part.key, copy + 1);
      if (part.closed && isInRange(matrix))
        close(
          `${part.key} ${copy}`,
          () => this.#graspInSpace(unscaled(matrix), part.reach),
          () => unscaled(matrix),
        );
    }
    const { held } = this;
    for (const grasp of before.values()) if (grasp && !held.includes(grasp.body)) grasp.release();
  }

  #graspOnPicture(pointer: PointerInputs): Grasp | undefined {
    const { camera, hand, push } = pointer;
    const eye = column(camera.matrix, 3);
    const hit = bodyAlong(this.#world, eye, addScaled(unproject(camera, hand, 1), eye, -1), FAR_PLANE);
    if (!hit) return undefined;
    this.#pointer = { depth: hit.share - push, last: hand, at: hand, turned: quat.create() };
    return new Grasp(hit.body, unproject(camera, hand, hit.share), this.#pointerMatrix(pointer));
  }

  /** While the pointer is turning, it rolls the body like a trackball. Afterwards the body comes back under it. */
  #pointerMatrix({ camera, hand, turning, push }: PointerInputs): Matrix {
    const pointer = this.#pointer;
    const [x, y] = addScaled(hand, pointer.last, -1);
    if (turning)
      quat.multiply(
        pointer.turned,
        quat.fromEuler([], -y * TRACKBALL_DEGREES, x * TRACKBALL_DEGREES, 0),
        pointer.turned,
      );
    else pointer.at = hand;
    pointer.last = hand;
    const rotation = quat.multiply([], poseOf(camera.matrix).rotation, pointer.turned);
    return composeMatrix(unproject(camera, pointer.at, pointer.depth + push), rotation);
  }

  #graspInSpace(hand: Matrix, reach: number): Grasp | undefined {
    const place = column(hand, 3);
    const near = this.#world.projectPoint(
      xyz(place),
      true,
      undefined,
      undefined,
      undefined,
      undefined,
      (collider) => collider.parent()?.isDynamic() === true,
    );
    if (near && vec3.distance(vectorOf(near.point), place) <= TOUCH_DISTANCE)
      return new Grasp(near.collider.parent()?.userData as PhysicsBody, vectorOf(near.point), hand);
    const way = addScaled([0, 0, 0], column(hand, 2), -1);
    const hit = bodyAlong(this.#world, place, way, reach);
    return hit && new Grasp(hit.body, addScaled(place, way, hit.share), hand);
  }
}
