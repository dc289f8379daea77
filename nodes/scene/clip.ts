import { scene, vector, type Scene } from '../../src/core/node';
import { defineScene, positionPort } from '../../src/features/scene/define';
import { sceneOf } from '../../src/features/scene/parts';

const MOST_PLANES = 8;

function clipDepth({ part, children }: Scene): number {
  return Number(part.is === 'clip') + children.reduce((most, child) => Math.max(most, clipDepth(child)), 0);
}

export default defineScene({
  doc: 'Cuts away the part of a scene that lies beyond a plane, and its shadow with it.',
  aliases: ['clipping plane', 'cut', 'slice', 'section', '3d'],
  gives: 'What is left.',
  inputs: {
    source: scene('What to cut.'),
    centre: positionPort('A point on the plane.'),
    normal: vector('Points to the side that is cut away.', { default: [0, 1, 0] }),
  },
  describe: ({ source, centre, normal }, { id }) => {
    if (clipDepth(source) >= MOST_PLANES)
      throw new Error(`A solid can be cut by ${MOST_PLANES} planes, and this is one more.`);
    return sceneOf({ is: 'clip', key: id, centre, direction: normal }, [source]);
  },
});
