import { colour, number, scene, type Colour, type Scene } from '../../src/core/node';
import { defineScene, rotation, positionPort } from '../../src/features/scene/define';
import { IDENTITY, staggered, transformMatrix, addScaled, multiply } from '../../src/features/scene/matrices';
import { group, sceneOf } from '../../src/features/scene/parts';

export default defineScene({
  doc: 'Copies a scene, each copy moved, turned and scaled from the last. They can unfold one after another.',
  aliases: ['copy', 'array', 'clone', 'stack', 'grow', 'spiral', '3d'],
  gives: 'All the copies.',
  inputs: {
    source: scene('What to copy. The first copy stays where it is.'),
    count: number('How many there are.', { default: 3, min: 0, max: 5000, slider: [1, 40], integer: true }),
    move: positionPort('From one copy to the next, along that copy’s own axes.', [0, 0.25, 0]),
    rotate: rotation('Degrees from one copy to the next, about x, then y, then z.'),
    scale: number('How many times larger each is than the last.', { default: 1, min: 0, max: 100, slider: [0.5, 1.5] }),
    progress: number('How far they have unfolded. Wire a timer here.', { default: 1, min: 0, max: 1 }),
    flip: rotation('How far each copy turns as it unfolds.'),
    first: colour('Multiplies the colour of the first copy.', { default: '#ffffff' }),
    middle: colour('The same, for the copy in the middle.', { default: '#ffffff' }),
    last: colour('The same, for the last.', { default: '#ffffff' }),
  },
  describe: ({ source, count, move, rotate, scale, progress, flip, first, middle, last }) => {
    const copies: Scene[] = [];
    const tinted = [...first, ...middle, ...last].some((channel) => channel !== 1);
    const tintAt = (share: number): Colour => {
      const end = share < 0.5 ? first : last;
      const weight = Math.abs(2 * share - 1);
      return middle.map((channel, at) => channel + weight * ((end[at] as number) - channel)) as unknown as Colour;
    };
    const step = transformMatrix(move, rotate, [scale, scale, scale]);
    let matrix = IDENTITY;
    for (let index = 0; index < count; index++, matrix = multiply(matrix, step)) {
      const grown = progress < 1 ? staggered(progress, index, count, Math.min(0.6, 3 / count)) : 1;
      if (grown === 0) break;
      const back = addScaled([0, 0, 0], move, index > 0 ? grown - 1 : 0);
      const unfolding =
        grown < 1 ? transformMatrix(back, addScaled([0, 0, 0], flip, grown - 1), [grown, grown, grown]) : undefined;
      const tint = tinted ? tintAt(index / Math.max(1, count - 1)) : undefined;
      copies.push(sceneOf({ is: 'group', matrix: multiply(matrix, unfolding), tint }, [source]));
    }
    return group(copies);
  },
});
