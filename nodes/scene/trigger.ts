import { choice, defineProcess, number, output, scene, toggle, vector, withoutFields } from '../../src/core/node';
import { positionPort } from '../../src/features/scene/define';
import { idInRoom } from '../../src/features/scene/devices';
import { addScaled } from '../../src/features/scene/matrices';
import { worldOf } from '../../src/features/scene/world';

export default defineProcess({
  doc: 'A volume that fires when a viewer, a camera or a body enters or leaves it, and says who did.',
  aliases: ['proximity', 'user trigger', 'sensor', 'near', 'zone', '3d'],
  inputs: withoutFields({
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
    shared: toggle('In a room, everyone’s viewer fires it for everyone. Off, each person has a trigger of their own.', {
      default: true,
    }),
  }),
  outputs: {
    inside: output('boolean', 'Whether anyone is in it.'),
    enter: output('event', 'Fires with the id of each who comes in.'),
    leave: output('event', 'Fires with the id of each who goes out, or is gone.'),
    who: output('number', 'The id of the last who came in, or 0.'),
    count: output('number', 'How many are in it.'),
  },

  create: ({ id: key, devices }) => {
    /** By id, whether it is a viewer. */
    let present = new Map<number, boolean>();
    let who = 0;
    return {
      step: ({ visitors, shape, centre, radius, size, margin, shared }) => {
        const before = present;
        present = new Map();
        for (const { id, position, isViewer } of worldOf(visitors).visitors) {
          const [x, y, z] = addScaled(position, centre, -1);
          const outside =
            shape === 'box'
              ? Math.max(Math.abs(x) - size[0] / 2, Math.abs(y) - size[1] / 2, Math.abs(z) - size[2] / 2)
              : Math.hypot(x, shape === 'sphere' ? y : 0, z) - radius;
          if (outside <= (before.has(id) ? margin : 0)) present.set(id, isViewer);
        }
        const room = devices.room?.();
        const viewers = [...present].flatMap(([id, isViewer]) => (isViewer ? id : []));
        const others = shared ? room?.cross(key, viewers) : undefined;
        const newIn = (now: typeof present, then: typeof present): number[] =>
          [...now].flatMap(([id, isViewer]) => (then.has(id) ? [] : isViewer ? idInRoom(id, room?.self) : id));
        const enter = [...newIn(present, before), ...(others?.enter ?? [])];
        const leave = [...newIn(before, present), ...(others?.leave ?? [])];
        const count = present.size + (others?.count ?? 0);
        who = enter.at(-1) ?? who;
        return { inside: count > 0, enter, leave, who, count };
      },
      save: () => ({ who }),
      restore: (saved) => void (who = Number(saved.who) || 0),
      reset: () => {
        present = new Map();
        who = 0;
        devices.room?.()?.restarted();
      },
    };
  },
});
