import { defineLayout, layout, number, toggle, vector } from '../../src/core/node';
import { fitCube, mapPositions } from '../../src/features/leds/layouts/layout';

function rotatedInPlane(a: number, b: number, degrees: number): [number, number] {
  const cosine = Math.cos((degrees * Math.PI) / 180);
  const sine = Math.sin((degrees * Math.PI) / 180);
  return [a * cosine - b * sine, a * sine + b * cosine];
}

export default defineLayout({
  doc: 'Stretches, turns and moves a layout, in that order.',
  aliases: ['move leds', 'rotate leds', 'flip', 'place'],
  inputs: {
    source: layout('The LEDs.'),
    move: vector('How far it moves.', { default: [0, 0, 0] }),
    rotate: vector('Degrees anticlockwise about x, then y, then z.', {
      default: [0, 0, 0],
      unit: '°',
      slider: [-180, 180],
    }),
    scale: number('How much it grows.', { default: 1, slider: [0, 2] }),
    stretch: vector('Its growth along each axis. Negative flips it.', { default: [1, 1, 1], slider: [-2, 2] }),
    refit: toggle('Centres the result and fits it into the cube from -1 to 1 again.', { default: false }),
  },
  layout: ({ source, move, rotate, scale, stretch, refit }) => {
    const result = mapPositions(source, (position) => {
      let x = position[0] * stretch[0] * scale;
      let y = position[1] * stretch[1] * scale;
      let z = position[2] * stretch[2] * scale;
      [y, z] = rotatedInPlane(y, z, rotate[0]);
      [z, x] = rotatedInPlane(z, x, rotate[1]);
      [x, y] = rotatedInPlane(x, y, rotate[2]);
      return [x + move[0], y + move[1], z + move[2]];
    });
    return refit ? fitCube(result) : result;
  },
});
