// Turns a moving head towards a direction.
import { clamp, type Vector } from '../../../core/node/values';
import type { Pair } from '../../../core/patch/schema';

export interface Mounting {
  /** Whether its base is above it, so that at half tilt it points down. */
  hangs: boolean;
  /** Where it tilts to at half pan, in degrees round the vertical: 0 is towards the audience, and 90 to the right. */
  facing: number;
  /** How far it turns, in degrees. */
  travel: Pair;
}

/** Degrees from the middle of each travel. */
export type HeadPose = readonly [pan: number, tilt: number];

const DEGREES = 180 / Math.PI;
/** Nearer than this to its own axis, in degrees, pan makes no difference that is worth turning for. */
const ON_AXIS = 0.05;

export function directionOf([pan, tilt]: HeadPose, { hangs, facing }: Mounting): Vector {
  const down = hangs ? -1 : 1;
  const round = (facing - down * pan) / DEGREES;
  const out = Math.sin(tilt / DEGREES);
  return [out * Math.sin(round), down * Math.cos(tilt / DEGREES), out * Math.cos(round)];
}

/** A head can point one way in several poses. This is the nearest to `from`, or if none is in reach, the best that is. */
export function aimAt([x, y, z]: Vector, from: HeadPose, mounting: Mounting): HeadPose {
  const { hangs, facing, travel } = mounting;
  const down = hangs ? -1 : 1;
  if (!(Math.hypot(x, y, z) > 0)) return from;
  const tilt = Math.atan2(Math.hypot(x, z), down * y) * DEGREES;
  const pan = tilt < ON_AXIS ? from[0] : down * (facing - Math.atan2(x, z) * DEGREES);
  const nearest = Math.round((from[0] - pan) / 180);
  const poses = [0, -1, 1, -2, 2].map((step): HeadPose => {
    const halfTurns = nearest + step;
    return [
      clamp(pan + 180 * halfTurns, -travel[0] / 2, travel[0] / 2),
      clamp(halfTurns % 2 ? -tilt : tilt, -travel[1] / 2, travel[1] / 2),
    ];
  });
  const costOf = (pose: HeadPose): number => {
    const [ownX, ownY, ownZ] = directionOf(pose, mounting);
    const miss = 1 - (ownX * x + ownY * y + ownZ * z) / Math.hypot(x, y, z);
    return 1e7 * miss + Math.abs(pose[0] - from[0]) + Math.abs(pose[1] - from[1]);
  };
  return poses.reduce((best, pose) => (costOf(pose) < costOf(best) ? pose : best));
}
