import { count, defineLayout } from '../../src/core/node';
import { fitCube, layoutOf } from '../../src/features/leds/layouts/layout';

const side = (doc: string): ReturnType<typeof count> => count(doc, { default: 11, min: 1, max: 100, slider: [1, 32] });

export default defineLayout({
  doc: 'A block of LEDs, wired left to right, then top to bottom, then front to back.',
  aliases: ['cube', '3d', 'volume', 'lattice', 'led'],
  inputs: {
    columns: side('How many LEDs across.'),
    rows: side('How many LEDs down.'),
    layers: side('How many LEDs deep.'),
  },
  layout: ({ columns, rows, layers }) =>
    fitCube(
      layoutOf(columns * rows * layers, (index) => [
        index % columns,
        -(Math.floor(index / columns) % rows),
        -Math.floor(index / columns / rows),
      ]),
    ),
});
