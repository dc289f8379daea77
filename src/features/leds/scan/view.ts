// What a camera saw from one place, and its table of index, u, v.
import { Refusal } from '../../../core/patch/refusal';
import { checkIndices, readTable, type TableShape } from '../table';
import { MOST_SCANNED_LEDS } from './code';

export const MOST_VIEWS = 32;

export interface ScanView {
  name: string;
  /** Both u and v are in widths of the picture, whose middle is at 0.5, 0.5. v counts downwards. */
  leds: readonly (readonly [index: number, u: number, v: number])[];
}

const SHAPE: TableShape<'index' | 'u' | 'v'> = {
  headings: { index: /^(#|i|led|pixel|(led|pixel)?(index|idx|id|number))$/, u: /^u$/, v: /^v$/ },
  headers: [{ required: ['index', 'u', 'v'], optional: [] }],
  headerless: [['index', 'u', 'v']],
  whole: ['index'],
  label: 'index',
  expected: 'index, u, v',
};

export function readView(text: string, name: string): ScanView {
  const { columns, lines } = readTable(text, name, SHAPE);
  const { index = [], u = [], v = [] } = columns;
  checkIndices(index, lines, name);
  const leds = index.map((led, row) => [led, u[row] as number, v[row] as number] as const);
  const past = index.find((led) => led >= MOST_SCANNED_LEDS);
  if (past !== undefined)
    throw new Refusal(`${name} has LED ${past}, and a scan finds ${MOST_SCANNED_LEDS.toLocaleString('en')} at most.`);
  if (2 * leds.filter(([, ...place]) => place.some((part) => Math.abs(part - 0.5) > 2)).length > leds.length)
    throw new Refusal(
      `${name} seems to be in pixels. Divide u and v by the picture’s width, with its middle at 0.5, 0.5.`,
    );
  return { name, leds };
}
