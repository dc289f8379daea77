// One Rapier joint that follows its description.
import {
  JointAxis,
  JointData,
  MotorModel,
  type ImpulseJoint,
  type RigidBody,
  type UnitImpulseJoint,
  type World,
} from '@dimforge/rapier3d-compat';
import { vec3 } from 'gl-matrix';
import { Memo } from '../../../core/node/memo';
import type { Matrix } from '../../../core/node/scene';
import { STEP_SECONDS, clamp, wrap } from '../../../core/node/values';
import type { Joint } from '../description';
import { IDENTITY, column, inverse, multiply, poseOf } from '../matrices';
import type { PhysicsBody } from './body';
import { xyz, xyzw } from './colliders';

/** How quickly a motor closes the gap to its position, in shares of the gap a second. */
const SERVO_RATE = 12;
/** How stiffly a motor holds its speed. Its strength is what limits it. */
const MOTOR_GAIN = 1e6;

/** The ways in which each kind can be limited. */
const AXES: Record<Joint['kind'], JointAxis[]> = {
  hinge: [JointAxis.AngX],
  slider: [JointAxis.LinX],
  ball: [JointAxis.AngY, JointAxis.AngZ],
  fixed: [],
  spring: [],
};

/** Where a joint meets its first end and its second, in the world. They differ only for a spring. */
export interface JointSpace {
  frame: Matrix;
  end: Matrix;
}

export type Ends = readonly [first: PhysicsBody, second: PhysicsBody | undefined];

export class Link {
  /** The second is undefined where the joint holds on to the world. */
  readonly ends: Ends;
  /** In radians or units. A hinge counts on past a whole turn. */
  travel = 0;
  readonly #world: World;
  readonly #ground: RigidBody;
  /** The joint's own axes, in the space of each end. Its x is the axis. */
  readonly #frames: readonly [Matrix, Matrix];
  readonly #length: number;
  readonly #construction = new Memo<ImpulseJoint>();
  readonly #settings = new Memo();
  #joint: ImpulseJoint | undefined;

  constructor(world: World, ground: RigidBody, { frame, end }: JointSpace, ends: Ends) {
    this.#world = world;
    this.#ground = ground;
    this.ends = ends;
    const inBody = (body: PhysicsBody | undefined, matrix: Matrix): Matrix =>
      multiply(inverse(body?.startMatrix ?? IDENTITY) ?? IDENTITY, matrix);
    this.#frames = [inBody(ends[0], frame), inBody(ends[1], end)];
    this.#length = vec3.distance(column(frame, 3), column(end, 3));
  }

  measure(kind: Joint['kind']): void {
    const [first, second] = this.ends;
    const holder = multiply(second?.matrix ?? IDENTITY, this.#frames[1]);
    const { position, rotation } = poseOf(
      multiply(inverse(holder) ?? IDENTITY, multiply(first.matrix, this.#frames[0])),
    );
    const [x = 0, y = 0, z = 0, w = 1] = rotation;
    if (kind === 'hinge') this.travel += wrap(2 * Math.atan2(x, w) - this.travel + Math.PI, 2 * Math.PI) - Math.PI;
    else if (kind === 'ball') this.travel = 2 * Math.asin(Math.min(1, Math.hypot(y, z)));
    else this.travel = kind === 'slider' ? position[0] : vec3.length(position);
  }

  follow(part: Joint): void {
    const { kind, limits, motor, spring } = part;
    const { rigid } = this.ends[0];
    // Rapier can neither change a spring nor switch a limit or a motor off, so those need a new joint.
    const joint = this.#construction.get([!limits, !motor, ...Object.values(spring)], () => this.#create(part));
    const [low = -Infinity, high = Infinity] = limits ?? [];
    if (this.#settings.differs([low, high, motor?.target, motor?.strength])) rigid.wakeUp();
    // The typed joints have no limits for a ball.
    for (const axis of limits ? AXES[kind] : [])
      this.#world.impulseJoints.raw.jointSetLimits(joint.handle, axis as number, low, high);
    if (!motor || AXES[kind].length !== 1) return;
    const driven = joint as UnitImpulseJoint;
    const speed = motor.drives === 'speed' ? motor.target : SERVO_RATE * (clamp(motor.target, low, high) - this.travel);
    driven.configureMotorModel(MotorModel.AccelerationBased);
    driven.configureMotorVelocity(clamp(speed, -1 / STEP_SECONDS, 1 / STEP_SECONDS), MOTOR_GAIN);
    driven.setMotorMaxForce(motor.strength);
    if (Math.abs(speed) > 1e-3) rigid.wakeUp();
  }

  dispose(): void {
    if (this.#joint?.isValid()) this.#world.removeImpulseJoint(this.#joint, true);
  }

  #create(part: Joint): ImpulseJoint {
    this.dispose();
    const [first, second] = this.ends;
    // The second end comes first for Rapier, so that angles are those of the first.
    const joint = this.#world.createImpulseJoint(
      jointDataOf(part, this.#length),
      second?.rigid ?? this.#ground,
      first.rigid,
      true,
    );
    const held = poseOf(this.#frames[0]);
    const holder = poseOf(this.#frames[1]);
    joint.setLocalFrame1(xyz(holder.position), xyzw(holder.rotation));
    joint.setLocalFrame2(xyz(held.position), xyzw(held.rotation));
    joint.setContactsEnabled(part.kind === 'spring');
    return (this.#joint = joint);
  }
}

function jointDataOf({ kind, spring }: Joint, length: number): JointData {
  const origin = xyz([0, 0, 0]);
  const unturned = xyzw([0, 0, 0, 1]);
  if (kind === 'hinge') return JointData.revolute(origin, origin, xyz([1, 0, 0]));
  if (kind === 'slider') return JointData.prismatic(origin, origin, xyz([1, 0, 0]));
  if (kind === 'ball') return JointData.spherical(origin, origin);
  if (kind === 'fixed') return JointData.fixed(origin, unturned, origin, unturned);
  return JointData.spring(spring.slack * length, spring.stiffness, spring.damping, origin, origin);
}
