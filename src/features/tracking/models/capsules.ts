// Rounded bars along a person's bones, which stand in for what their outline lacks.
import { BODY, BODY_JOINT, SEEN_SCORE } from '../detection';
import { between, type Xy } from '../image';
import { cropAround, heightOf, type Pose } from './pose';

export interface Capsule {
  from: Xy;
  to: Xy;
  radius: number;
}

/** Half the width of each part, as a share of the person's height. A `core` is thinner than any real limb. */
const RADII = { head: 0.055, trunk: 0.09, limb: 0.03, core: 0.011 };
const SURE_SCORE = 0.45;

/** With an outline, they only mend its gaps. Without one, as behind another person, they make a rough figure. */
export function capsulesOf(pose: Pose, hasOutline: boolean): Capsule[] {
  const height = heightOf(pose);
  const at = (joint: number): Xy => pose.places[joint] as Xy;
  const bones = BODY.bones
    .filter((ends) => ends.every((joint) => (pose.scores[joint] as number) > (hasOutline ? SURE_SCORE : SEEN_SCORE)))
    .map(([from, to]) => ({ from: at(from), to: at(to), radius: height * (hasOutline ? RADII.core : RADII.limb) }));
  if (hasOutline) return bones;
  const hips = cropAround(pose).centre;
  return [
    ...bones,
    { from: at(BODY_JOINT.head), to: at(BODY_JOINT.head), radius: height * RADII.head },
    { from: between(at(BODY_JOINT.neck), hips, 0.25), to: hips, radius: height * RADII.trunk },
  ];
}
