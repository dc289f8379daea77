import { defineValue, output, toggle } from '../../src/core/node';

export default defineValue({
  doc: 'Is on while both of its inputs are.',
  aliases: ['both', 'all', 'boolean'],
  inputs: {
    a: toggle('The first condition. A number is on above a half.', { default: false, socket: true }),
    b: toggle('The second condition.', { default: false, socket: true }),
  },
  outputs: { out: output('boolean', 'Whether both are on.') },
  value: ({ a, b }) => ({ out: a && b }),
});
