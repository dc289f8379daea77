import { choice, defineProcess, output, resolution, scene, stageBuffer } from '../../src/core/node';
import { cameraIn } from '../../src/features/scene/cameras';

export default defineProcess({
  doc: 'Draws a scene as a camera sees it. The picture is a field, so it can also be the texture in another scene.',
  aliases: ['3d', 'view', 'draw scene', 'view texture', 'three', 'vr', 'webxr', 'headset'],
  shows: 'scene',
  inputs: {
    source: scene('What to draw.'),
    camera: scene('The camera or viewer. Without one, it is the scene’s own, or one that faces the plane z = 0.'),
    resolution: resolution(),
    antialias: choice('Whether edges are smoothed, with four samples a pixel.', ['on', 'off']),
  },
  outputs: { out: output('field', 'The picture, clear where the scene has nothing and no sky.') },
  buffers: (settings, stage) => ({
    picture: { ...stageBuffer(settings, stage), precision: 'byte', samples: settings.antialias === 'on' ? 4 : 1 },
  }),
  kernels: [{ kind: 'scene', writes: 'picture', framing: 'view' }],
  create: ({ id, devices: { headset } }) => ({
    step: () => ({}),
    notice: ({ camera, source }) => headset?.noticeFor(id, cameraIn(camera, source).viewer !== undefined),
    dispose: () => headset?.forget(id),
  }),
  bodies: { out: (_, { buffers }) => `unpremultiply(${buffers.picture('p')})` },
});
