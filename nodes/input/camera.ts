import { choice, defineProcess, fit, fitted, output, time, toggle } from '../../src/core/node';

export default defineProcess({
  doc: 'A live camera. Until you choose one, a moving figure stands in for it.',
  aliases: ['webcam', 'video in', 'grab', 'live'],
  setsUpDevice: true,
  inputs: {
    mirror: toggle('Swaps left and right, as a mirror does.', { default: true }),
    lock: toggle('Holds exposure, white balance and focus where they are, if the camera lets it.', { default: false }),
    fit: fit('cover'),
    resolution: choice(
      'What to ask of the camera. It gives the nearest that it has.',
      ['360p', '480p', '720p', '1080p', '2160p'],
      {
        default: '720p',
      },
    ),
    standIn: choice('What is shown until there is a camera.', ['dancer', 'two dancers', 'hand']),
    time: { ...time(), doc: 'Moves the stand-in. The clock, unless a value is wired here.' },
  },
  outputs: { out: output('field', 'What the camera sees.') },
  pictures: ['frame'],
  mirrors: ({ mirror }) => mirror,
  bodies: {
    out: (inputs, { pictures }) => fitted(pictures.frame, inputs.fit, `vec2(${inputs.mirror} ? -p.x : p.x, p.y)`),
  },
  create: ({ id, devices }) => {
    const frame = devices.camera(id);
    return {
      feeds: { frame },
      showing: ({ standIn }) => (frame.isLive ? 'live' : standIn),
      step: (inputs) => {
        frame.update(inputs.time, Number.parseInt(inputs.resolution), inputs.lock, inputs.standIn);
        return {};
      },
    };
  },
});
