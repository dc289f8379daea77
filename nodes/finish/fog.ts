import light from '../../shaders/light.glsl?raw';
import srgb from '../../shaders/srgb.glsl?raw';
import { colour, defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Fades a picture into the air, by how far away each place is.',
  aliases: ['mist', 'haze', 'atmosphere', 'aerial perspective', 'depth cue'],
  inputs: {
    source: field('The picture.'),
    depth: number('How far away each place is: wire the depth of a Render, a Raymarch or any field.', {
      default: 3,
      slider: [0, 10],
      socket: true,
    }),
    density: number('How thick it is: at 0.1, about a tenth is lost in each unit. Wire a noise here for drifts.', {
      default: 0.2,
      min: 0,
      slider: [0, 2],
    }),
    near: number('The depth at which it begins.', { default: 2, slider: [0, 10] }),
    colour: colour('Its colour. Its opacity is the most that it hides.', { default: '#8fa3bf' }),
  },
  uses: [srgb, light],
  cost: 2,
  glsl: ({ source, depth, density, near, colour: air }, { once }) => `
    float hidden = ${air}.a * (1.0 - exp(-${density} * max(${depth} - ${near}, 0.0)));
    return colourOfLight(mix(lightOf(${source('p')}), ${once('vec4', `vec4(toLight(${air}.rgb), 1.0)`)}, hidden));`,
});
