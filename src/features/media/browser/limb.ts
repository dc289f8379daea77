// Draws a limb of a stand-in.
import { heading, reach, type JointPlace } from '../stand-in-poses';

export type Context2d = OffscreenCanvasRenderingContext2D;

/** Adds discs at the joints and tapering bones between them, all wound one way so that they fill as one shape. */
export function limb(context: Context2d, joints: readonly JointPlace[], radii: readonly number[]): void {
  for (const [index, joint] of joints.entries()) {
    const radius = radii[index] ?? 0;
    context.moveTo(joint[0] + radius, joint[1]);
    context.arc(...joint, radius, 0, 2 * Math.PI);
    const next = joints[index + 1];
    if (!next) continue;
    const across = heading(joint, next) + Math.PI / 2;
    const nextRadius = radii[index + 1] ?? 0;
    context.moveTo(...reach(joint, across, radius));
    context.lineTo(...reach(next, across, nextRadius));
    context.lineTo(...reach(next, across, -nextRadius));
    context.lineTo(...reach(joint, across, -radius));
    context.closePath();
  }
}
