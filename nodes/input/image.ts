import { asset, defineProcess, fit, fitted, output, reading, type Notice } from '../../src/core/node';

const NO_FILE: Notice = { severity: 'info', message: 'Choose an image file.' };

export default defineProcess({
  doc: 'A still picture from a file, with its transparency.',
  aliases: ['picture', 'photo', 'still', 'png', 'jpeg', 'svg', 'logo'],
  inputs: {
    file: asset('The picture: PNG, JPEG, WebP or SVG.', 'image', ['reading']),
    fit: fit('contain'),
    reading: reading('crops an SVG that states no size, and draws any SVG at half the sharpness'),
  },
  outputs: { out: output('field', 'The picture.') },
  pictures: ['still'],
  bodies: { out: (inputs, { pictures }) => fitted(pictures.still, inputs.fit, 'p.xy') },
  create: ({ devices }) => {
    const still = devices.image();
    return {
      feeds: { still },
      step: ({ file, reading: how }) => {
        still.load(file, how === 'legacy');
        return {};
      },
      notice: ({ file }) => (file ? undefined : NO_FILE),
    };
  },
});
