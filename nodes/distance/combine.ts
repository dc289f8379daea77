import distances from '../../shaders/distances.glsl?raw';
import { choice, defineProcess, field, number, output } from '../../src/core/node';

/** GLSL for the result, from the distances `one` and `other` and the `blend`. */
const MODES = {
  union: 'min(one, other) - blendDepth(one, other, blend)',
  cut: 'max(one, -other) + blendDepth(one, -other, blend)',
  intersection: 'max(one, other) + blendDepth(one, other, blend)',
};

export default defineProcess({
  doc: 'Joins two solids, cuts one out of the other, or keeps what they share, with a smooth seam.',
  aliases: ['sdf', 'smooth union', 'boolean', 'csg', 'subtract', 'intersect', 'metaballs', 'melt'],
  inputs: {
    a: field('The first solid.'),
    b: field('The second, which a cut takes away.'),
    mode: choice('What is kept.', ['union', 'cut', 'intersection']),
    softness: number('How near they come before they begin to melt together.', {
      default: 0.2,
      min: 0,
      slider: [0, 1],
    }),
  },
  outputs: { out: output('field', 'One solid.', { distance: true }) },
  uses: [distances],
  bodies: {
    out: ({ a, b, mode, softness }, { once }) => `
      // An input with nothing wired changes nothing.
      const float unwired = ${mode === 'intersection' ? '-1e4' : '1e4'};
      float one = mix(unwired, gapOf(${a('p')}), ${a('p')}.a > 0.0);
      float other = mix(unwired, gapOf(${b('p')}), ${b('p')}.a > 0.0);
      vec2 blend = ${once('vec2', `vec2(${softness}, 0.25 / max(${softness}, 1e-9))`)};
      return solidAt(${MODES[mode]});`,
  },
});
