import { number, scene } from '../../src/core/node';
import { defineScene } from '../../src/features/scene/define';
import { morphed } from '../../src/features/scene/morph';

export default defineScene({
  doc: 'Moves each vertex of one solid towards its partner in another: any two shapes, or two poses of one model.',
  aliases: ['blend shape', 'vertex morph', 'tween', 'keyframe', 'mix', '3d'],
  gives: 'The solid in between, in the first one’s material.',
  inputs: {
    a: scene('What it is at 0.'),
    b: scene('What it is at 1.'),
    amount: number('How far it has gone. Wire a timer here.', {
      default: 0.5,
      min: -2,
      max: 3,
      slider: [0, 1],
      socket: true,
    }),
  },
  describe: ({ a, b, amount }, { id }) => morphed(id, a, b, amount),
});
