import { choice, defineRule, field, number, vector, type InputGlsl } from '../../src/core/node';

const ports = {
  source: field('The field that drives them.'),
  mode: choice(
    'Curl stirs them without bunching them, and is best with coloured noise. Slope sends them to the bright. Channels are x, y and z.',
    ['curl', 'slope', 'channels'],
  ),
  strength: number('The speed that they gain in a second, for each unit of the field.', {
    default: 0.5,
    slider: [-4, 4],
  }),
  mid: number('The value of a channel that is no force.', { default: 0.5, only: { mode: ['channels'] } }),
  axes: vector('Multiplies the force along x, y and z.', { default: [1, 1, 1] }),
  reach: number('How far around itself each feels the field.', {
    default: 0.02,
    min: 0.0001,
    slider: [0.005, 0.3],
    curve: 'log',
    only: { mode: ['curl', 'slope'] },
  }),
};

function forceGlsl(inputs: InputGlsl<typeof ports>): string {
  const { source, mode } = inputs;
  if (mode === 'channels') return `vec3 force = (${source('p')}.rgb - ${inputs.mid}) * ${source('p')}.a;`;
  return `// How each channel changes along x, y and z.
    mat3 rise;
    for (int axis = 0; axis < 3; axis++) {
      vec3 beside = p + ${inputs.reach} * mat3(1.0)[axis];
      rise[axis] = (premultiply(${source('beside')}) - premultiply(${source('p')})).rgb / ${inputs.reach};
    }
    vec3 force = ${
      mode === 'slope'
        ? 'vec3(luma(rise[0]), luma(rise[1]), luma(rise[2]))'
        : 'vec3(rise[1].z - rise[2].y, rise[2].x - rise[0].z, rise[0].y - rise[1].x)'
    };`;
}

export default defineRule({
  doc: 'Makes any field a force in three dimensions.',
  aliases: ['turbulence', 'force field', 'stir', 'flow'],
  inputs: ports,
  cost: 2,
  glsl: (inputs) => `
    ${forceGlsl(inputs)}
    point.velocity += force * ${inputs.axes} * ${inputs.strength} * STEP;
    return point;`,
});
