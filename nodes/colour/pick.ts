import { choice, defineField, field } from '../../src/core/node';

const RANGE = `
  float most = max(rgb.r, max(rgb.g, rgb.b));
  float range = most - min(rgb.r, min(rgb.g, rgb.b));`;

/** For each channel, GLSL that sets `picked` from `rgb`. */
const CHANNELS = {
  red: 'float picked = rgb.r;',
  green: 'float picked = rgb.g;',
  blue: 'float picked = rgb.b;',
  brightness: 'float picked = luma(rgb);',
  hue: `${RANGE}
  vec3 sixths = (rgb.gbr - rgb.brg) / max(range, 1e-6) + vec3(0.0, 2.0, 4.0);
  float picked = range < 1e-6 ? 0.0 : fract((most == rgb.r ? sixths.r : most == rgb.g ? sixths.g : sixths.b) / 6.0);`,
  saturation: `${RANGE}
  float picked = min(range / max(most, 1e-6), 1.0);`,
};

export default defineField({
  doc: 'Shows one channel of a field in grey.',
  aliases: ['channel', 'unpack', 'split', 'extract', 'luminance'],
  inputs: {
    source: field('What to read.'),
    channel: choice(
      'What to show: alpha comes out opaque, and hue runs from 0 at red, through green and blue, to 1.',
      ['red', 'green', 'blue', 'alpha', 'brightness', 'hue', 'saturation'],
      { default: 'brightness' },
    ),
  },
  glsl: ({ source, channel }) =>
    channel === 'alpha'
      ? `vec4(${source('p')}.aaa, 1.0)`
      : `
  vec3 rgb = ${source('p')}.rgb;
  ${CHANNELS[channel]}
  return vec4(vec3(picked), ${source('p')}.a);`,
});
