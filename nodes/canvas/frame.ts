import { colour, defineProcess, number } from '../../src/core/node';

const side = { min: 60, max: 100_000, slider: [160, 1600], integer: true, rate: 'uniform' } as const;

export default defineProcess({
  doc: 'A titled area of the canvas. Dragging its title moves the nodes that lie in it.',
  aliases: ['group', 'backdrop', 'panel', 'box'],
  annotation: 'frame',
  inputs: {
    colour: colour('Its tint.', { default: '#7d8492', rate: 'uniform' }),
    width: number('Its width on the canvas.', { default: 400, ...side }),
    height: number('Its height on the canvas.', { default: 240, ...side }),
  },
  outputs: {},
});
