import { defineValue, number, output } from '../../src/core/node';

const cursorAxis = (doc: string): ReturnType<typeof number> => number(doc, { default: 0, min: -1, max: 1 });

export default defineValue({
  doc: 'Lays presets out as points, and blends them by where a cursor lies among them.',
  aliases: ['morph', 'interpolate', 'preset space', 'xy pad', 'nodes'],
  sink: true,
  inputs: { x: cursorAxis('The cursor, from left to right.'), y: cursorAxis('The cursor, from bottom to top.') },
  outputs: { cursor: output('vector', 'Where the cursor is.') },
  value: ({ x, y }) => ({ cursor: [x, y, 0] as const }),
});
