import { angle, defineField, field, motion, vector } from '../../src/core/node';

const TURN_GLSL = `
vec3 turnedBack(vec3 arm, vec3 about, vec2 turn) {
  vec3 axis = about / max(length(about), 1e-12);
  return mix(axis * dot(axis, arm), arm, turn.x) - turn.y * cross(axis, arm);
}`;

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
  uses: [TURN_GLSL],
  cost: 2,
  stretch: ({ axis }, { steepening }) => {
    const radius = `length(cross(${axis}, arm)) / max(length(${axis}), 1e-12)`;
    return steepening({
      angle: `radians(${radius})`,
      phase: `TAU * ${radius}`,
      axis: '2.0 * length(arm)',
      pivot: '2.0',
    });
  },
  glsl: (inputs, { once }) => {
    const turn = `turnOf(length(${inputs.axis}) > 1e-12 ? 360.0 * fract(${inputs.angle} / 360.0 + ${inputs.phase}) : 0.0)`;
    const columns = [0, 1, 2].map((column) =>
      once('vec3', `turnedBack(mat3(1.0)[${column}], ${inputs.axis}, ${turn})`),
    );
    return `
    mat3 back = mat3(${columns.join(', ')});
    vec3 arm = p - ${inputs.pivot}, from = back * p + ${once('vec3', `${inputs.pivot} - turnedBack(${inputs.pivot}, ${inputs.axis}, ${turn})`)};
    return ${inputs.source('from')};`;
  },
});
