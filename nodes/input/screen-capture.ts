import { defineProcess, fit, fitted, output } from '../../src/core/node';

export default defineProcess({
  doc: 'A live picture of a screen, a window or a browser tab that you choose to share.',
  aliases: ['desktop', 'window', 'share', 'screen grab'],
  isPrivate: true,
  inputs: { fit: fit('contain') },
  outputs: { out: output('field', 'What is shared.') },
  pictures: ['frame'],
  bodies: { out: (inputs, { pictures }) => fitted(pictures.frame, inputs.fit, 'p.xy') },
  create: ({ devices }) => ({ feeds: { frame: devices.screen() }, step: () => ({}) }),
});
