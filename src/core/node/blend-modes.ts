// The ways of laying one colour over another, in GLSL. They need `shaders/blend.glsl`.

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
export type BlendMode = keyof typeof MODES;

export const BLEND_MODES = Object.keys(MODES) as [BlendMode, ...BlendMode[]];

/** Returns statements that lay `layer` over `base`, and end with `use` of the result. */
export function blendStatements(mode: BlendMode, base: string, layer: string, opacity: string, use: string): string {
  return `
    vec3 b = ${base}.rgb, s = ${layer}.rgb;
    float opacity = ${opacity};
    float under = clamp(${base}.a, 0.0, 1.0), cover = clamp(${layer}.a, 0.0, 1.0) * opacity;
    ${use} ${MODES[mode]};`;
}
