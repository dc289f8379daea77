import distances from '../../shaders/distances.glsl?raw';
import { choice, defineProcess, field, number, output } from '../../src/core/node';

export default defineProcess({
  doc: 'Grows a solid, which rounds it, or hollows it into a shell. A field in its margin carves a relief.',
  aliases: ['sdf', 'round', 'onion', 'hollow', 'offset', 'inflate', 'bumps'],
  inputs: {
    source: field('The solid.'),
    mode: choice('Whether only a wall along its surface is kept.', ['hollow', 'filled']),
    margin: number('How far its surface moves outwards.', { default: 0, slider: [-0.3, 0.3] }),
    thickness: number('The thickness of the wall.', {
      default: 0.04,
      min: 0,
      slider: [0, 0.3],
      only: { mode: ['hollow'] },
    }),
  },
  outputs: { out: output('field', 'The changed solid.', { distance: true }) },
  uses: [distances],
  bodies: {
    out: ({ source, mode, margin, thickness }, { steepening }) => `
      float gap = gapOf(${source('p')}) - ${margin};
      return solidAt((${mode === 'hollow' ? `abs(gap) - 0.5 * ${thickness}` : 'gap'}) / ${steepening({ margin: '1.0', thickness: '1.0' })});`,
  },
});
