import { choice, count, defineLayout, toggle } from '../../src/core/node';
import { fitCube, layoutOf } from '../../src/features/leds/layouts/layout';

export default defineLayout({
  doc: 'A flat panel of LEDs.',
  aliases: ['panel', 'wall', 'serpentine', 'zigzag', 'led'],
  inputs: {
    columns: count('How many LEDs across.', { default: 16, min: 1, max: 1000, slider: [1, 64] }),
    rows: count('How many LEDs down.', { default: 16, min: 1, max: 1000, slider: [1, 64] }),
    serpentine: toggle('The wire snakes, so that every other line runs backwards.', { default: true }),
    start: choice('The corner with the first LED, seen from the front.', [
      'top left',
      'top right',
      'bottom left',
      'bottom right',
    ]),
    along: choice('Whether the wire runs along rows or columns.', ['rows', 'columns']),
  },
  layout: ({ columns, rows, serpentine, start, along }) => {
    const lineLength = along === 'rows' ? columns : rows;
    const grid = layoutOf(columns * rows, (index) => {
      const line = Math.floor(index / lineLength);
      const place = serpentine && line % 2 === 1 ? lineLength - 1 - (index % lineLength) : index % lineLength;
      const [column, row] = along === 'rows' ? [place, line] : [line, place];
      return [start.endsWith('left') ? column : -column, start.startsWith('top') ? -row : row, 0];
    });
    return fitCube(grid);
  },
});
