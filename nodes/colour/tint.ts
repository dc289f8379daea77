import { colour, defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Multiplies a field by a colour, as a gel colours a lamp.',
  aliases: ['gel', 'colourise', 'colorize', 'color', 'multiply'],
  inputs: {
    source: field('What to tint.'),
    colour: colour('What white becomes; a transparent colour tints less.', { default: '#ffa95c' }),
    amount: number('How strong the tint is.', { default: 1, min: 0, max: 1 }),
  },
  glsl: ({ source, colour: gel, amount }, { once }) =>
    `${source('p')} * vec4(${once('vec3', `mix(vec3(1.0), ${gel}.rgb, ${amount} * ${gel}.a)`)}, 1.0)`,
});
