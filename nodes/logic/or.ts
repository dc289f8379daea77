import { defineValue, output, toggle, trigger } from '../../src/core/node';

export default defineValue({
  doc: 'Is on while either of its inputs is. It also merges two triggers into one wire.',
  aliases: ['either', 'any', 'boolean', 'merge'],
  inputs: {
    a: toggle('The first condition. A number is on above a half.', { default: false, socket: true }),
    b: toggle('The second condition.', { default: false, socket: true }),
    first: trigger('A trigger to merge.', { socket: true }),
    second: trigger('Another trigger to merge.', { socket: true }),
  },
  outputs: {
    out: output('boolean', 'Whether a or b is on, or both.'),
    fired: output('event', 'Fires once for each event of either trigger.'),
  },
  value: ({ a, b, first, second }) => ({ out: a || b, fired: first.concat(second) }),
});
