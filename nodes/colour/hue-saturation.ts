import { angle, defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Turns colours around the colour wheel, and makes them richer or greyer.',
  aliases: ['hsv', 'hsl', 'saturate', 'desaturate', 'greyscale', 'grayscale', 'monochrome'],
  inputs: {
    source: field('What to adjust.'),
    hue: angle('How far to turn: 120° takes red to green.'),
    saturation: number('How rich the colours are: 0 is grey, and 1 leaves them alone.', {
      default: 1,
      min: 0,
      slider: [0, 3],
    }),
  },
  // A rotation about the grey axis, whose unit vector is 0.577 in each channel.
  glsl: ({ source, hueTurn, saturation }) => `
    vec3 rgb = ${source('p')}.rgb;
    vec2 turn = ${hueTurn};
    rgb = mix(vec3(dot(rgb, vec3(1.0 / 3.0))), rgb, turn.x) + (rgb.brg - rgb.gbr) * (0.57735027 * turn.y);
    return vec4(mix(vec3(luma(rgb)), rgb, ${saturation}), ${source('p')}.a);`,
});
