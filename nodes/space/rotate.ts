import { angle, defineField, field, motion, vector } from '../../src/core/node';

export default defineField({
  doc: 'Turns a field about any axis in space, and keeps it turning: once round for each cycle of its speed.',
  aliases: ['spin', 'tumble', 'orbit', '3d rotation', 'axis angle'],
  inputs: {
    source: field('What to turn.'),
    axis: vector('What it turns about, anticlockwise when this points at you. With no length, nothing turns.', {
      default: [0, 1, 0],
    }),
    angle: angle('How far it has turned to begin with.'),
    pivot: vector('A point that the axis passes through.', { default: [0, 0, 0] }),
    ...motion({ speed: 0.1, slider: [-1, 1] }),
  },
  cost: 2,
  glsl: (inputs, { once }) => `
    vec3 axis = ${once('vec3', `${inputs.axis} / max(length(${inputs.axis}), 1e-12)`)}, arm = p - ${inputs.pivot};
    vec2 turn = ${once('vec2', `turnOf(length(${inputs.axis}) > 1e-12 ? 360.0 * fract(${inputs.angle} / 360.0 + ${inputs.phase}) : 0.0)`)};
    vec3 from = ${inputs.pivot} + mix(axis * dot(axis, arm), arm, turn.x) - turn.y * cross(axis, arm);
    return ${inputs.source('from')};`,
});
