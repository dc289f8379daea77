import { anything, defineProcess } from '../../src/core/node';

export default defineProcess({
  doc: 'Inside a subpatch, makes whatever is wired to it an output of that subpatch. Its label names the output.',
  aliases: ['output', 'port', 'expose'],
  boundary: 'outlet',
  inputs: { source: anything('What the subpatch gives.') },
  outputs: {},
});
