import { scene } from '../../src/core/node';
import { defineScene } from '../../src/features/scene/define';
import { sceneOf } from '../../src/features/scene/parts';

export default defineScene({
  doc: 'Turns solids into windows onto another scene. A viewer that goes through one is there, and sees the way back.',
  aliases: ['stencil', 'window', 'mask', 'door', '3d'],
  gives: 'The windows, to be grouped with the rest.',
  inputs: {
    mask: scene('The solids through which it is seen.'),
    beyond: scene('The other scene, with its own lights and sky, in the same coordinates.'),
  },
  describe: ({ mask, beyond }, { id }) => sceneOf({ is: 'portal', key: id }, [mask, beyond]),
});
