import { defineField, number } from '../../src/core/node';

export default defineField({
  doc: 'Makes one field from four numbers or grey fields, a channel each.',
  aliases: ['rgb', 'rgba', 'combine', 'merge', 'reorder'],
  inputs: {
    red: number('How much red.', { default: 0, socket: true }),
    green: number('How much green.', { default: 0, socket: true }),
    blue: number('How much blue.', { default: 0, socket: true }),
    alpha: number('How opaque it is.', { default: 1, min: 0, max: 1, socket: true }),
  },
  glsl: ({ red, green, blue, alpha }) => `vec4(${red}, ${green}, ${blue}, ${alpha})`,
});
