import { choice, defineProcess, output, resolution, scene, stageBuffer, float } from '../../src/core/node';
import { cameraIn, FAR_PLANE, NEAR_PLANE } from '../../src/features/scene/cameras';

export default defineProcess({
  doc: 'Draws a scene as a camera sees it. The picture is a field, so it can also be the texture in another scene.',
  aliases: ['3d', 'view', 'draw scene', 'view texture', 'three', 'vr', 'webxr', 'headset'],
  shows: 'scene',
  inputs: {
    source: scene('What to draw.'),
    camera: scene('The camera or viewer. Without one, it is the scene’s own, or one that faces the plane z = 0.'),
    lighting: choice(
      'Full keeps light above 1, for Bloom and Tone map, and has solids lit by the sky and mirror it. Simple is quicker.',
      ['simple', 'full'],
      { initial: 'full' },
    ),
    resolution: resolution(),
    antialias: choice('Whether edges are smoothed, with four samples a pixel.', ['on', 'off']),
  },
  outputs: {
    out: output('field', 'The picture, clear where the scene has nothing and no sky.'),
    depth: output('field', 'How far ahead of the camera each place is, or 1000 where there is nothing.'),
  },
  buffers: (settings, stage, _needs, _fed, isRead) => ({
    picture: {
      ...stageBuffer(settings, stage),
      precision: settings.lighting === 'full' ? 'half' : 'byte',
      keepsDepth: isRead('depth'),
      samples: settings.antialias === 'on' ? 4 : 1,
    },
  }),
  kernels: [{ kind: 'scene', writes: 'picture', framing: 'view' }],
  create: ({ id, devices: { headset } }) => ({
    step: () => ({}),
    notice: ({ camera, source }) => headset?.noticeFor(id, cameraIn(camera, source).viewer !== undefined),
    dispose: () => headset?.forget(id),
  }),
  bodies: {
    out: (_, { buffers }) => `unpremultiply(${buffers.picture('p')})`,
    depth: (_, { buffers }) => `
      float stored = ${buffers.picture.depth('p')};
      return vec4(vec3(min(${float(NEAR_PLANE)} / (1.0 - stored * ${float(1 - NEAR_PLANE / FAR_PLANE)}), 1000.0)), 1.0);`,
  },
});
