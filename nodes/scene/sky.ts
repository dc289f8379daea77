import { colour, number, withoutFields, field, toggle } from '../../src/core/node';
import { defineScene } from '../../src/features/scene/define';
import { sceneOf } from '../../src/features/scene/parts';
import {
  blurredKernel,
  mapping,
  SURROUNDINGS_GLSL,
  surroundingsBuffers,
  sharpKernel,
} from '../../src/features/scene/surroundings';

export default defineScene({
  doc: 'A sky behind a scene, and fog that fades far things into it. Without one, the background is clear.',
  aliases: ['fog', 'background', 'atmosphere', 'environment', 'haze', 'hdri', 'reflections', 'panorama', '3d'],
  gives: 'The sky, to be grouped with the rest.',
  inputs: {
    source: field('What lies all round, in place of the fade from zenith to horizon. It lights the scene too.'),
    mapping: mapping('source'),
    ...withoutFields({
      zenith: colour('Its colour overhead.', { default: '#16234d' }),
      horizon: colour('Its colour at the horizon, and below.', { default: '#c98f8a' }),
      glow: colour('What is added around the scene’s first sun.', { default: '#000000' }),
      fog: number('How thick the air is: at 0.1, things are mostly lost 10 units away.', {
        default: 0.03,
        min: 0,
        slider: [0, 0.3],
      }),
      ambient: number('How much it lights the solids, where a field is wired or the Render’s lighting is full.', {
        default: 1,
        min: 0,
        slider: [0, 4],
      }),
      backdrop: toggle('Whether it is seen behind the scene, besides lighting it.', { default: true }),
    }),
  },
  uses: SURROUNDINGS_GLSL,
  buffers: (_settings, _stage, _needs, fed): Partial<ReturnType<typeof surroundingsBuffers>> =>
    fed('source') ? surroundingsBuffers(512) : {},
  kernels: [
    { writes: 'sharp', with: 'source', glsl: (inputs) => sharpKernel(inputs.source, inputs.mapping) },
    { writes: 'blurred', with: 'source', glsl: (_, { buffers }) => blurredKernel(buffers.sharp) },
  ],
  describe: ({ zenith, horizon, glow, fog, ambient, backdrop }, { id }) =>
    sceneOf({ is: 'sky', key: id, zenith, horizon, glow, fog, ambient, backdrop }),
});
