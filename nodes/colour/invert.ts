import { defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Turns a field into its negative.',
  aliases: ['negative', 'opposite', 'complement'],
  inputs: {
    source: field('What to invert.'),
    amount: number('How far towards the negative, by way of grey.', { default: 1, min: 0, max: 1 }),
  },
  glsl: ({ source, amount }) => `vec4(${source('p')}.rgb * (1.0 - 2.0 * ${amount}) + ${amount}, ${source('p')}.a)`,
});
