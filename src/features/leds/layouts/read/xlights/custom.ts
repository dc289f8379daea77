// xLights custom models: a grid of node numbers, counted from 1, in an XML attribute.
import { append } from '../../../../../core/collections';
import type { Vector } from '../../../../../core/node/values';
import { Refusal } from '../../../../../core/patch/refusal';
import { quoted } from '../../../cells';
import { boxOf } from '../axes';
import { checkSlots, type LayoutReading } from '../file';
import { inBox, between, meanOf, type ModelShape } from './geometry';
import type { XlightsModel } from './model';

type PlaceNode = (node: number, position: Vector) => void;

/** The column, the row from the top and the layer of each cell, by the number of the node in it. */
function cellsOf(model: XlightsModel, name: string): Map<number, Vector[]> {
  const cells = new Map<number, Vector[]>();
  const place: PlaceNode = (node, position) => {
    checkSlots(node, name);
    if (node > 0) append(cells, node, position);
  };
  const list = model.text('CustomModelCompressed');
  if (list) readList(list, name, place);
  else readGrid(model.text('CustomModel'), name, place);
  return cells;
}

/** A model by itself, in the coordinates of its grid. */
export function readCustomModel(model: XlightsModel, name: string): LayoutReading {
  const nodes = [...cellsOf(model, name)];
  const earlier = (a: Vector, b: Vector): Vector => ((b[2] - a[2] || b[1] - a[1] || b[0] - a[0]) < 0 ? b : a);
  return {
    format: 'xlights',
    leds: nodes.map(([node, cells]) => ({ index: node - 1, position: cells.reduce(earlier) })),
    up: '-y',
    notes: nodes.some(([, cells]) => cells.length > 1)
      ? ['A node that is in several cells was placed in the first.']
      : [],
  };
}

/** A model in a show, where it is centred on the cells that it uses. */
export function custom(model: XlightsModel): ModelShape {
  const cells = cellsOf(model, model.where);
  const { low, high } = boxOf([...cells.values()].flat().map((position) => ({ position })));
  const [column, row, layer] = between(low, high, 0.5);
  const nodes = [...cells.keys()].reduce((most, node) => Math.max(most, node), 0);
  const lights = model.times(nodes, (index): Vector | undefined => {
    const middle = meanOf(cells.get(index + 1) ?? []);
    return middle && [middle[0] - column, row - middle[1], layer - middle[2]];
  });
  return inBox(model, model.hasPixels ? 1 : nodes, lights);
}

function readGrid(grid: string, name: string, place: PlaceNode): void {
  for (const [z, layer] of grid.split('|').entries()) {
    for (const [y, row] of layer.split(';').entries()) {
      for (const [x, cell] of row.split(',').entries()) {
        const node = cell.trim();
        if (/^\d+$/.test(node)) place(Number(node), [x, y, z]);
        else if (node !== '' && node !== '-1') {
          const where = `layer ${z + 1}, row ${y + 1}, column ${x + 1}`;
          throw new Refusal(`${name} ${where}: expected a node number but found ${quoted(node)}.`);
        }
      }
    }
  }
}

function readList(list: string, name: string, place: PlaceNode): void {
  for (const [entry] of list.matchAll(/[^;\s][^;]*/g)) {
    const cells = entry.split(',', 5).map((cell) => cell.trim());
    if (cells.length < 3 || cells.length > 4 || !cells.every((cell) => /^\d{1,15}$/.test(cell))) {
      throw new Refusal(`${name}: expected node, row, column in CustomModelCompressed but found ${quoted(entry)}.`);
    }
    const [node = 0, row = 0, column = 0, layer = 0] = cells.map(Number);
    place(node, [column, row, layer]);
  }
}
