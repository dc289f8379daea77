import { defineProcess, output } from '../../src/core/node';

export default defineProcess({
  doc: 'Inside a subpatch, makes whatever it is wired to an input of that subpatch. Its label names the input.',
  aliases: ['input', 'port', 'parameter', 'expose'],
  boundary: 'inlet',
  inputs: {},
  outputs: { out: output('any', 'The value or the wire that the subpatch is given.') },
});
