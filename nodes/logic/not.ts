import { defineValue, output, toggle } from '../../src/core/node';

export default defineValue({
  doc: 'Is on while its input is off.',
  aliases: ['opposite', 'negate', 'boolean'],
  inputs: { value: toggle('The condition. A number is on above a half.', { default: false, socket: true }) },
  outputs: { out: output('boolean', 'Its opposite.') },
  value: ({ value }) => ({ out: !value }),
});
