import { SCREEN, defineProcess, field } from '../../src/core/node';

export default defineProcess({
  doc: 'Shows a field on the plane z = 0, over black.',
  aliases: ['display', 'window', 'out'],
  shows: 'field',
  inputs: { source: field('What to show.', { default: '#000000' }) },
  outputs: {},
  kernels: [
    {
      writes: SCREEN,
      glsl: ({ source }) => `vec4(${source('p')}.rgb * clamp(${source('p')}.a, 0.0, 1.0), 1.0)`,
    },
  ],
});
