import { defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Fades from one field to another. With a field in the amount, it is a mask.',
  aliases: ['crossfade', 'dissolve', 'lerp', 'mask', 'xfade'],
  inputs: {
    a: field('What shows at 0.', { default: '#000000', idleAt: { amount: 1 } }),
    b: field('What shows at 1.', { default: '#ffffff', idleAt: { amount: 0 } }),
    amount: number('How far towards b.', { default: 0.5, min: 0, max: 1, socket: true }),
  },
  keepsDistance: true,
  glsl: ({ a, b, amount }, { once }) =>
    `unpremultiply(${once('vec4', `premultiply(${a('p')}) * (1.0 - ${amount})`)} + ${once('vec4', `premultiply(${b('p')}) * ${amount}`)})`,
});
