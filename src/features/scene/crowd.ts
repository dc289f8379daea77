// The people in a scene, as they are shown: moving smoothly between reports, and fading in and out.
import { STEP_SECONDS, clamp, wrap, type Vector } from '../../core/node/values';
import type { RoomMember, ViewerPose } from './devices';
import { addScaled, lerp, transformMatrix, transformPoint } from './matrices';

/** The share of the way to its last report that a visitor goes in one step. */
const EASING = 0.35;
/** A visitor who is reported further away than this has been teleported, and does not glide there. */
const JUMP_DISTANCE = 8;
/** Those who follow one guide stand this far apart. */
const TOUR_SPACING = 0.9;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export interface ShownVisitor extends RoomMember, ViewerPose {
  velocity: Vector;
  opacity: number;
  /** In seconds. */
  age: number;
}

/** Everyone on a tour is at the same place, so they are shown as a group just behind it. */
function placeOf({ position, heading, guided, seat }: RoomMember & ViewerPose): Vector {
  if (!guided) return position;
  const radius = TOUR_SPACING * Math.sqrt(seat);
  const angle = seat * GOLDEN_ANGLE;
  return transformPoint(transformMatrix(position, [0, heading, 0]), [
    radius * Math.sin(angle),
    0,
    radius * Math.abs(Math.cos(angle)),
  ]);
}

export class Crowd {
  /** Each keeps their index for as long as they are shown. */
  readonly slots: (ShownVisitor | undefined)[] = [];
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  /** The first of `people` is this page's own, who is shown exactly where they are. */
  step(people: readonly (RoomMember & ViewerPose)[], fadeSeconds: number): void {
    const { slots } = this;
    const fade = STEP_SECONDS / fadeSeconds;
    for (const [index, shown] of slots.entries()) {
      if (!shown || people.some(({ client }) => client === shown.client)) continue;
      const opacity = shown.opacity - fade;
      slots[index] =
        opacity > 0 ? { ...shown, opacity, velocity: [0, 0, 0], age: shown.age + STEP_SECONDS } : undefined;
    }
    for (const [order, person] of people.entries()) {
      const known = slots.findIndex((shown) => shown?.client === person.client);
      const index = known >= 0 ? known : [...slots, undefined].indexOf(undefined);
      if (index >= this.#most) continue;
      const last = slots[index];
      const target = order === 0 ? person.position : placeOf(person);
      const glides = last && Math.hypot(...addScaled(target, last.position, -1)) < JUMP_DISTANCE;
      const from = glides ? last : { ...person, position: target };
      const share = order === 0 ? 1 : EASING;
      const position = lerp(from.position, target, share);
      slots[index] = {
        ...person,
        position,
        heading: from.heading + share * (wrap(person.heading - from.heading + 180, 360) - 180),
        pitch: from.pitch + share * (person.pitch - from.pitch),
        velocity: addScaled([0, 0, 0], addScaled(position, from.position, -1), 1 / STEP_SECONDS),
        opacity: order === 0 ? 1 : clamp((last?.opacity ?? 0) + 4 * fade, 0, 1),
        age: (last?.age ?? 0) + STEP_SECONDS,
      };
    }
  }
}
