import { angle } from '../../src/core/node';
import { DEFAULT_CAMERA_POSITION, cameraScene, idPort, lens } from '../../src/features/scene/cameras';
import { defineScene, positionPort } from '../../src/features/scene/define';
import { lookAt, transformMatrix, multiply } from '../../src/features/scene/matrices';

export default defineScene({
  doc: 'A point of view. It can be transformed or put on a path like a solid.',
  aliases: ['perspective', 'viewpoint', 'eye', 'look at', '3d'],
  gives: 'The camera, for a render node.',
  inputs: {
    position: positionPort('Where it stands. From here, the plane z = 0 fills the stage.', [
      0,
      0,
      Number(DEFAULT_CAMERA_POSITION[2].toFixed(4)),
    ]),
    target: positionPort('What it looks at.'),
    lens: lens(),
    roll: angle('How far it leans, anticlockwise.'),
    id: idPort('The number by which a trigger names it.', 1),
  },
  describe: ({ position, target, lens: degrees, roll, id }) =>
    cameraScene(multiply(lookAt(position, target), transformMatrix([0, 0, 0], [0, 0, roll])), degrees, id),
});
