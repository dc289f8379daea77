import { colour, defineField } from '../../src/core/node';

export default defineField({
  doc: 'One colour everywhere.',
  aliases: ['solid', 'fill', 'background'],
  inputs: { colour: colour('The colour.', { default: '#ffffff' }) },
  glsl: (inputs) => inputs.colour,
});
