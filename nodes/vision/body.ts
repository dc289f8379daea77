import {
  choice,
  count,
  defineProcess,
  field,
  number,
  output,
  withRows,
  type InputValues,
  type Vector,
  type InputGlsl,
} from '../../src/core/node';
import type { BodyResources } from '../../src/core/node/definition';
import { BODY, BODY_JOINT } from '../../src/features/tracking/detection';
import type { Figure, TrackedJoint } from '../../src/features/tracking/devices';
import {
  TRACKING_GLSL,
  declareBones,
  drawnBones,
  jointPoint,
  trackingBuffers,
  trackingKernels,
  trackingPorts,
} from '../../src/features/tracking/node-parts';
import { placeOf, speedOf, trackingProcess } from '../../src/features/tracking/node-process';

/** Someone else becomes the nearest only by looking this many times taller, so that the choice does not flicker. */
const NEARER = 1.15;
const ORIGIN: Vector = [0, 0, 0];

const ports = {
  source: field('The picture to look in, usually the camera.'),
  person: choice('Whose places it gives: who came first of those present, who looks largest, or who has a number.', [
    'first',
    'nearest',
    'by number',
  ]),
  number: number('That person’s number. They keep it as they cross others, leave and return.', {
    default: 1,
    min: 1,
    max: 6,
    integer: true,
    rate: 'uniform',
    only: { person: ['by number'] },
  }),
  most: count('The most people that it follows. With two, a duet is always 1 and 2.', { default: 6, min: 1, max: 6 }),
  speeds: choice('Whether the head, each hand and each foot has an output for its speed.', ['hidden', 'shown']),
  softness: number('How soft the mask’s edge is.', { default: 0.3, min: 0, max: 1 }),
  ...trackingPorts,
};

const place = (what: string): ReturnType<typeof output<'vector'>> =>
  output('vector', `Where the chosen person’s ${what} is.`);
const speed = (what: string): ReturnType<typeof output<'number'>> =>
  output('number', `How fast the ${what} moves, in field units a second.`, { only: { speeds: ['shown'] } });

function choose(figures: readonly Figure[], inputs: InputValues<typeof ports>, lastNumber = 0): Figure | undefined {
  if (inputs.person === 'first') return figures[0];
  if (inputs.person === 'by number') return figures.find((figure) => figure.number === Math.round(inputs.number));
  const sizeOf = (figure: Figure): number => figure.size * (figure.number === lastNumber ? NEARER : 1);
  return figures.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0];
}

const NOBODY = {
  who: 0,
  head: ORIGIN,
  leftHand: ORIGIN,
  rightHand: ORIGIN,
  leftFoot: ORIGIN,
  rightFoot: ORIGIN,
  centre: ORIGIN,
  size: 0,
  speed: 0,
  headSpeed: 0,
  leftHandSpeed: 0,
  rightHandSpeed: 0,
  leftFootSpeed: 0,
  rightFootSpeed: 0,
};

function valuesOf(figures: readonly Figure[], inputs: InputValues<typeof ports>, last = NOBODY): typeof NOBODY {
  const figure = choose(figures, inputs, last.who);
  if (!figure) {
    const { head, leftHand, rightHand, leftFoot, rightFoot, centre, size } = last;
    return { ...NOBODY, head, leftHand, rightHand, leftFoot, rightFoot, centre, size };
  }
  const { joints } = figure;
  const joint = (name: keyof typeof BODY_JOINT): TrackedJoint => joints[BODY_JOINT[name]] as TrackedJoint;
  return {
    who: figure.number,
    head: placeOf(joint('head')),
    leftHand: placeOf(joint('leftHand')),
    rightHand: placeOf(joint('rightHand')),
    leftFoot: placeOf(joint('leftFoot')),
    rightFoot: placeOf(joint('rightFoot')),
    centre: placeOf(joint('pelvis')),
    size: figure.size,
    speed: joints.reduce((sum, each) => sum + speedOf(each), 0) / joints.length,
    headSpeed: speedOf(joint('head')),
    leftHandSpeed: speedOf(joint('leftHand')),
    rightHandSpeed: speedOf(joint('rightHand')),
    leftFootSpeed: speedOf(joint('leftFoot')),
    rightFootSpeed: speedOf(joint('rightFoot')),
  };
}

/** The weights turn the full picture's own colours into the mask, which puts its edge on theirs. */
function refinedMask(
  { source, softness }: InputGlsl<typeof ports>,
  { buffers, pictures }: Pick<BodyResources, 'buffers' | 'pictures'>,
): string {
  const moved = buffers.carried?.('p') ?? 'vec4(0.0)';
  return `
    vec4 weights = betweenTexels(${pictures.mask?.sampler}, stageUv(p - vec3(${moved}.xy, 0.0)));
    float cover = dot(weights, vec4(clamp(premultiply(${source('p')}).rgb, 0.0, 1.0), 1.0)), edge = 0.02 + 0.45 * ${softness};
    return vec4(vec3(smoothstep(0.5 - edge, 0.5 + edge, cover) * float(all(lessThanEqual(abs(p.xy), STAGE)))), 1.0);`;
}

export default defineProcess({
  doc: 'Finds up to six people in an ordinary picture: their joints, their outline, and where one of them has their head, hands and feet.',
  aliases: ['pose', 'skeleton', 'dancer', 'person', 'people', 'kinect', 'mediapipe', 'tracking', 'segmentation'],
  downloads: 'bodies',
  inputs: ports,
  outputs: {
    joints: output(
      'points',
      'Everyone’s 15 joints, with their velocities. They can emit, attract, stir and leave footprints.',
    ),
    hands: output('points', 'Everyone’s two hands alone.'),
    bones: output('field', 'Everyone’s bones, as lines.'),
    mask: output('field', 'White where there is a person, and black elsewhere.'),
    count: output('number', 'How many people there are.'),
    enter: output('event', 'Fires with the number of someone who comes in.'),
    leave: output('event', 'Fires with the number of someone who has gone.'),
    who: output(
      'number',
      'The chosen person’s number. It is 0 while there is none, and the places stay where they were.',
    ),
    head: place('head'),
    leftHand: place('own left wrist'),
    rightHand: place('own right wrist'),
    leftFoot: place('own left ankle'),
    rightFoot: place('own right ankle'),
    centre: place('pelvis'),
    size: output('number', 'About how tall they would stand, where the stage is 2 tall. It grows as they come nearer.'),
    speed: output('number', 'The mean speed of their joints, in field units a second.'),
    headSpeed: speed('head'),
    leftHandSpeed: speed('left hand'),
    rightHandSpeed: speed('right hand'),
    leftFootSpeed: speed('left foot'),
    rightFootSpeed: speed('right foot'),
  },
  uses: TRACKING_GLSL,
  cost: 3,
  pictures: ['table', 'mask'],
  pointCount: ({ most }) => ({
    joints: { count: most * BODY.joints, weight: 1 },
    hands: { count: 2 * most, weight: 1 },
  }),
  buffers: ({ most }, stage, _needs, _fed, isRead) => ({
    ...trackingBuffers(BODY, most, stage, isRead('bones')),
    ...(isRead('mask') && { carried: { size: withRows(stage, 36), precision: 'half' as const } }),
  }),
  kernels: [
    ...trackingKernels(BODY),
    {
      // The mask is as old as the model's last picture, so it is carried along with the bones.
      writes: 'carried',
      optional: true,
      glsl: ({ most }, { pictures: { table } }) => `
        ${declareBones(BODY)}
        vec3 sum = vec3(0.0, 0.0, 1e-6);
        for (int bone = 0; bone < ${most * BODY.bones.length}; bone++)
          sum += carriedByBone(${table.sampler}, BONES[bone % ${BODY.bones.length}] + bone / ${BODY.bones.length} * ${BODY.joints}, p.xy);
        return vec4(sum.xy / sum.z, 0.0, 1.0);`,
    },
  ],
  bodies: {
    joints: (inputs, { pictures: { table } }) =>
      jointPoint(BODY, inputs, table, `index / ${BODY.joints}`, `index % ${BODY.joints}`),
    hands: (inputs, { pictures: { table } }) =>
      jointPoint(BODY, inputs, table, 'index / 2', `${BODY_JOINT.leftHand} + index % 2`),
    bones: drawnBones,

    mask: refinedMask,
  },
  create: (context) => trackingProcess('bodies', context, valuesOf, ({ head }) => head !== ORIGIN),
});
