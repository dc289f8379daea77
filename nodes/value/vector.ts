import { defineValue, number, output } from '../../src/core/node';

export default defineValue({
  doc: 'Joins three numbers into a position or a direction.',
  aliases: ['xyz', 'position', 'point', 'pack', 'vec3'],
  inputs: {
    x: number('How far to the right.', { default: 0, slider: [-2, 2], socket: true }),
    y: number('How far up.', { default: 0, slider: [-1, 1], socket: true }),
    z: number('How far towards you.', { default: 0, slider: [-1, 1], socket: true }),
  },
  outputs: { out: output('vector', 'The three together.') },
  value: ({ x, y, z }) => ({ out: [x, y, z] as const }),
});
