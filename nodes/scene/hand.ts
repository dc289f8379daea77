import { number, toggle } from '../../src/core/node';
import { defineScene, positionPort, rotation } from '../../src/features/scene/define';
import { transformMatrix } from '../../src/features/scene/matrices';
import { group, sceneOf } from '../../src/features/scene/parts';

export default defineScene({
  doc: 'A hand at any place in space, which carries and turns the body that it grasps. Group it into what physics is given.',
  aliases: ['grab', 'grasp', 'gripper', 'pick up', 'manipulate', '3d'],
  gives: 'The hand, which cannot be seen. It can be transformed or put on a path like a solid.',
  inputs: {
    position: { ...positionPort('Where it is.'), socket: true },
    rotate: rotation(),
    grasp: toggle('Closes it on the body that it touches, or else on the one that it points at.', {
      default: false,
      socket: true,
    }),
    reach: number('How far it can grasp, along its own -z.', { default: 0, min: 0, max: 2000, slider: [0, 10] }),
  },
  describe: ({ position, rotate, grasp, reach }, { id }) =>
    group([sceneOf({ is: 'hand', key: id, closed: grasp, reach })], transformMatrix(position, rotate)),
});
