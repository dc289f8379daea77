import above from '../../shaders/above.glsl?raw';
import { choice, defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Makes what is brighter than a level white, and the rest black.',
  aliases: ['thresh', 'step', 'binary', 'cutoff', 'two tone'],
  inputs: {
    source: field('What to divide.'),
    threshold: number('The brightness at which black turns to white.', { default: 0.5 }),
    softness: number('The range of tones over which it turns.', { default: 0.04, min: 0 }),
    mode: choice('Whether to judge the brightness, or red, green and blue apart.', ['brightness', 'channels']),
  },
  uses: [above],
  glsl: ({ source, threshold, softness, mode }) => {
    const tone = mode === 'brightness' ? `luma(${source('p')}.rgb)` : `${source('p')}.rgb`;
    return `vec4(vec3(above(${tone}, ${threshold}, ${softness})), ${source('p')}.a)`;
  },
});
