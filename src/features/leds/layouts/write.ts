// Writes a layout in the formats of other programs. y is up, and z is towards the viewer.
import { type Layout, type Vector, clamp } from '../../../core/node/values';
import { Refusal } from '../../../core/patch/refusal';
import { boundsOf, positionOf } from './layout';

interface LayoutFormat {
  label: string;
  fileName: string;
  write(layout: Layout): string;
}

/** An ESP32 holds a ledmap of about this many cells. It is exceeded only for more LEDs than would fit well. */
const WLED_CELLS = 8192;
const WLED_LONGEST_SIDE = 255;
const XLIGHTS_SIDE = 100;

function ledsOf(layout: Layout): { index: number; at: Vector }[] {
  return Array.from({ length: layout.slots }, (_, index) => ({
    index,
    at: positionOf(layout, index) as Vector,
  })).filter(({ at }) => at);
}

const rounded = (value: number): number => Number(value.toFixed(5));

/**
 * Gives each LED a cell of its own: a column, a row from the top, and a layer from the front. One whose cell is taken
 * gets the nearest that is free in its layer.
 */
function inGrid(layout: Layout, size: Vector): { index: number; cell: Vector }[] {
  const { low, high } = boundsOf(layout);
  const [columns, rows] = size;
  const taken = new Set<number>();
  return ledsOf(layout).map(({ index, at }) => {
    const [x, y, z] = ([0, 1, 2] as const).map((axis) => {
      const share = (at[axis] - low[axis]) / (high[axis] - low[axis]) || 0;
      return Math.round((axis === 0 ? share : 1 - share) * (size[axis] - 1));
    }) as unknown as Vector;
    for (let reach = 0; reach < Math.max(columns, rows); reach++) {
      for (let row = Math.max(0, y - reach); row <= Math.min(rows - 1, y + reach); row++) {
        for (let column = x - reach; column <= x + reach; column += Math.abs(row - y) === reach ? 1 : 2 * reach) {
          const key = (z * rows + row) * columns + column;
          if (column < 0 || column >= columns || taken.has(key)) continue;
          taken.add(key);
          return { index, cell: [column, row, z] };
        }
      }
    }
    throw new Refusal(`${layout.count} LEDs do not fit the grid of that format.`);
  });
}

function extentOf(layout: Layout): Vector {
  const { low, high } = boundsOf(layout);
  return [high[0] - low[0], high[1] - low[1], high[2] - low[2]];
}

export function writeCsv(layout: Layout): string {
  return `index,x,y,z\n${ledsOf(layout)
    .map(({ index, at }) => `${[index, ...at.map(rounded)].join(',')}\n`)
    .join('')}`;
}

/** A ledmap is flat, so it is the view from the front. */
function writeLedmap(layout: Layout): string {
  const [across, up] = extentOf(layout);
  const cells = Math.max(Math.min(WLED_CELLS, 16 * layout.count), 1.3 * layout.count);
  const width = clamp(
    Math.round(Math.sqrt((cells * across) / up) || 1),
    Math.ceil(cells / WLED_LONGEST_SIDE),
    WLED_LONGEST_SIDE,
  );
  const height = clamp(Math.floor(cells / width), 1, WLED_LONGEST_SIDE);
  if (layout.count > (width * height) / 1.2)
    throw new Refusal(`${layout.count} LEDs are more than a ledmap of WLED holds.`);
  const map = Array.from({ length: width * height }, () => -1);
  for (const { index, cell } of inGrid(layout, [width, height, 1])) map[cell[1] * width + cell[0]] = index;
  // WLED looks for the very characters "map":[ and so takes no spaces.
  return JSON.stringify({ width, height, map });
}

/** Its z is up, or in a flat map, its y is down. It has no gaps, so a slot without an LED repeats the place before it. */
function writePixelblaze(layout: Layout): string {
  let last = ledsOf(layout)[0]?.at ?? [0, 0, 0];
  const axes = extentOf(layout)[2] > 0 ? 3 : 2;
  const rows = Array.from({ length: layout.slots }, (_, index) => {
    const [x, y, z] = (last = positionOf(layout, index) ?? last);
    return JSON.stringify((axes === 3 ? [x, -z, y] : [x, -y]).map(rounded));
  });
  return `[\n${rows.join(',\n')}\n]\n`;
}

function writeXlights(layout: Layout): string {
  const extent = extentOf(layout);
  const side = Math.max(XLIGHTS_SIDE, 2 * Math.sqrt(layout.count));
  const size = extent.map(
    (length) => 1 + Math.round((side * length) / (Math.max(...extent) || 1)),
  ) as unknown as Vector;
  const [columns, rows, layers] = size;
  const placed = inGrid(layout, size);
  const numbers = new Map(placed.map(({ index, cell }) => [String(cell), index + 1]));
  const join = (length: number, separator: string, part: (at: number) => unknown): string =>
    Array.from({ length }, (_, at) => part(at)).join(separator);
  const grid = join(layers, '|', (z) =>
    join(rows, ';', (y) => join(columns, ',', (x) => numbers.get(`${x},${y},${z}`))),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<custommodel name="Fieldwork layout" parm1="${columns}" parm2="${rows}" Depth="${layers}" StringType="RGB Nodes" PixelSize="2" Antialias="1" CustomModel="${grid}"></custommodel>
`;
}

export const LAYOUT_FORMATS: readonly LayoutFormat[] = [
  { label: 'CSV', fileName: 'layout.csv', write: writeCsv },
  { label: 'WLED ledmap', fileName: 'ledmap.json', write: writeLedmap },
  { label: 'Pixelblaze map', fileName: 'pixelblaze-map.json', write: writePixelblaze },
  { label: 'xLights model', fileName: 'layout.xmodel', write: writeXlights },
];
