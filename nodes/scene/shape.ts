import { choice, colour, count, number, vector, type Vector } from '../../src/core/node';
import { defineScene, rotation, positionPort } from '../../src/features/scene/define';
import { transformMatrix } from '../../src/features/scene/matrices';
import { sceneOf } from '../../src/features/scene/parts';
import { SHAPES, shapeMesh } from '../../src/features/scene/shapes';

export default defineScene({
  doc: 'A solid in three dimensions: a box, a ball, a plane and more.',
  aliases: ['3d', 'cube', 'box', 'sphere', 'mesh', 'geometry', 'primitive', 'solid', 'floor'],
  gives: 'The solid.',
  inputs: {
    shape: choice('A dome is an onion’s. A torus, plane, disc or frame faces the front.', SHAPES),
    size: vector('Its width, height and depth, where the stage is 2 tall.', {
      default: [1, 1, 1],
      min: 0,
      slider: [0, 4],
    }),
    centre: positionPort('Where its middle is.'),
    rotate: rotation(),
    colour: colour('Its colour, which multiplies that of a material.', { default: '#ffffff' }),
    bevel: number('How far its edges are rounded off.', {
      default: 0,
      min: 0,
      slider: [0, 0.2],
      only: { shape: ['box'] },
    }),
    thickness: number('How much of it is not hole.', {
      default: 0.3,
      min: 0.001,
      max: 1,
      only: { shape: ['torus', 'frame'] },
    }),
    detail: count('How many sides stand for a circle.', {
      default: 48,
      min: 3,
      max: 256,
      slider: [3, 96],
      only: { shape: ['sphere', 'cylinder', 'cone', 'dome', 'torus', 'disc'] },
    }),
  },
  describe: ({ shape, size, centre, rotate, colour: tint, bevel, thickness, detail }, { id }) => {
    const sides = size.map((side) => Math.max(side, 1e-6)) as unknown as Vector;
    const rounding = shape === 'box' ? Math.min(bevel, 0.499 * Math.min(...sides)) : 0;
    return sceneOf({
      is: 'solid',
      key: id,
      mesh: shapeMesh({ shape, detail, thickness, bevel: sides.map((side) => rounding / side) as unknown as Vector }),
      matrix: transformMatrix(centre, rotate, sides),
      colour: tint,
      shape: { name: shape, thickness },
    });
  },
});
