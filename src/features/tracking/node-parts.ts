// What the Body and Hands nodes have in common: inputs, buffers and GLSL.
import chance from '../../../shaders/chance.glsl?raw';
import tracking from '../../../shaders/tracking.glsl?raw';
import {
  colour,
  number,
  pointBuffer,
  trigger,
  toggle,
  withoutFields,
  type BufferGlsl,
  type BufferSpec,
  type InputGlsl,
  type Size,
} from '../../core/node';
import type { Kernel, PictureGlsl } from '../../core/node/definition';
import type { Skeleton } from './detection';

/** The picture that the models get has about this many pixels, whatever the stage. */
const PICTURE_PIXELS = 640 * 360;

export const TRACKING_GLSL = [chance, tracking];

export const trackingPorts = withoutFields({
  steadiness: number('How much of the model’s trembling is taken out. Far above 1, slow movements lag.', {
    default: 1,
    min: 0,
    max: 10,
    slider: [0, 4],
  }),
  fade: number('How long a joint that is lost takes to fade. It stays where it was.', {
    default: 0.5,
    unit: 's',
    min: 0.01,
    slider: [0.05, 3],
  }),
  swapSides: toggle(
    'Swaps left and right, for a file that was recorded mirrored. A mirror in the patch needs no help.',
    { default: false },
  ),
  rate: number('The most pictures that the model looks at in a second. Fewer spare a battery, and speed up a render.', {
    default: 30,
    unit: 'Hz',
    min: 1,
    max: 60,
  }),
  colour: colour('The colour of number 1.', { default: '#ff9440' }),
  hueSpread: number('How far the others’ hues differ from that: 1 is all the way round.', {
    default: 1,
    min: 0,
    max: 1,
  }),
  thickness: number('The width of a bone.', { default: 0.015, min: 0, max: 0.5, slider: [0.002, 0.2], curve: 'log' }),
  renumber: trigger('Forgets who is who. Everyone leaves, and enters again with a number from the left.'),
});

type Inputs = InputGlsl<typeof trackingPorts> & { source(position: string): string };
interface Resources {
  buffers: Readonly<Partial<Record<'lines', BufferGlsl>>>;
  pictures: Readonly<Record<'table', PictureGlsl>>;
}

export function pictureSize([width, height]: Size): Size {
  const scale = Math.sqrt(PICTURE_PIXELS / (width * height));
  const side = (pixels: number): number => 4 * Math.min(512, Math.max(2, Math.round((pixels * scale) / 4)));
  return [side(width), side(height)];
}

export function trackingBuffers(
  { bones }: Skeleton,
  most: number,
  stage: Size,
  drawsBones: boolean,
): Partial<Record<'picture' | 'bones' | 'lines', BufferSpec>> {
  return {
    picture: { size: pictureSize(stage), precision: 'byte', readBack: true },
    ...(drawsBones && {
      bones: pointBuffer(most * bones.length),
      lines: { size: stage, precision: 'half', edge: 'transparent', blended: true },
    }),
  };
}

/** Declares `BONES`, with the joints at the ends of each. */
export function declareBones({ bones }: Skeleton): string {
  return `const ivec2 BONES[] = ivec2[](${bones.map((ends) => `ivec2(${ends.join(', ')})`).join(', ')});`;
}

/** Returns the `Point` of a joint, from `int` expressions. */
export function jointPoint(
  { joints }: Skeleton,
  inputs: Inputs,
  table: PictureGlsl,
  figure: string,
  joint: string,
): string {
  return `trackedJoint(${table.sampler}, ${joints}, ${figure}, ${joint}, ${inputs.colour}, ${inputs.hueSpread})`;
}

export function trackingKernels(skeleton: Skeleton): Kernel<(inputs: Inputs, resources: Resources) => string>[] {
  const { length } = skeleton.bones;
  return [
    { writes: 'picture', everyStep: true, when: 'captures', glsl: ({ source }) => `premultiply(${source('p')})` },
    {
      kind: 'points',
      writes: 'bones',
      optional: true,
      glsl: (inputs, { pictures: { table } }) => `
        ${declareBones(skeleton)}
        ivec2 ends = BONES[index % ${length}];
        Point from = ${jointPoint(skeleton, inputs, table, `index / ${length}`, 'ends.x')};
        Point to = ${jointPoint(skeleton, inputs, table, `index / ${length}`, 'ends.y')};
        // A bone's velocity leads to its other end.
        return Point(from.position, to.position - from.position, min(from.colour, to.colour), 1.0, 0.0, min(from.life, to.life), 0);`,
    },
    {
      kind: 'scatter',
      writes: 'lines',
      over: 'bones',
      marks: 'band',
      optional: true,
      // Each end reaches a little past its joint, so that bones meet without a notch.
      glsl: ({ thickness }) => `
        vec2 past = 0.25 * ${thickness} * normalize(point.velocity.xy + vec2(1e-9, 0.0));
        return Mark(p.xy + (MARK_END == 0 ? -past : point.velocity.xy + past), point.velocity.xy, ${thickness}, premultiply(point.colour));`,
    },
  ];
}

/** While nothing reads the bones, they have no buffer. */
export function drawnBones(_: unknown, { buffers: { lines } }: Resources): string {
  if (!lines) return 'vec4(0.0)';
  return `
    vec4 drawn = unpremultiply(${lines('p')});
    return vec4(drawn.rgb, min(drawn.a, 1.0));`;
}
