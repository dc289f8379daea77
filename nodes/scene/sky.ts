import { colour, number } from '../../src/core/node';
import { defineScene } from '../../src/features/scene/define';
import { sceneOf } from '../../src/features/scene/parts';

export default defineScene({
  doc: 'A sky behind a scene, and fog that fades far things into it. Without one, the background is clear.',
  aliases: ['fog', 'background', 'atmosphere', 'environment', 'haze', '3d'],
  gives: 'The sky, to be grouped with the rest.',
  inputs: {
    zenith: colour('Its colour overhead.', { default: '#16234d' }),
    horizon: colour('Its colour at the horizon, and below.', { default: '#c98f8a' }),
    glow: colour('What is added around the scene’s first sun.', { default: '#000000' }),
    fog: number('How thick the air is: at 0.1, things are mostly lost 10 units away.', {
      default: 0.03,
      min: 0,
      slider: [0, 0.3],
    }),
  },
  describe: (sky) => sceneOf({ is: 'sky', ...sky }),
});
