// Works out a controller's whole grid of pads from its top left and bottom right ones.

export interface Pad {
  channel?: number;
  number?: number;
}

export interface PadGrid {
  rows: number;
  columns: number;
  /** Both count from 0, at the top left. */
  padAt(row: number, column: number): Pad;
}

/** How far the numbers go from one row to the row below, on the grids that are sold, and the full width of each. */
const NUMBERINGS = [
  { stride: -10, width: 8 },
  { stride: -8, width: 8 },
  { stride: 16, width: 8 },
  { stride: -4, width: 4 },
  { stride: 8, width: 8 },
  { stride: 4, width: 4 },
  { stride: -16, width: 8 },
];

/** Where two grids would fit, one of full width is likelier, and then one with as many rows as the deck has `layers`. */
export function padGridOf(first: Pad, last: Pad, layers: number): PadGrid | undefined {
  const { channel = 1, number: start = 0 } = first;
  const span = (last.number ?? 0) - start;
  const channels = (last.channel ?? 1) - channel;
  // Some controllers give each column a channel of its own.
  if (channels !== 0) {
    const padAt = (row: number, column: number): Pad => ({
      channel: channel + column,
      number: start + Math.sign(span) * row,
    });
    return channels > 0 && Math.abs(span) < 8 ? { rows: Math.abs(span) + 1, columns: channels + 1, padAt } : undefined;
  }
  const fitting = NUMBERINGS.flatMap(({ stride, width }) =>
    Array.from({ length: width }, (_, row) => ({ stride, width, rows: row + 1, columns: span - stride * row + 1 })),
  ).filter(
    // Where rows go by tens, the pads end in 1 to 8.
    ({ stride, width, columns }) =>
      columns > 1 && columns <= width && (stride !== -10 || (start % 10 > 0 && (start % 10) + columns <= 9)),
  );
  const likelihood = ({ width, rows, columns }: (typeof fitting)[number]): number =>
    2 * Number(columns === width) + Number(rows === layers || rows === width);
  const [best] = fitting.toSorted((a, b) => likelihood(b) - likelihood(a));
  return best && { ...best, padAt: (row, column) => ({ channel, number: start + best.stride * row + column }) };
}
