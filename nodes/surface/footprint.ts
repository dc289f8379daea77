import {
  choice,
  defineProcess,
  field,
  float,
  number,
  output,
  points,
  resolution,
  stageBuffer,
  type InputGlsl,
} from '../../src/core/node';

const ports = {
  onto: field('The surface that they tread on.'),
  points: points('Whose footprints: agents, particles, or any points.'),
  mode: choice('Whether a footprint adds its height to the surface, or sets the surface to it.', ['add', 'set']),
  height: number('How high a footprint is. Negative makes a dent.', { default: 0.06, slider: [-1, 1] }),
  size: number('How wide a footprint is.', { default: 0.0044, min: 0, max: 2, slider: [0.002, 0.3], curve: 'log' }),
  shape: choice('A flat disc, or a soft mound.', ['disc', 'soft']),
  colour: number('How much of its own colour each leaves. The height is the same either way.', {
    default: 1,
    min: 0,
    max: 1,
  }),
  resolution: resolution('512 rows'),
};

function mark({ points: population, mode, height, size, colour }: InputGlsl<typeof ports>): string {
  return `
    // The point's colour at a brightness of 1. A deep blue is topped up with grey, or it would be far too blue.
    vec3 stain = point.colour.rgb / max(luma(point.colour.rgb), 0.3);
    stain = mix(vec3(1.0), stain + 1.0 - luma(stain), ${colour});
    return Mark(p.xy, vec2(0.0), ${size} * point.size, vec4(stain * ${height}, ${mode === 'set' ? '1.0' : '0.0'}) * ${float(population.weight)});`;
}

export default defineProcess({
  doc: 'Lets points leave their marks on a surface.',
  aliases: ['deposit', 'stamp', 'splat', 'trail', 'erode'],
  inputs: ports,
  outputs: { out: output('field', 'The trodden surface.') },
  buffers: (settings, stage) => ({
    prints: { ...stageBuffer({ ...settings, edges: 'transparent' }, stage), blended: true },
  }),
  kernels: [
    {
      kind: 'scatter',
      writes: 'prints',
      over: 'points',
      marks: 'dot',
      dotWidth: 'size',
      only: { shape: ['disc'] },
      glsl: mark,
    },
    { kind: 'scatter', writes: 'prints', over: 'points', marks: 'soft', only: { shape: ['soft'] }, glsl: mark },
  ],
  bodies: {
    // Alpha is how much of the surface has been set. Where such footprints overlap, it takes their mean.
    out: ({ onto }, { buffers }) => `
      vec4 prints = ${buffers.prints('p')};
      prints /= max(prints.a, 1.0);
      return vec4(premultiply(${onto('p')}).rgb * (1.0 - prints.a) + prints.rgb, 1.0);`,
  },
});
