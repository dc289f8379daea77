import { defineValue, output, vector } from '../../src/core/node';

export default defineValue({
  doc: 'Splits a position or a direction into its three numbers.',
  aliases: ['xyz', 'unpack', 'components', 'vector to numbers', 'magnitude', 'vec3'],
  inputs: { source: vector('The vector.', { default: [0, 0, 0], slider: [-2, 2], socket: true }) },
  outputs: {
    x: output('number', 'How far to the right.'),
    y: output('number', 'How far up.'),
    z: output('number', 'How far towards you.'),
    length: output('number', 'How long it is.'),
  },
  value: ({ source: [x, y, z] }) => ({ x, y, z, length: Math.hypot(x, y, z) }),
});
