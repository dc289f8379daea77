// CSV and text: a row for each LED.
import { atLine } from '../../cells';
import { checkIndices, readTable, type TableShape, type Table } from '../../table';
import { isTree, planeOf } from './axes';
import type { Led, LayoutReading } from './file';

type Column = 'index' | 'x' | 'y' | 'z' | 'u' | 'v';

function axisHeading(letter: string): RegExp {
  const word = '(pos|position|coord|coordinate|location|axis)?';
  return new RegExp(`^(led|pixel|point)?${word}${letter}${word}(mm|cm|m|in|inch|inches|ft|px)?$`);
}

const SHAPE: TableShape<Column> = {
  headings: {
    index: /^(#|i|led|pixel|(led|pixel|wire)?(index|idx|id|number|no|nr))$/,
    x: axisHeading('x'),
    y: axisHeading('y'),
    z: axisHeading('z'),
    u: /^u$/,
    v: /^v$/,
  },
  headers: [
    { required: ['x', 'y'], optional: ['z', 'index'] },
    { required: ['x', 'z'], optional: ['index'] },
    { required: ['u', 'v'], optional: ['index'] },
  ],
  headerless: [
    ['x', 'y'],
    ['x', 'y', 'z'],
    ['index', 'x', 'y', 'z'],
  ],
  whole: ['index'],
  label: 'index',
  expected: 'x, y, z',
};

export function readCsv(text: string, name: string, isLegacy = false): LayoutReading {
  const table = readTable(text, name, SHAPE);
  const { index, u, v, x = u, y = v, z } = table.columns;
  if (index && !table.hasHeader) {
    const row = index.findIndex((value, at) => value <= (index[at - 1] ?? -1));
    const cause = 'the first of four columns does not count upwards. Add a header, such as index, x, y, z';
    if (row >= 0) throw atLine(name, table.lines[row] ?? 0, cause);
  }
  if (index) checkIndices(index, table.lines, name);
  const leds = table.lines.map((_, row): Led => ({
    index: index?.[row] ?? row,
    position: [x?.[row] ?? 0, y?.[row] ?? 0, z?.[row] ?? 0],
  }));
  // LED Mapper's table counts its rows downwards.
  const isLedMapper = !isLegacy && table.header?.toLowerCase() === 'i\tx\ty';
  return { format: 'csv', leds, up: isLedMapper ? '-y' : upOf(table, leds), notes: notesFor(table) };
}

function upOf({ columns, ignored }: Table<Column>, leds: readonly Led[]): LayoutReading['up'] {
  // u and v are a camera's, and count from the top of its picture.
  if (columns.v) return '-y';
  // marimapper's files, recognised by their normal columns, have y up whatever the shape.
  if (ignored.includes('xn')) return 'y';
  const plane = planeOf(leds);
  return plane === 'xz' || (!plane && isTree(leds)) ? 'z' : 'y';
}

function notesFor({ columns: { index, x = [], z }, header = '', hasHeader, ignored }: Table<Column>): string[] {
  const notes: string[] = [];
  if (ignored.length > 0) notes.push(`Columns not read: ${ignored.join(', ')}.`);
  if (index?.includes(1) && !index.includes(0)) notes.push('Indices count from 0, so the first slot is a gap.');
  if (/^i[^\t]x.y$/i.test(header))
    notes.push('If this table is from LED Mapper, which counts rows downwards, its up axis is -y.');
  const [start = 0] = x;
  if (!hasHeader && !index && z && x.length > 2 && [0, 1].includes(start) && x.every((at, row) => at === start + row)) {
    notes.push('The first column was read as x. If it is the index, add the header index, x, y.');
  }
  return notes;
}
