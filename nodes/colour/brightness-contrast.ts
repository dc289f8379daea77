import { defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Makes a field brighter or darker, and harder or flatter.',
  aliases: ['brcosa', 'gain', 'exposure', 'dim', 'fade'],
  inputs: {
    source: field('What to adjust.'),
    brightness: number('Multiplies the light: 0 is black, and 1 leaves it alone.', {
      default: 1,
      min: 0,
      slider: [0, 3],
    }),
    contrast: number('Spreads the tones from mid grey: 0 is flat, and 1 leaves them alone.', {
      default: 1,
      slider: [0, 4],
    }),
  },
  glsl: ({ source, brightness, contrast }, { once }) => `
    vec2 line = ${once('vec2', `vec2(${contrast}, 0.5 - 0.5 * ${contrast}) * ${brightness}`)};
    return vec4(${source('p')}.rgb * line.x + line.y, ${source('p')}.a);`,
});
