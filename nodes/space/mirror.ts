import geometry from '../../shaders/geometry.glsl?raw';
import { angle, defineField, field, vector } from '../../src/core/node';

export default defineField({
  doc: 'Keeps one side of a field and reflects it onto the other.',
  aliases: ['reflect', 'symmetry', 'fold'],
  inputs: {
    source: field('What to reflect.'),
    angle: angle('Which side is kept, anticlockwise from the right.'),
    tilt: angle('How far the mirror faces out of the screen: at 90 it keeps the front.', { slider: [-90, 90] }),
    centre: vector('A point on the mirror.', { default: [0, 0, 0] }),
  },
  uses: [geometry],
  stretch: (_, { steepening }) =>
    steepening({ centre: '2.0', angle: 'radians(2.0 * length(p))', tilt: 'radians(2.0 * length(p))' }),
  glsl: (inputs) => `
    vec3 facing = heading(${inputs.angleTurn}, ${inputs.tiltTurn});
    vec3 from = p - 2.0 * min(dot(p - ${inputs.centre}, facing), 0.0) * facing;
    return ${inputs.source('from')};`,
});
