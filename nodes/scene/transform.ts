import { defineValue, memoOf, number, output, scene, vector, type Scene, type Vector } from '../../src/core/node';
import { rotation, positionPort } from '../../src/features/scene/define';
import { transformMatrix, addScaled, axisRotation, multiply, transformPoint } from '../../src/features/scene/matrices';
import { group, originOf } from '../../src/features/scene/parts';

export default defineValue({
  doc: 'Stretches, turns and moves a scene, in that order. Wire a timer to its turns to spin it.',
  aliases: ['move', 'translate', 'rotate', 'scale', 'spinner', 'orbit', '3d'],

  inputs: {
    source: scene('What to move.'),
    move: positionPort('How far it moves, where the stage is 2 tall.'),
    rotate: rotation(),
    turns: number('How many whole turns it first makes about the axis.', { default: 0 }),
    axis: vector('What those turns go round.', { default: [0, 1, 0] }),
    scale: number('How many times larger it becomes.', { default: 1, min: 0, slider: [0.1, 10], curve: 'log' }),
    stretch: vector('Multiplies its width, height and depth, and flips them below 0.', {
      default: [1, 1, 1],
      slider: [-2, 2],
    }),
    pivot: positionPort('The point that it turns and grows about.'),
  },
  outputs: {
    out: output('scene', 'The scene in its new place.'),
    position: output(
      'vector',
      'Where the first thing in the scene has gone: the middle of a shape, a camera, or else the origin.',
    ),
  },
  value: (inputs) =>
    memoOf<{ out: Scene; position: Vector }>(inputs).get(Object.values(inputs), () => {
      const { source, move, rotate, turns, axis, scale, stretch, pivot } = inputs;
      const spun = axisRotation(axis, turns, addScaled([0, 0, 0], stretch, scale));
      const fromPivot = transformMatrix(addScaled([0, 0, 0], pivot, -1), [0, 0, 0]);
      const matrix = multiply(transformMatrix(addScaled(move, pivot), rotate), multiply(spun, fromPivot));
      return { out: group([source], matrix), position: transformPoint(matrix, originOf(source)) };
    }),
});
