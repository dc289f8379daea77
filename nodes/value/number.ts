import { defineValue, number, output } from '../../src/core/node';

export default defineValue({
  doc: 'One number, to drive several parameters from one place.',
  aliases: ['float', 'constant', 'slider', 'knob', 'fader'],
  inputs: { value: number('The number.', { default: 0.5 }) },
  outputs: { out: output('number', 'The number.') },
  value: ({ value }) => ({ out: value }),
});
