import { choice, defineValue, number, output, scene, vector } from '../../src/core/node';
import { positionPort } from '../../src/features/scene/define';
import { addScaled } from '../../src/features/scene/matrices';
import { worldOf } from '../../src/features/scene/world';

export default defineValue({
  doc: 'A volume that fires when a viewer, a camera or a body enters or leaves it, and says who did.',
  aliases: ['proximity', 'user trigger', 'sensor', 'near', 'zone', '3d'],
  inputs: {
    visitors: scene('Whom it watches: every viewer, camera and body in this scene.'),
    shape: choice('A column reaches through every height.', ['sphere', 'column', 'box']),
    centre: positionPort('Where it is.'),
    radius: number('How far it reaches.', {
      default: 1,
      min: 0,
      slider: [0, 10],
      only: { shape: ['sphere', 'column'] },
    }),
    size: vector('Its width, height and depth.', {
      default: [2, 2, 2],
      min: 0,
      slider: [0, 10],
      only: { shape: ['box'] },
    }),
    margin: number('How far outside something must go to have left, so that jitter at the edge does not fire it.', {
      default: 0,
      min: 0,
      slider: [0, 0.2],
    }),
  },
  outputs: {
    inside: output('boolean', 'Whether anyone is in it.'),
    enter: output('event', 'Fires with the id of each who comes in.'),
    leave: output('event', 'Fires with the id of each who goes out, or is gone.'),
    who: output('number', 'The id of the last who came in, or 0.'),
    count: output('number', 'How many are in it.'),
  },
  state: () => ({ present: new Set<number>(), who: 0 }),
  value: ({ visitors, shape, centre, radius, size, margin }, state) => {
    const before = state.present;
    state.present = new Set();
    for (const { id, position } of worldOf(visitors).visitors) {
      const [x, y, z] = addScaled(position, centre, -1);
      const outside =
        shape === 'box'
          ? Math.max(Math.abs(x) - size[0] / 2, Math.abs(y) - size[1] / 2, Math.abs(z) - size[2] / 2)
          : Math.hypot(x, shape === 'sphere' ? y : 0, z) - radius;
      if (outside <= (before.has(id) ? margin : 0)) state.present.add(id);
    }
    const { present } = state;
    const enter = [...present].filter((id) => !before.has(id));
    const leave = [...before].filter((id) => !present.has(id));
    state.who = enter.at(-1) ?? state.who;
    return { inside: present.size > 0, enter, leave, who: state.who, count: present.size };
  },
});
