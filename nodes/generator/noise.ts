import noise from '../../shaders/noise.glsl?raw';
import { choice, count, defineField, float, motion, number } from '../../src/core/node';

/** The noise repeats after this many cycles. */
const PERIOD = 64;

const EDGES = 'vec3(1.0 - exp(-4.0 * cell.margin))';
const CELL = 'noiseCellColour(cell, pixel)';
const MEASURES = {
  distance: { mono: 'vec3(min(length(cell.toNucleus), 1.0))', colour: 'clamp(0.5 - 0.6 * cell.toNucleus, 0.0, 1.0)' },
  edges: { mono: EDGES, colour: `${CELL} * ${EDGES}` },
  cell: { mono: `${CELL}.rrr`, colour: CELL },
};

export default defineField({
  doc: 'Smooth blobs, cells or clouds that fill space and change in place.',
  aliases: ['perlin', 'simplex', 'voronoi', 'worley', 'fbm', 'clouds', 'random', 'bfg'],
  inputs: {
    kind: choice('Smooth blobs, cells, or clouds with finer and finer detail.', ['gradient', 'cellular', 'fractal']),
    scale: number('How many features there are in one unit, so more is finer.', {
      default: 2,
      min: 0,
      max: 10000,
      slider: [0.1, 32],
      curve: 'log',
    }),
    octaves: count('How many layers of detail there are, each twice as fine as the last.', {
      default: 4,
      min: 1,
      max: 8,
      only: { kind: ['fractal'] },
    }),
    roughness: number('How strong each layer is beside the last.', {
      default: 0.5,
      min: 0,
      max: 1,
      only: { kind: ['fractal'] },
    }),
    measure: choice(
      'What a cell shows: the distance from its nucleus, the distance from its edges, or one flat shade.',
      ['distance', 'edges', 'cell'],
      { only: { kind: ['cellular'] } },
    ),
    channels: choice('One grey, or three colour channels that can displace along x, y and z.', ['mono', 'colour']),
    seed: number('Each number gives another pattern.', {
      default: 0,
      min: 0,
      max: 65535,
      slider: [0, 100],
      integer: true,
    }),
    ...motion({ speed: 0.25, period: PERIOD, loops: 'circle' }),
  },
  uses: [noise],
  cost: 6,
  slope: ({ kind, scale, octaves, roughness }) => {
    if (kind === 'cellular') return 2 * scale;
    const weights = Array.from({ length: kind === 'fractal' ? octaves : 1 }, (_, octave) => roughness ** octave);
    return (
      (1.5 * scale * Math.hypot(...weights.map((weight, octave) => weight * 2 ** octave))) / Math.hypot(...weights)
    );
  },
  glsl: (inputs, { phaseAcross }) => {
    const { kind, scale, channels } = inputs;
    const noiseArguments = `p * ${scale}, ${inputs.seed}, fract(vec2(${inputs.phase}, ${phaseAcross()}) / ${float(PERIOD)})`;
    if (kind === 'cellular') {
      return `
        NoiseCell cell = cellularNoise(${noiseArguments});
        float pixel = PIXEL * ${scale};
        return vec4(${MEASURES[inputs.measure][channels]}, 1.0);`;
    }
    const centred =
      kind === 'fractal'
        ? `fractalNoise(${noiseArguments}, ${inputs.octaves}, ${inputs.roughness}, PIXEL * ${scale})`
        : `gradientNoise(${noiseArguments})`;
    return `vec4(noiseLevels(${centred}).${channels === 'mono' ? 'rrr' : 'rgb'}, 1.0)`;
  },
});
