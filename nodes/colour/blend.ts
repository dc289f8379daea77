import blendGlsl from '../../shaders/blend.glsl?raw';
import { choice, defineField, field, number } from '../../src/core/node';
import { BLEND_MODES, blendStatements } from '../../src/core/node/blend-modes';

export default defineField({
  doc: 'Lays one field over another, as layers in a paint program.',
  aliases: ['composite', 'layer', 'over', 'add', 'multiply', 'screen', 'overlay', 'difference', 'mask'],
  inputs: {
    base: field('What lies underneath.'),
    layer: field('What goes on top.'),
    mode: choice(
      'How they combine; the masks and erase cut the base to the layer, and inside paints only on the base.',
      BLEND_MODES,
    ),
    opacity: number('How much the layer counts: 0 leaves the base alone.', { default: 1, min: 0, max: 1 }),
  },
  uses: [blendGlsl],
  cost: 2,
  glsl: ({ base, layer, mode, opacity }) => blendStatements(mode, base('p'), layer('p'), opacity, 'return'),
});
