// The strip and offset of each LED, as a table that a spreadsheet opens.
import { checkIndices, readTable, type TableShape } from './table';

/** All three count from 0. */
export interface WiringRow {
  led: number;
  strip: number;
  offset: number;
}

const COLUMNS = ['led', 'strip', 'offset'] as const;

const SHAPE: TableShape<keyof WiringRow> = {
  headings: {
    led: /^(led|(led)?(index|id|number))$/,
    strip: /^strip(index|id|number)?$/,
    offset: /^(offset|pixel|pixel(offset|index|number))$/,
  },
  headers: [{ required: COLUMNS }],
  headerless: [COLUMNS],
  whole: COLUMNS,
  expected: COLUMNS.join(', '),
};

/** The rows keep the order of the text. */
export function readWiringTable(text: string, name: string): WiringRow[] {
  const { lines, columns } = readTable(text, name, SHAPE);
  const { led: leds = [], strip = [], offset = [] } = columns;
  checkIndices(leds, lines, name);
  return leds.map((led, row) => ({ led, strip: strip[row] ?? 0, offset: offset[row] ?? 0 }));
}

export function writeWiringTable(rows: readonly WiringRow[]): string {
  return `${COLUMNS.join(',')}\n${rows.map(({ led, strip, offset }) => `${led},${strip},${offset}\n`).join('')}`;
}
