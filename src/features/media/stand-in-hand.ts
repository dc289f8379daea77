// Where the joints of the camera's stand-in hand are at any time, in field space, before the camera's mirror.
import { eased } from '../../core/node/values';
import { reach, swayAt, type Five, type JointPlace } from './stand-in-poses';

/** Five fingers, from the thumb. Each is the wrist and then four joints, out to its tip. */
export type HandPose = Five[];

/** A right hand with its palm to the camera. It wanders, and pinches for five seconds in every eight. */
export function handAt(seconds: number): HandPose {
  const sway = swayAt(seconds);
  const pinch = eased(2 * sway(12, -0.9) + 1.3);
  const wrist: JointPlace = [0.85 * sway(7) - 0.15, -0.6 + 0.32 * sway(11, 1)];
  const lean = 0.2 * sway(7, 0.7);
  /** The first two give where its base lies from the wrist. */
  const finger = (angle: number, far: number, length: number, angles: readonly [number, number, number]): Five => {
    const base = reach(wrist, lean + angle, far);
    const middle = reach(base, lean + angles[0], 0.45 * length);
    const last = reach(middle, lean + angles[1], 0.3 * length);
    return [wrist, base, middle, last, reach(last, lean + angles[2], 0.25 * length)];
  };
  return [
    finger(0.95, 0.15, 0.48, [0.85 + 0.1 * pinch, 0.8 - 0.1 * pinch, 0.9 - 0.6 * pinch]),
    finger(0.3, 0.47, 0.42 - 0.06 * pinch, [0.25 + 0.6 * pinch, 0.25 + 1.5 * pinch, 0.25 + 2.2 * pinch]),
    finger(0.06, 0.47, 0.47, [0.03, 0.03, 0.05]),
    finger(-0.18, 0.44, 0.44, [-0.17, -0.17, -0.13]),
    finger(-0.42, 0.4, 0.34, [-0.42, -0.42, -0.38]),
  ];
}
