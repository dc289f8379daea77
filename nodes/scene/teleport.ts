import { NO_SCENE, angle, choice, defineValue, output, trigger } from '../../src/core/node';
import { positionPort } from '../../src/features/scene/define';
import { sceneOf } from '../../src/features/scene/parts';

export default defineValue({
  doc: 'Sends a viewer or a body to another place. Group it into the viewer’s world, or into what physics is given.',
  aliases: ['jump', 'warp', 'respawn', 'go to', '3d'],
  inputs: {
    trigger: trigger('Sends them now.', { socket: true }),
    who: choice('Every viewer, or whoever has the id with which the trigger fires.', ['viewers', 'named']),
    destination: positionPort('Where they arrive: a viewer’s eye, or a body’s middle.', [0, 1.6, 0]),
    heading: angle('Which way they then face, anticlockwise from the back.'),
  },
  outputs: { out: output('scene', 'The teleport, which cannot be seen.') },
  // The empty state makes the node run only in steps, so a teleport lasts until its reader's next step.
  state: () => ({}),
  value: ({ trigger: fired, who, destination, heading }) => ({
    out:
      fired.length > 0
        ? sceneOf({ is: 'teleport', who: who === 'named' ? fired : who, destination, heading })
        : NO_SCENE,
  }),
});
