import { choice, clamp, defineValue, number, output, wrap } from '../../src/core/node';

/** A divisor below this counts as 0, and no answer exceeds its inverse. */
const TINY = 1e-12;

/** A negative base gives the real part of its power: exact at whole exponents, and continuous between them. */
function power(base: number, exponent: number): number {
  if (Math.abs(base) < TINY) return Number(exponent === 0);
  const magnitude = Math.min(Math.abs(base) ** exponent, 1 / TINY);
  return base < 0 ? magnitude * Math.cos(Math.PI * wrap(exponent, 2)) : magnitude;
}

const BINARY_OPERATIONS = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => (Math.abs(b) < TINY ? 0 : a / b),
  min: Math.min,
  max: Math.max,
  power,
  modulo: (a, b) => (Math.abs(b) < TINY ? 0 : wrap(a, b)),
  difference: (a, b) => Math.abs(a - b),
  greater: (a, b) => Number(a > b),
  less: (a, b) => Number(a < b),
} satisfies Record<string, (a: number, b: number) => number>;
const OPERATIONS = {
  ...BINARY_OPERATIONS,
  abs: Math.abs,
  sine: (a) => Math.sin(2 * Math.PI * a),
  cosine: (a) => Math.cos(2 * Math.PI * a),
  fraction: (a) => wrap(a, 1),
  floor: Math.floor,
  round: Math.round,
  'square root': (a) => Math.sqrt(Math.max(a, 0)),
} satisfies Record<string, (a: number, b: number) => number>;
type Operation = keyof typeof OPERATIONS;

export default defineValue({
  doc: 'Does arithmetic on numbers.',
  aliases: ['math', 'op', 'arithmetic', ...Object.keys(OPERATIONS)],
  inputs: {
    a: number('The first number.', { default: 0, slider: [-4, 4], socket: true }),
    b: number('The second number.', {
      default: 1,
      slider: [-4, 4],
      socket: true,
      only: { operation: Object.keys(BINARY_OPERATIONS) },
    }),
    operation: choice(
      'What to work out; sine and cosine take cycles, and dividing by 0 gives 0.',
      Object.keys(OPERATIONS) as [Operation, ...Operation[]],
      { default: 'multiply' },
    ),
  },
  outputs: { out: output('number', 'The answer.') },
  value: ({ a, b, operation }) => ({ out: clamp(OPERATIONS[operation](a, b), -1 / TINY, 1 / TINY) }),
});
