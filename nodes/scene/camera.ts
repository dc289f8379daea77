import { angle } from '../../src/core/node';
import { USUAL_PLACE, cameraScene, identity, lens } from '../../src/features/scene/cameras';
import { defineScene, spot } from '../../src/features/scene/define';
import { facing, placing, times } from '../../src/features/scene/matrices';

export default defineScene({
  doc: 'A point of view. It can be transformed or put on a path like a solid.',
  aliases: ['perspective', 'viewpoint', 'eye', 'look at', '3d'],
  gives: 'The camera, for a render node.',
  inputs: {
    position: spot('Where it stands. From here, the plane z = 0 fills the stage.', [
      0,
      0,
      Number(USUAL_PLACE[2].toFixed(4)),
    ]),
    target: spot('What it looks at.'),
    lens: lens(),
    roll: angle('How far it leans, anticlockwise.'),
    id: identity('The number by which a trigger names it.', 1),
  },
  describe: ({ position, target, lens: degrees, roll, id }) =>
    cameraScene(times(facing(position, target), placing([0, 0, 0], [0, 0, roll])), degrees, id),
});
