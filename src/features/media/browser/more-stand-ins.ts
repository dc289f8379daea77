// The two dancers and the hand. They have clothes, faces and shading, which the tracking models need to be sure of them.
import { handAt, type HandPose } from '../stand-in-hand';
import { duetAt, heading, reach, towards, type DancerPose, type JointPlace } from '../stand-in-poses';
import { limb, type Context2d } from './limb';

/** For each of the two dancers: the colours of the shirt, the trousers, the skin and the hair. */
const COSTUMES = [
  ['#e8684a', '#6b5f86', '#f0c8ae', '#6b3a22'],
  ['#58b4d8', '#7c8794', '#b9805c', '#35261f'],
] as const;

export function drawStandIn(context: Context2d, kind: 'two dancers' | 'hand', seconds: number): void {
  if (kind === 'hand') return drawHand(context, handAt(seconds));
  for (const [index, pose] of duetAt(seconds).entries()) drawDressed(context, pose, COSTUMES[index] ?? []);
}

function drawDressed(
  context: Context2d,
  { spine, tilt, arms, legs }: DancerPose,
  [shirt, trousers, skin, hair]: readonly string[],
): void {
  const fill = (colour = '', limbs: readonly (readonly JointPlace[])[], radii: readonly number[]): void => {
    context.fillStyle = colour;
    context.beginPath();
    for (const joints of limbs) limb(context, joints.slice(0, radii.length), radii);
    context.fill();
  };
  const [, , , nape, head] = spine;
  const onHead = (angle: number, far: number): JointPlace => reach(head, angle - tilt, far);
  fill(skin, legs, [0, 0, 0.03, 0.027, 0.02]);
  fill(trousers, legs, [0.085, 0.056, 0.052, 0.032]);
  fill(skin, arms, [0, 0.047, 0.036, 0.024, 0.02]);
  fill(skin, [[nape, head]], [0.038, 0.036]);
  fill(trousers, [spine], [0.115, 0.09]);
  fill(shirt, [spine.slice(1)], [0.1, 0.118, 0.035]);
  fill(
    shirt,
    arms.map(([chest, shoulder, elbow]) => [chest, shoulder, towards(shoulder, elbow, 0.12)]),
    [0.08, 0.056, 0.046],
  );
  fill(hair, [[onHead(0, 0.025)]], [0.08]);
  fill(skin, [[onHead(0, 0), onHead(Math.PI, 0.04)]], [0.064, 0.048]);
  fill(hair, [[onHead(-1.5, 0.026)], [onHead(1.5, 0.026)], [onHead(-2.85, 0.05), onHead(2.85, 0.05)]], [0.006, 0.006]);
}

/** Each layer is thinner and lighter than the one under it, which makes the fingers look round. */
function drawHand(context: Context2d, fingers: HandPose): void {
  for (let layer = 0; layer < 10; layer++) {
    const share = 1 - layer / 12;
    const radii = (...widths: number[]): number[] => widths.map((width) => width * share);
    context.fillStyle = `hsl(20 48% ${72 - 26 * share ** 3}%)`;
    context.beginPath();
    for (const [index, finger] of fingers.entries()) {
      const [wrist, base] = finger;
      limb(
        context,
        finger,
        index === 0 ? radii(0.12, 0.11, 0.068, 0.056, 0.045) : radii(0.12, 0.062, 0.052, 0.046, 0.04),
      );
      limb(context, [base, fingers[index + 1]?.[1] ?? wrist], radii(0.06, 0.06));
      if (index === 2) limb(context, [wrist, reach(wrist, heading(base, wrist), 0.9)], radii(0.13, 0.17));
    }
    context.fill();
  }
}
