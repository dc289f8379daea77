import { defineProcess, text } from '../../src/core/node';

export default defineProcess({
  doc: 'Words on the canvas, for whoever opens the patch next.',
  aliases: ['comment', 'annotation', 'sticky'],
  annotation: 'note',
  inputs: { text: text('What it says.', { default: 'Write here in the inspector.', multiline: true }) },
  outputs: {},
});
