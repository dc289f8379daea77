// One rigid body, kept equal to its description: a free one, or a solid that stays where its scene puts it.
import {
  ActiveEvents,
  CoefficientCombineRule,
  RigidBodyDesc,
  type Collider,
  type RigidBody,
  type World,
} from '@dimforge/rapier3d-compat';
import { quat, vec3 } from 'gl-matrix';
import type { Matrix } from '../../../core/node/scene';
import type { Vector } from '../../../core/node/values';
import type { BodyPart, Solid } from '../description';
import { IDENTITY, RADIANS, between, inverse, poseOf, posed, same, times } from '../matrices';
import type { Placed } from '../world';
import { colliderOf, vectorOf, xyz, xyzw } from './colliders';

/** Above this speed, in units a second, a body is sliding. */
const SLIDING = 0.02;
/** The lower friction of two counts, so what is fixed leaves it to the body. */
const GRIP = 1e3;

export type Pose = ReturnType<typeof poseOf>;

export class PhysicsBody {
  readonly rigid: RigidBody;
  /** Nothing for what is fixed. */
  body: BodyPart | undefined;
  id = 0;
  /** What is left of its description's matrix once its place and turn are taken out. */
  stretch: Matrix = IDENTITY;
  /** Its velocity before the last step, by which an impact is measured. */
  before: Vector = [0, 0, 0];
  readonly #world: World;
  #home: Pose = { move: [0, 0, 0], turn: quat.create() };
  #described: Matrix | undefined;
  #solids: readonly Placed<Solid>[] = [];
  #colliders: Collider[] = [];
  #surface = '';
  /** Where it was when it began to be carried home. */
  #left: Pose | undefined;

  constructor(world: World, free: boolean) {
    this.#world = world;
    const description = free ? RigidBodyDesc.dynamic().setCcdEnabled(true) : RigidBodyDesc.kinematicPositionBased();
    this.rigid = world.createRigidBody(description.setUserData(this));
  }

  get pose(): Pose {
    const { x, y, z, w } = this.rigid.rotation();
    return { move: vectorOf(this.rigid.translation()), turn: [x, y, z, w] };
  }

  get matrix(): Matrix {
    const { move, turn } = this.pose;
    return posed(move, turn);
  }

  /** `solids` are placed within `matrix`. A free body whose matrix changes starts again from there. */
  follow(matrix: Matrix, solids: readonly Placed<Solid>[], body?: BodyPart): void {
    this.body = body;
    if (!this.#described || !same(matrix, this.#described)) {
      this.#home = poseOf(matrix);
      this.stretch = times(inverse(posed(this.#home.move, this.#home.turn)) ?? IDENTITY, matrix);
      if (body || !this.#described) this.restart();
      else {
        // It is moved rather than put, so that it pushes what is in its way.
        this.rigid.setNextKinematicTranslation(xyz(this.#home.move));
        this.rigid.setNextKinematicRotation(xyzw(this.#home.turn));
      }
      this.#described = matrix;
    }
    this.#shape(solids.map(({ part, matrix: inner }) => ({ part, matrix: times(this.stretch, inner) })));
    this.before = vectorOf(this.rigid.linvel());
    this.#coat();
  }

  restart(): void {
    const { velocity = [0, 0, 0], spin = [0, 0, 0] } = this.body ?? {};
    this.put(this.#home, velocity, spin);
  }

  /** How far it is from its start, the way that `gravity` pulls. */
  fallen(gravity: Vector): number {
    return vec3.dot(vec3.subtract([], this.pose.move, this.#home.move), vec3.normalize([], gravity));
  }

  /** `spin` is in degrees a second. */
  put({ move, turn }: Pose, velocity: Vector = [0, 0, 0], spin: Vector = [0, 0, 0]): void {
    this.rigid.setTranslation(xyz(move), true);
    this.rigid.setRotation(xyzw(turn), true);
    this.rigid.setLinvel(xyz(velocity), true);
    this.rigid.setAngvel(xyz(vec3.scale([], spin, RADIANS)), true);
  }

  /** Puts it a share of the way home, along an arch. */
  rewind(share: number): void {
    const from = (this.#left ??= this.pose);
    const to = this.#home;
    const [x, y, z] = between(from.move, to.move, share);
    const arch = share * (1 - share) * vec3.distance(from.move, to.move);
    if (share === 1) this.restart();
    else this.put({ move: [x, y + arch, z], turn: quat.slerp([], from.turn, to.turn, share) });
  }

  release(): void {
    this.#left = undefined;
  }

  #shape(solids: readonly Placed<Solid>[]): void {
    const unchanged = solids.every(({ part, matrix }, at) => {
      const old = this.#solids[at];
      return (
        old?.part.mesh === part.mesh &&
        old.part.relief?.heights === part.relief?.heights &&
        same(old.matrix, matrix, 1e-5)
      );
    });
    if (unchanged && solids.length === this.#solids.length) return;
    for (const collider of this.#colliders) this.#world.removeCollider(collider, true);
    this.#solids = solids;
    this.#surface = '';
    this.#colliders = solids.flatMap(({ part, matrix }) => {
      const description = colliderOf(part, matrix, this.body !== undefined)
        ?.setFrictionCombineRule(CoefficientCombineRule.Min)
        .setRestitutionCombineRule(CoefficientCombineRule.Max)
        .setActiveEvents(this.body ? ActiveEvents.COLLISION_EVENTS : ActiveEvents.NONE);
      return description ? this.#world.createCollider(description, this.rigid) : [];
    });
  }

  /** Rapier knows one friction, so a body is given the one for what it is doing. */
  #coat(): void {
    const { grip = GRIP, friction: kinetic = GRIP, bounce = 0, density = 1 } = this.body ?? {};
    const friction = vec3.length(this.before) > SLIDING ? Math.min(grip, kinetic) : grip;
    const surface = `${friction} ${bounce} ${density}`;
    if (surface === this.#surface) return;
    this.#surface = surface;
    this.rigid.wakeUp();
    for (const collider of this.#colliders) {
      collider.setFriction(friction);
      collider.setRestitution(bounce);
      collider.setDensity(density);
    }
  }
}
