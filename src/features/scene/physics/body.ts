// One Rapier body that follows its description: either free (dynamic), or fixed where its scene puts it (kinematic).
import {
  ActiveEvents,
  CoefficientCombineRule,
  RigidBodyDesc,
  type Collider,
  type ColliderDesc,
  type RigidBody,
  type World,
} from '@dimforge/rapier3d-compat';
import { quat, vec3, type ReadonlyVec3 } from 'gl-matrix';
import { Memo } from '../../../core/node/memo';
import type { Matrix } from '../../../core/node/scene';
import type { Vector } from '../../../core/node/values';
import type { BodyPart, Motion, Solid } from '../description';
import {
  IDENTITY,
  RADIANS,
  lerp,
  inverse,
  poseOf,
  composeMatrix,
  nearlyEqual,
  multiply,
  transformPoint,
} from '../matrices';
import { boundsAround } from '../rays';
import type { Placed } from '../world';
import { colliderOf, vectorOf, xyz, xyzw } from './colliders';

/** Above this speed, in units a second, a body is sliding. */
const SLIDING_SPEED = 0.02;
/** The friction of a fixed solid. A contact uses the lower of the two, so a high value lets the free body decide. */
const FIXED_FRICTION = 1e3;

type Pose = ReturnType<typeof poseOf>;

export class PhysicsBody {
  readonly rigid: RigidBody;
  /** Undefined for a fixed solid. */
  part: BodyPart | undefined;
  id = 0;
  /** What remains of the described matrix once its position and rotation are taken out. */
  scaling: Matrix = IDENTITY;
  /** The velocity before the last step, by which an impact is measured. */
  previousVelocity: Vector = [0, 0, 0];
  /** The key of the part that it stands for. Copies share it. */
  key = '';
  /** Counts the times that its description has moved or reshaped it. */
  revision = 0;
  /** The bodies that joints tie it to, itself among them. Empty while it has no joint. */
  assembly: readonly PhysicsBody[] = [];
  readonly #world: World;
  #start: Pose = { position: [0, 0, 0], rotation: quat.create() };
  #described: Matrix | undefined;
  #solids: readonly Placed<Solid>[] = [];
  #colliders: Collider[] = [];
  #surface = new Memo();
  /** How far its solids reach from its origin. */
  #radius = 0;
  /** The pose at which the current rewind began. */
  #rewindFrom: Pose | undefined;

  constructor(world: World, free: boolean) {
    this.#world = world;
    const description = free ? RigidBodyDesc.dynamic().setCcdEnabled(true) : RigidBodyDesc.kinematicPositionBased();
    this.rigid = world.createRigidBody(description.setUserData(this));
  }

  get pose(): Pose {
    const { x, y, z, w } = this.rigid.rotation();
    return { position: this.position, rotation: [x, y, z, w] };
  }

  get position(): Vector {
    return vectorOf(this.rigid.translation());
  }

  get matrix(): Matrix {
    const { position, rotation } = this.pose;
    return composeMatrix(position, rotation);
  }

  /** Where its description puts it. */
  get startMatrix(): Matrix {
    return composeMatrix(this.#start.position, this.#start.rotation);
  }

  get motion(): Motion {
    return { position: this.position, velocity: vectorOf(this.rigid.linvel()) };
  }

  /** A quick figure that `distanceAtStart` is never less than. */
  leastDistanceAtStart(place: Vector): number {
    return vec3.distance(place, this.#start.position) - this.#radius;
  }

  /** The distance from a place to the body, were the body at its start. It is 0 inside. */
  distanceAtStart(place: Vector): number {
    const now = xyz(transformPoint(multiply(this.matrix, inverse(this.startMatrix)), place));
    const distances = this.#colliders.map((collider) => {
      const nearest = collider.projectPoint(now, true);
      return nearest ? vec3.distance(vectorOf(nearest.point), vectorOf(now)) : Infinity;
    });
    return Math.min(...distances);
  }

  /** `solids` are placed within `matrix`. A free body whose matrix changes starts again from there. */
  follow(matrix: Matrix, solids: readonly Placed<Solid>[], body?: BodyPart): void {
    this.part = body;
    if (!this.#described || !nearlyEqual(matrix, this.#described)) {
      this.#start = poseOf(matrix);
      this.scaling = multiply(inverse(composeMatrix(this.#start.position, this.#start.rotation)) ?? IDENTITY, matrix);
      if (body || !this.#described) {
        this.revision++;
        this.restart();
      } else {
        // Moved kinematically rather than teleported, so that it pushes what is in its way.
        this.rigid.setNextKinematicTranslation(xyz(this.#start.position));
        this.rigid.setNextKinematicRotation(xyzw(this.#start.rotation));
      }
      this.#described = matrix;
    }
    this.#updateColliders(solids.map(({ part, matrix: inner }) => ({ part, matrix: multiply(this.scaling, inner) })));
  }

  /** Called before each step, after any `follow`. */
  beginStep(): void {
    this.previousVelocity = vectorOf(this.rigid.linvel());
    this.#updateSurface();
  }

  restart(): void {
    const { velocity = [0, 0, 0], spin = [0, 0, 0] } = this.part ?? {};
    this.teleport(this.#start, velocity, spin);
  }

  /** How far a position lies from the start, along the unit vector `down`. */
  fallen(position: Vector, down: ReadonlyVec3): number {
    return vec3.dot(position, down) - vec3.dot(this.#start.position, down);
  }

  /** `spin` is in degrees a second. */
  teleport({ position, rotation }: Pose, velocity: Vector = [0, 0, 0], spin: Vector = [0, 0, 0]): void {
    this.rigid.setTranslation(xyz(position), true);
    this.rigid.setRotation(xyzw(rotation), true);
    this.rigid.setLinvel(xyz(velocity), true);
    this.rigid.setAngvel(xyz(vec3.scale([], spin, RADIANS)), true);
  }

  /** Puts the body `share` of the way back to its starting pose, along an arch. */
  rewind(share: number): void {
    const from = (this.#rewindFrom ??= this.pose);
    const to = this.#start;
    const [x, y, z] = lerp(from.position, to.position, share);
    const arch = share * (1 - share) * vec3.distance(from.position, to.position);
    if (share === 1) this.restart();
    else this.teleport({ position: [x, y + arch, z], rotation: quat.slerp([], from.rotation, to.rotation, share) });
  }

  endRewind(): void {
    this.#rewindFrom = undefined;
  }

  #updateColliders(solids: readonly Placed<Solid>[]): void {
    const unchanged = solids.every(({ part, matrix }, at) => {
      const old = this.#solids[at];
      return (
        old?.part.mesh === part.mesh &&
        old.part.relief?.heights === part.relief?.heights &&
        nearlyEqual(old.matrix, matrix, 1e-5)
      );
    });
    if (unchanged && solids.length === this.#solids.length) return;
    for (const collider of this.#colliders) this.#world.removeCollider(collider, true);
    if (this.part) this.revision++;
    const bounds = boundsAround(solids.map((solid) => ({ ...solid, clips: [] })));
    const corner = bounds?.[0].map((low, axis) => Math.max(-low, bounds[1][axis] as number)) ?? [];
    this.#radius = solids.some(({ part }) => part.relief) ? Infinity : Math.hypot(...corner);
    this.#solids = solids;
    this.#surface = new Memo();
    this.#colliders = solids.flatMap(({ part, matrix }) => {
      const description = colliderOf(part, matrix, this.part !== undefined)
        ?.setFrictionCombineRule(CoefficientCombineRule.Min)
        .setRestitutionCombineRule(CoefficientCombineRule.Max)
        .setActiveEvents(this.part ? ActiveEvents.COLLISION_EVENTS : ActiveEvents.NONE);
      return description ? this.#tryToCreate(description) : [];
    });
  }

  /** Rapier throws for a hull that is too thin beside its length. Such a solid is left out, as a tiny one is. */
  #tryToCreate(description: ColliderDesc): Collider[] {
    try {
      return [this.#world.createCollider(description, this.rigid)];
    } catch {
      return [];
    }
  }

  /** Rapier has only one friction, so a body gets its static or its kinetic one according to its speed. */
  #updateSurface(): void {
    const { grip = FIXED_FRICTION, friction: kinetic = FIXED_FRICTION, bounce = 0, density = 1 } = this.part ?? {};
    const friction = vec3.length(this.previousVelocity) > SLIDING_SPEED ? Math.min(grip, kinetic) : grip;
    if (!this.#surface.differs([friction, bounce, density])) return;
    this.rigid.wakeUp();
    for (const collider of this.#colliders) {
      collider.setFriction(friction);
      collider.setRestitution(bounce);
      collider.setDensity(density);
    }
  }
}
