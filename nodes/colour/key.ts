import above from '../../shaders/above.glsl?raw';
import { choice, colour, defineField, field, number, toggle } from '../../src/core/node';

const CHROMA = `
// A colour without its brightness, so that a shadow on a backdrop stays near the backdrop.
// The 0.2 keeps the noise in dark pixels from counting as colour.
vec3 keyChroma(vec3 rgb) {
  return (rgb - luma(rgb)) / (max(max(rgb.r, rgb.g), max(rgb.b, 0.0)) + 0.2);
}`;

export default defineField({
  doc: 'Makes one colour, or everything dark, transparent.',
  aliases: ['chromakey', 'lumakey', 'green screen', 'matte', 'cut out'],
  inputs: {
    source: field('What to cut out from.'),
    mode: choice('Whether to remove a colour (chroma) or the dark (luma).', ['chroma', 'luma']),
    colour: colour('The colour to remove, in light or shade.', { default: '#00b140', only: { mode: ['chroma'] } }),
    tolerance: number('How different a colour may be and still vanish.', {
      default: 0.35,
      min: 0,
      only: { mode: ['chroma'] },
    }),
    threshold: number('The brightness below which it vanishes.', { default: 0.25, only: { mode: ['luma'] } }),
    softness: number('How gradually it vanishes.', { default: 0.2, min: 0 }),
    invert: toggle('Keeps what would vanish, and removes the rest.', { default: false }),
  },
  uses: [above, CHROMA],
  cost: 2,
  glsl: (inputs, { once }) => {
    const { source, softness, invert } = inputs;
    // The margin lets a tolerance of 0 remove the colour itself, in spite of rounding.
    const kept =
      inputs.mode === 'luma'
        ? `above(luma(rgb), ${inputs.threshold}, ${softness})`
        : `above(distance(keyChroma(rgb), ${once('vec3', `keyChroma(${inputs.colour}.rgb)`)}) - 1e-4, ${inputs.tolerance} + 0.5 * ${softness}, ${softness})`;
    return `
      vec3 rgb = ${source('p')}.rgb;
      float kept = ${kept};
      return vec4(rgb, ${source('p')}.a * (${invert} ? 1.0 - kept : kept));`;
  },
});
