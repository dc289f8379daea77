import arithmetic from '../../shaders/arithmetic.glsl?raw';
import { choice, defineField, field, number } from '../../src/core/node';

const BINARY_OPERATIONS = {
  add: 'a + b',
  subtract: 'a - b',
  multiply: 'a * b',
  divide: 'zeroWhereZero(a / b, b)',
  min: 'min(a, b)',
  max: 'max(a, b)',
  power: 'anyPower(a, b)',
  modulo: 'zeroWhereZero(mod(a, b), b)',
  difference: 'abs(a - b)',
  greater: 'vec3(greaterThan(a, b))',
  less: 'vec3(lessThan(a, b))',
};
const OPERATIONS = {
  ...BINARY_OPERATIONS,
  abs: 'abs(a)',
  sine: 'sin(TAU * fract(a))',
  cosine: 'cos(TAU * fract(a))',
  fraction: 'fract(a)',
  floor: 'floor(a)',
  round: 'floor(a + 0.5)',
  'square root': 'sqrt(max(a, 0.0))',
};
type Operation = keyof typeof OPERATIONS;

const only = { operation: Object.keys(BINARY_OPERATIONS) };

export default defineField({
  doc: 'Does arithmetic on the red, green and blue of fields as they look over black, and gives an opaque field.',
  aliases: ['math', 'op', 'arithmetic', ...Object.keys(OPERATIONS)],
  inputs: {
    a: field('The first field.'),
    b: field('The second field, which is 1 everywhere until you wire it.', { default: '#ffffff', only }),
    operation: choice(
      'What to work out; sine and cosine take cycles, and dividing by 0 gives 0.',
      Object.keys(OPERATIONS) as [Operation, ...Operation[]],
      { default: 'multiply' },
    ),
    amount: number('Multiplies b first, so with b unwired it is the number to work with.', {
      default: 1,
      slider: [-4, 4],
      only,
    }),
  },
  uses: [arithmetic],
  glsl: (inputs, { once }) => `
    vec3 a = premultiply(${inputs.a('p')}).rgb;
    ${inputs.operation in BINARY_OPERATIONS ? `vec3 b = ${once('vec3', `premultiply(${inputs.b('p')}).rgb * ${inputs.amount}`)};` : ''}
    return vec4(${OPERATIONS[inputs.operation]}, 1.0);`,
});
