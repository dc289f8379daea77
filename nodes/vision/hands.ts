import { choice, clamp, count, defineProcess, field, output, type InputValues, type Vector } from '../../src/core/node';
import { FINGERTIP, HAND, WRIST } from '../../src/features/tracking/detection';
import type { Figure, TrackedJoint } from '../../src/features/tracking/devices';
import {
  TRACKING_GLSL,
  drawnBones,
  jointPoint,
  trackingBuffers,
  trackingKernels,
  trackingPorts,
} from '../../src/features/tracking/node-parts';
import { placeOf, speedOf, trackingProcess } from '../../src/features/tracking/node-process';

/** The gap between thumb and index finger, as a share of the hand's length, when they touch and when they are apart. */
const PINCH_GAP = [0.08, 0.4] as const;
/** `pinching` turns on above the first pinch, and off below the second. */
const PINCHING = [0.75, 0.55] as const;
/** How many times further from the wrist a fingertip is than its knuckle, in a fist and in an open hand. */
const REACH = [1, 1.7] as const;
const ORIGIN: Vector = [0, 0, 0];

const ports = {
  source: field('The picture to look in, with hands close to the camera.'),
  hand: choice('Which hand’s places it gives: the one that came first, or the person’s own left or right.', [
    'first',
    'left',
    'right',
  ]),
  most: count('The most hands that it follows. It is quickest while it has found that many.', {
    default: 2,
    min: 1,
    max: 4,
  }),
  ...trackingPorts,
};

const tip = (finger: string): ReturnType<typeof output<'vector'>> =>
  output('vector', `The tip of the chosen hand’s ${finger}.`);

const NO_HAND = {
  present: false,
  pinch: 0,
  pinching: false,
  open: 0,
  speed: 0,
  palm: ORIGIN,
  thumb: ORIGIN,
  index: ORIGIN,
  middle: ORIGIN,
  ring: ORIGIN,
  little: ORIGIN,
};

const shareOf = (value: number, [low, high]: readonly [number, number]): number =>
  clamp((value - low) / (high - low), 0, 1);

function valuesOf(figures: readonly Figure[], { hand }: InputValues<typeof ports>, last = NO_HAND): typeof NO_HAND {
  const figure = figures.find(
    ({ appearance: [leftness = 0] }) => hand === 'first' || (hand === 'left') === leftness > 0.5,
  );
  if (!figure) return { ...last, present: false, pinch: 0, pinching: false, open: 0, speed: 0 };
  const joint = (index: number): TrackedJoint => figure.joints[index] as TrackedJoint;
  const gap = (a: number, b: number): number => Math.hypot(joint(a).x - joint(b).x, joint(a).y - joint(b).y);
  const mean = (joints: readonly number[], of: (index: number) => number): number =>
    joints.reduce((sum, index) => sum + of(index), 0) / joints.length;
  const { thumb, index, middle, ring, little } = FINGERTIP;
  // A finger's knuckle is three joints before its tip.
  const reachOf = (finger: number): number => gap(finger, WRIST) / (gap(finger - 3, WRIST) + 1e-6);
  const straightness = (finger: number): number => shareOf(reachOf(finger), REACH);
  // In a fist the thumb lies on the index finger too, but that finger is rolled in, and so are the others.
  const isNoFist = Math.max(shareOf(reachOf(index), [1, 1.12]), Math.min(1, 2 * straightness(middle)));
  const pinch = (1 - shareOf(gap(thumb, index) / figure.size, PINCH_GAP)) * isNoFist;
  return {
    present: true,
    pinch,
    pinching: pinch > PINCHING[last.pinching ? 1 : 0],
    open: mean([index, middle, ring, little], straightness),
    speed: mean(HAND.middle, (at) => speedOf(joint(at))),
    palm: [mean(HAND.middle, (at) => joint(at).x), mean(HAND.middle, (at) => joint(at).y), 0],
    thumb: placeOf(joint(thumb)),
    index: placeOf(joint(index)),
    middle: placeOf(joint(middle)),
    ring: placeOf(joint(ring)),
    little: placeOf(joint(little)),
  };
}

export default defineProcess({
  doc: 'Finds hands close to the camera: their fingertips, and whether one of them pinches or is open.',
  aliases: ['fingers', 'pinch', 'gesture', 'leap', 'mediapipe', 'hand tracking', 'fist'],
  downloads: 'hands',
  inputs: ports,
  outputs: {
    joints: output('points', 'The 21 joints of every hand, with their velocities.'),
    tips: output('points', 'Their fingertips alone.'),
    bones: output('field', 'Their bones, as lines.'),
    count: output('number', 'How many hands there are.'),
    enter: output('event', 'Fires when a hand comes in.'),
    leave: output('event', 'Fires when a hand has gone.'),
    present: output('boolean', 'Whether the chosen hand is there. While it is not, its places stay where they were.'),
    pinch: output('number', 'From 0 with its thumb and index finger apart, to 1 as they touch.'),
    pinching: output('boolean', 'Whether they touch.'),
    open: output('number', 'From 0 for a fist, to 1 for an open hand.'),
    speed: output('number', 'How fast its palm moves, in field units a second.'),
    palm: output('vector', 'The middle of the chosen hand’s palm.'),
    thumb: tip('thumb'),
    index: tip('index finger'),
    middle: tip('middle finger'),
    ring: tip('ring finger'),
    little: tip('little finger'),
  },
  uses: TRACKING_GLSL,
  cost: 2,
  pictures: ['table'],
  pointCount: ({ most }) => ({
    joints: { count: most * HAND.joints, weight: 1 },
    tips: { count: 5 * most, weight: 1 },
  }),
  buffers: ({ most }, stage, _needs, _fed, isRead) => trackingBuffers(HAND, most, stage, isRead('bones')),
  kernels: trackingKernels(HAND),
  bodies: {
    joints: (inputs, { pictures: { table } }) =>
      jointPoint(HAND, inputs, table, `index / ${HAND.joints}`, `index % ${HAND.joints}`),
    tips: (inputs, { pictures: { table } }) => jointPoint(HAND, inputs, table, 'index / 5', '4 + index % 5 * 4'),
    bones: drawnBones,
  },
  create: (context) => trackingProcess('hands', context, valuesOf, ({ palm }) => palm !== ORIGIN),
});
