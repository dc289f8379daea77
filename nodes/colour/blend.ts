import blendGlsl from '../../shaders/blend.glsl?raw';
import { choice, defineField, field, number } from '../../src/core/node';

/** Returns GLSL that lays the layer over the base, with colour `both` in the overlap (W3C Compositing and Blending). */
function composite(both: string): string {
  return `unpremultiply(vec4(mix(b * under, mix(s, ${both}, under), cover), mix(under, 1.0, cover)))`;
}

/** GLSL for each mode, in terms of the base's colour `b` and alpha `under`, and the layer's `s` and `cover`. */
const MODES = {
  normal: 'unpremultiply(mix(vec4(b * under, under), vec4(s, 1.0), cover))',
  add: 'unpremultiply(vec4(b * under + s * cover, mix(under, 1.0, cover)))',
  subtract: composite('max(b - s, 0.0)'),
  multiply: composite('b * s'),
  screen: composite('blendScreen(b, s)'),
  overlay: composite('blendHardLight(s, b)'),
  'soft light': composite('blendSoftLight(b, s)'),
  'hard light': composite('blendHardLight(b, s)'),
  darken: composite('min(b, s)'),
  lighten: composite('max(b, s)'),
  difference: composite('abs(b - s)'),
  exclusion: composite('b + s - 2.0 * b * s'),
  dodge: composite('blendDodge(b, s)'),
  burn: composite('blendBurn(b, s)'),
  behind: composite('b'),
  inside: 'vec4(mix(b, s, cover), under)',
  mask: 'vec4(b, under * (1.0 - opacity + cover))',
  'brightness mask': 'vec4(b, under * (1.0 - opacity + cover * clamp(luma(s), 0.0, 1.0)))',
  erase: 'vec4(b, under * (1.0 - cover))',
};
type Mode = keyof typeof MODES;

export default defineField({
  doc: 'Lays one field over another, as layers in a paint program.',
  aliases: ['composite', 'layer', 'over', 'add', 'multiply', 'screen', 'overlay', 'difference', 'mask'],
  inputs: {
    base: field('What lies underneath.'),
    layer: field('What goes on top.'),
    mode: choice(
      'How they combine; the masks and erase cut the base to the layer, and inside paints only on the base.',
      Object.keys(MODES) as [Mode, ...Mode[]],
    ),
    opacity: number('How much the layer counts: 0 leaves the base alone.', { default: 1, min: 0, max: 1 }),
  },
  uses: [blendGlsl],
  cost: 2,
  glsl: ({ base, layer, mode, opacity }) => `
    vec3 b = ${base('p')}.rgb, s = ${layer('p')}.rgb;
    float opacity = ${opacity};
    float under = clamp(${base('p')}.a, 0.0, 1.0), cover = clamp(${layer('p')}.a, 0.0, 1.0) * opacity;
    return ${MODES[mode]};`,
});
