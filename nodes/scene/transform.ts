import { number, scene, vector } from '../../src/core/node';
import { defineScene, rotation, spot } from '../../src/features/scene/define';
import { placing, plus, spinning, times } from '../../src/features/scene/matrices';
import { group } from '../../src/features/scene/parts';

export default defineScene({
  doc: 'Stretches, turns and moves a scene, in that order. Wire a timer to its turns to spin it.',
  aliases: ['move', 'translate', 'rotate', 'scale', 'spinner', 'orbit', '3d'],
  gives: 'The scene in its new place.',
  inputs: {
    source: scene('What to move.'),
    move: spot('How far it moves, where the stage is 2 tall.'),
    rotate: rotation(),
    turns: number('How many whole turns it first makes about the axis.', { default: 0 }),
    axis: vector('What those turns go round.', { default: [0, 1, 0] }),
    scale: number('How many times larger it becomes.', { default: 1, min: 0, slider: [0.1, 10], curve: 'log' }),
    stretch: vector('Multiplies its width, height and depth, and flips them below 0.', {
      default: [1, 1, 1],
      slider: [-2, 2],
    }),
    pivot: spot('The point that it turns and grows about.'),
  },
  describe: ({ source, move, rotate, turns, axis, scale, stretch, pivot }) => {
    const spun = spinning(axis, turns, plus([0, 0, 0], stretch, scale));
    const fromPivot = placing(plus([0, 0, 0], pivot, -1), [0, 0, 0]);
    return group([source], times(placing(plus(move, pivot), rotate), times(spun, fromPivot)));
  },
});
