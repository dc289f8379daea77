import {
  STEP_SECONDS,
  choice,
  defineProcess,
  edges,
  field,
  float,
  number,
  output,
  reset,
  resolution,
  stageBuffer,
  vector,
} from '../../src/core/node';

/** For each mirror mode, the signs of x and y for the reflections that are averaged. */
const MIRRORS = {
  none: ['1.0, 1.0'],
  'left and right': ['1.0, 1.0', '-1.0, 1.0'],
  'top and bottom': ['1.0, 1.0', '1.0, -1.0'],
  both: ['1.0, 1.0', '-1.0, 1.0', '1.0, -1.0', '-1.0, -1.0'],
  'half turn': ['1.0, 1.0', '-1.0, -1.0'],
};
const CHANNELS = { brightness: 'luma(added.rgb)', red: 'added.r', green: 'added.g', blue: 'added.b' };

export default defineProcess({
  doc: 'A surface that remembers footprints and slowly relaxes. Its height is its brightness, so it can carry colour too.',
  aliases: ['terrain', 'height map', 'ground', 'surface', 'trail map', 'pheromone'],
  inputs: {
    next: field('The surface for the next step: wire “held” through footprints and a convolution to here.', {
      delayed: true,
    }),
    add: field('Laid over the surface without piling up in it: the camera, pressure, or any field.'),
    amount: number('How much of that is added. Negative subtracts it.', { default: 1, slider: [-2, 2] }),
    channel: choice('Which part of it is added.', ['brightness', 'red', 'green', 'blue']),
    background: number('The height to which it relaxes.', { default: 0, slider: [-1, 1] }),
    relax: number('How far it goes back towards the background in each step.', {
      default: 0.05,
      min: 0,
      max: 1,
      slider: [0.001, 0.3],
      curve: 'log',
    }),
    floor: number('The lowest that it can be.', { default: -1, slider: [-2, 0] }),
    ceiling: number('The highest that it can be.', { default: 1, slider: [0, 4] }),
    tilt: vector(
      'Makes it stream, in field units a second. A field here, such as a fluid’s velocity, tilts each place its own way.',
      {
        default: [0, 0, 0],
        slider: [-0.5, 0.5],
      },
    ),
    mirror: choice('Makes it symmetrical.', ['none', 'left and right', 'top and bottom', 'both', 'half turn']),
    resolution: resolution('512 rows'),
    edges: edges(),
    reset: reset('Flattens it to zero.'),
  },
  outputs: {
    out: output('field', 'The surface with what is added, for particles and for show.'),
    held: output('field', 'The surface alone, to go round the loop.'),
  },
  buffers: (settings, stage) => ({ surface: { ...stageBuffer(settings, stage), precision: 'float', state: true } }),
  kernels: [
    {
      writes: 'surface',
      glsl: ({ next, tilt, mirror, background, relax, floor, ceiling }) => `
        vec3 stream = vec3(${tilt}.xy * ${float(STEP_SECONDS)}, 0.0);
        vec4 sum = ${MIRRORS[mirror].map((signs) => `premultiply(${next(`p * vec3(${signs}, 1.0) - stream`)})`).join(' + ')};
        vec3 rgb = mix(sum.rgb / ${MIRRORS[mirror].length}.0, vec3(${background}), ${relax});
        // A height beyond the limits is scaled down, which keeps its hue.
        float height = luma(rgb), allowed = min(max(height, ${floor}), ${ceiling});
        return vec4(abs(allowed) < abs(height) ? rgb * (allowed / height) : rgb + (allowed - height), 1.0);`,
    },
  ],
  bodies: {
    out: ({ add, amount, channel }, { buffers }) => `
      vec4 added = premultiply(${add('p')});
      return vec4(${buffers.surface('p')}.rgb + ${amount} * ${CHANNELS[channel]}, 1.0);`,
    held: (_, { buffers }) => `vec4(${buffers.surface('p')}.rgb, 1.0)`,
  },
});
