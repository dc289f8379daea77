import { count, number, scene, wrap } from '../../src/core/node';
import { defineScene } from '../../src/features/scene/define';

export default defineScene({
  doc: 'Shows one of several scenes. With one of them left unwired, it shows and hides.',
  aliases: ['select', 'choose', 'hide', 'show', 'visible', '3d'],
  gives: 'The chosen scene.',
  inputs: {
    a: scene('What shows at index 0.'),
    b: scene('What shows at index 1.'),
    c: scene('What shows at index 2.', { only: { count: [3, 4] } }),
    d: scene('What shows at index 3.', { only: { count: [4] } }),
    index: number('Which to show, from 0; after the last comes the first again.', {
      default: 0,
      slider: [0, 3],
      integer: true,
      socket: true,
    }),
    count: count('How many scenes take turns.', { default: 2, min: 2, max: 4 }),
  },
  describe: ({ a, b, c, d, index, count: length }) => [a, b, c, d][wrap(index, length)] ?? a,
});
