import geometry from '../../shaders/geometry.glsl?raw';
import { angle, defineField, field, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'Reflects one wedge of a field all the way round a point.',
  aliases: ['kaleid', 'mandala', 'symmetry', 'radial mirror'],
  inputs: {
    source: field('What to reflect.'),
    sides: number('How many times the wedge and its reflection go round.', {
      default: 6,
      min: 1,
      max: 1000,
      slider: [2, 16],
    }),
    angle: angle('Where the wedge is cut from the source, anticlockwise from the right.'),
    rotate: angle('How far the whole pattern turns, anticlockwise.'),
    centre: vector('Where the mirrors meet.', { default: [0, 0, 0] }),
  },
  uses: [geometry],
  stretch: (_, { steepening }) =>
    steepening({ centre: '2.0', angle: 'radians(length(q.xy))', rotate: 'radians(length(q.xy))' }),
  glsl: (inputs, { once }) => `
    vec3 q = unrotated(p - ${inputs.centre}, ${inputs.rotateTurn});
    float wedge = abs(fract(bearing(q.xy) * ${inputs.sides} + 0.5) - 0.5) * ${once('float', `360.0 / ${inputs.sides}`)};
    vec3 from = ${inputs.centre} + rotated(vec3(length(q.xy), 0.0, q.z), turnOf(wedge + ${inputs.angle}));
    return ${inputs.source('from')};`,
});
