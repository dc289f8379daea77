import { defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Reduces red, green and blue to a few flat tones each.',
  aliases: ['posterize', 'quantise', 'quantize', 'bands', 'bit depth'],
  inputs: {
    source: field('What to reduce.'),
    steps: number('How many tones, counting black and white.', {
      default: 4,
      min: 2,
      max: 256,
      slider: [2, 16],
      integer: true,
    }),
  },
  glsl: ({ source, steps }, { once }) =>
    `vec4(clamp(floor(${source('p')}.rgb * ${steps}) * ${once('float', `1.0 / (${steps} - 1.0)`)}, 0.0, 1.0), ${source('p')}.a)`,
});
