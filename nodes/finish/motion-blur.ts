import geometry from '../../shaders/geometry.glsl?raw';
import light from '../../shaders/light.glsl?raw';
import srgb from '../../shaders/srgb.glsl?raw';
import {
  angle,
  choice,
  defineProcess,
  edges,
  field,
  float,
  number,
  output,
  resolution,
  stageBuffer,
  vector,
  type BufferGlsl,
  type InputGlsl,
} from '../../src/core/node';

/** Each of three passes takes this many samples, between those of the last, which makes 216 in all. */
const SAMPLES = 6;
const BUFFERS = ['held', 'coarse', 'medium', 'fine'] as const;

const ports = {
  source: field('What to blur.'),
  mode: choice('Whether it streaks one way, out from a centre, or round it.', ['direction', 'zoom', 'spin']),
  amount: number('The length of a streak. For zoom and spin, that is one unit from the centre.', {
    default: 0.2,
    slider: [0, 1],
  }),
  angle: angle('Which way it streaks, anticlockwise from the right.', { only: { mode: ['direction'] } }),
  centre: vector('The place that stays sharp.', { default: [0, 0, 0], only: { mode: ['zoom', 'spin'] } }),
  trail: number('At 0 a streak reaches both ways. At 1 it only trails behind, as a ray of light does.', {
    default: 0,
    min: -1,
    max: 1,
  }),
  resolution: resolution(),
  edges: edges(),
};
type Inputs = InputGlsl<typeof ports>;

/** GLSL for the place that lies `along` back from `p`. Two such moves add up, which lets the passes be chained. */
const MOVES = {
  direction: ({ angleTurn }: Inputs): string => `p - vec3(along * ${angleTurn}, 0.0)`,
  zoom: ({ centre }: Inputs): string => `${centre} + (p - ${centre}) * exp(-along)`,
  spin: ({ centre }: Inputs): string => `${centre} + unrotated(p - ${centre}, vec2(cos(along), sin(along)))`,
};

function blurred(inputs: Inputs, from: BufferGlsl, pass: number): string {
  return `
    vec4 sum = vec4(0.0);
    for (float index = 0.0; index < ${float(SAMPLES)}; index++) {
      float along = ${inputs.amount} * (index + ${float((SAMPLES - 1) / 2)} * (${inputs.trail} - 1.0)) / ${float(SAMPLES ** (pass + 1))};
      sum += ${from(`(${MOVES[inputs.mode](inputs)})`)};
    }
    return sum / ${float(SAMPLES)};`;
}

export default defineProcess({
  doc: 'Streaks a picture in one direction, out from a point, or round it.',
  aliases: ['directional blur', 'zoom blur', 'radial blur', 'spin blur', 'streak', 'smear', 'god rays', 'light rays'],
  inputs: ports,
  outputs: { out: output('field', 'The blurred picture.') },
  uses: [geometry, srgb, light],
  cost: 2,
  buffers: (settings, stage) => Object.fromEntries(BUFFERS.map((name) => [name, stageBuffer(settings, stage)])),
  kernels: [
    { writes: 'held', glsl: ({ source }) => `lightOf(min(${source('p')}, 60.0))` },
    ...BUFFERS.slice(1).map((writes, pass) => ({
      writes,
      glsl: (inputs: Inputs, { buffers }: { buffers: Record<string, BufferGlsl> }) =>
        blurred(inputs, buffers[BUFFERS[pass] as string] as BufferGlsl, pass),
    })),
  ],
  bodies: { out: (_, { buffers }) => `colourOfLight(${buffers.fine?.('p')})` },
});
