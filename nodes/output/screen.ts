import { SCREEN, count, defineProcess, field } from '../../src/core/node';

export default defineProcess({
  doc: 'Shows a field on the plane z = 0, over black. A patch may have several, which a venue’s surfaces choose by name.',
  aliases: ['display', 'window', 'out'],
  shows: 'field',
  inputs: {
    source: field('What to show.', { default: '#000000' }),
    order: {
      ...count('The wired screen with the lowest is the first: the one that shows unless another is asked for.', {
        default: 0,
        min: 0,
        max: 99,
        slider: [0, 8],
      }),
      initial: 1,
    },
  },
  outputs: {},
  kernels: [
    {
      writes: SCREEN,
      // Only a render with alpha keeps the alpha. Light that is brighter than its own opacity makes that more opaque.
      glsl: ({ source }) => `
        float alpha = clamp(${source('p')}.a, 0.0, 1.0);
        vec3 shown = ${source('p')}.rgb * alpha;
        return vec4(shown, max(alpha, largest(shown)));`,
    },
  ],
});
