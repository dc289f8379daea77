// Where the joints of the camera's stand-in dancers are at any time, in field space, before the camera's mirror.

export type JointPlace = readonly [x: number, y: number];

export type Five = readonly [JointPlace, JointPlace, JointPlace, JointPlace, JointPlace];

export interface DancerPose {
  /** The hips, waist, chest, nape and head. */
  spine: Five;
  /** How far the head is tilted, in radians. */
  tilt: number;
  /** The dancer faces the camera, so the right side comes first. An arm is the chest, shoulder, elbow, wrist and fingers. */
  arms: Five[];
  /** A leg is the hip, knee, calf, ankle and toes. */
  legs: Five[];
}

/** The dance repeats after this many seconds, and every movement fits it a whole number of times. */
const DANCE_SECONDS = 96;
export const FLOOR = -0.82;
const THIGH = 0.41;
const SHIN = 0.4;

/** Returns a function that gives the value at this time of a sine with so many cycles in the dance. */
export function swayAt(seconds: number): (cycles: number, offset?: number) => number {
  return (cycles, offset = 0) => Math.sin((2 * Math.PI * cycles * seconds) / DANCE_SECONDS + offset);
}

/** `range` multiplies how far the dancer goes across the stage. */
export function dancerAt(seconds: number, range = 1): DancerPose {
  const sway = swayAt(seconds);
  const travel = (lag: number): number => range * 0.62 * sway(5, lag) + 0.16 * sway(13, 2.6 * lag);
  const hips: JointPlace = [travel(0) + 0.05 * sway(32), FLOOR + 0.725 + 0.045 * sway(64, 1.6)];
  const lean = 0.24 * sway(16, 0.6) + 0.14 * sway(7, 2);
  const waist = reach(hips, 0.5 * lean, 0.17);
  const chest = reach(waist, lean, 0.23);
  const nape = reach(chest, 1.3 * lean, 0.12);
  const head = reach(nape, 1.7 * lean + 0.15 * sway(24), 0.125);

  const arm = (side: number): Five => {
    // Each joint follows the one before it a little late, which is what makes an arm flow.
    const lift = (lag: number): number => 1.55 + 0.85 * sway(16, side * 0.9 - lag) + 0.5 * sway(11, side * 2.1 - lag);
    const shoulder = reach(chest, lean + side * 1.1, 0.125);
    const elbow = reach(shoulder, lean + side * lift(0), 0.26);
    const wrist = reach(elbow, lean + side * (lift(0.7) - 0.35), 0.24);
    return [chest, shoulder, elbow, wrist, reach(wrist, lean + side * (lift(1.3) - 0.3), 0.12)];
  };
  const leg = (side: number): Five => {
    const socket = reach(hips, side * 1.9, 0.05);
    const stride = sway(32, side * (Math.PI / 2));
    const raised = Math.max(0, stride) ** 2 * (0.17 + 0.12 * sway(6, side));
    const foot: JointPlace = [travel(0.04) + side * (0.17 + 0.9 * raised), FLOOR + 0.05 + raised];
    const knee = kneeBetween(socket, foot, side);
    const ankle = towards(knee, foot, SHIN);
    return [socket, knee, towards(knee, ankle, 0.12), ankle, reach(ankle, side * (2 + 1.5 * raised), 0.115)];
  };
  return { spine: [hips, waist, chest, nape, head], tilt: -1.7 * lean, arms: [-1, 1].map(arm), legs: [-1, 1].map(leg) };
}

/** Two dancers who start on either side of the stage, and cross about every ten seconds. */
export function duetAt(seconds: number): DancerPose[] {
  return [dancerAt(seconds + 3, 1.7), dancerAt(seconds + 31.8, 1.7)];
}

/** `angle` is in radians, clockwise from straight up. */
export function reach([x, y]: JointPlace, angle: number, length: number): JointPlace {
  return [x + length * Math.sin(angle), y + length * Math.cos(angle)];
}

export function heading(from: JointPlace, to: JointPlace): number {
  return Math.atan2(to[0] - from[0], to[1] - from[1]);
}

export function towards(from: JointPlace, to: JointPlace, length: number): JointPlace {
  return reach(from, heading(from, to), length);
}

/** Where the knee goes, by the law of cosines. It bends outwards. */
function kneeBetween(socket: JointPlace, foot: JointPlace, side: number): JointPlace {
  const span = Math.min(Math.hypot(foot[0] - socket[0], foot[1] - socket[1]), THIGH + SHIN);
  const opening = Math.acos(Math.min(1, (THIGH ** 2 + span ** 2 - SHIN ** 2) / (2 * THIGH * span)));
  return reach(socket, heading(socket, foot) - side * opening, THIGH);
}
