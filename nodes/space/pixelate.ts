import { defineField, field, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'Breaks a field into blocks, each the colour at its middle.',
  aliases: ['mosaic', 'blocks', 'voxel', 'lo-fi'],
  inputs: {
    source: field('What to break up.'),
    size: number('The side of a block, where the stage is 2 tall.', {
      default: 0.0625,
      min: 0,
      slider: [0.005, 1],
      curve: 'log',
    }),
    stretch: vector('Multiplies the width, height and depth of a block, and leaves that axis smooth at 0.', {
      default: [1, 1, 1],
      min: 0,
      slider: [0, 8],
    }),
    centre: vector('Where four blocks meet.', { default: [0, 0, 0] }),
  },
  // A solid's blocks reach beyond its surface, so it is approached in shorter steps.
  stretch: () => '3.0',
  // Blocks are centred on z = 0, so that the screen still samples the source on that plane.
  glsl: ({ source, size, stretch, centre }) => `
    vec3 block = max(${size} * ${stretch}, 1e-5);
    vec3 from = ${centre} + block * (floor((p - ${centre}) / block + vec3(0.0, 0.0, 0.5)) + vec3(0.5, 0.5, 0.0));
    return ${source('from')};`,
});
