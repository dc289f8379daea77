import { choice, defineProcess, fit, fittedScale, output, time, toggle } from '../../src/core/node';

const NOT_ALIGNED = { isAligned: false, across: [0, 0, 0], up: [0, 0, 0], depth: [0, 0, 1] };

export default defineProcess({
  doc: 'A live camera. Until you choose one, a moving figure stands in for it.',
  aliases: ['webcam', 'video in', 'grab', 'live'],
  setsUpDevice: true,
  isPrivate: true,
  inputs: {
    mirror: toggle('Swaps left and right, as a mirror does.', { default: true }),
    lock: toggle('Holds exposure, white balance and focus where they are, if the camera lets it.', { default: false }),
    fit: fit('cover'),
    aligned: toggle('If this camera has aligned the venue, lays its picture on the wall, in place of Mirror and Fit.', {
      default: true,
    }),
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
  uniforms: { isAligned: 'bool', across: 'vec3', up: 'vec3', depth: 'vec3' },
  mirrors: ({ mirror }, { isAligned }) => mirror && !isAligned,
  bodies: {
    out: (inputs, { pictures: { frame }, uniforms: { isAligned, across, up, depth }, once }) => {
      const scale = fittedScale(frame, inputs.fit);
      const row = (onWall: string, onStage: string): string => once('vec3', `${isAligned} ? ${onWall} : ${onStage}`);
      return `
      vec3 place = vec3(p.xy, 1.0);
      vec3 across = ${row(across, `vec3((${inputs.mirror} ? -1.0 : 1.0) * ${scale}.x, 0.0, 0.5)`)};
      vec3 up = ${row(up, `vec3(0.0, ${scale}.y, 0.5)`)};
      vec3 depth = ${row(depth, 'vec3(0.0, 0.0, 1.0)')};
      return ${frame('vec2(dot(across, place), dot(up, place)) * (1.0 / max(dot(depth, place), 1e-6))')};`;
    },
  },
  create: (context) => {
    const { id, devices } = context;
    const frame = devices.camera(id);
    return {
      feeds: { frame },
      showing: ({ standIn }) => (frame.isLive ? 'live' : standIn),
      step: (inputs) => {
        frame.update(inputs.time, Number.parseInt(inputs.resolution), inputs.lock, inputs.standIn);
        const pin =
          inputs.aligned && frame.label !== undefined && devices.cameraAlignment?.(frame.label, context.stage);
        return pin ? { ...pin, isAligned: true } : NOT_ALIGNED;
      },
    };
  },
});
