// Where a deck's slots lie. Columns and layers count from 1.
import { clamp, type Values } from '../../core/node/values';
import type { PatchNode } from '../../core/patch/schema';
import { layerOfWire, WIRE_NUMBERS } from './deck-ports';
import { DECK_LIMITS } from './devices';

export interface Cell {
  column: number;
  layer: number;
}

/** A slot is one of the deck's own nodes, or one of its wires. */
export interface PlacedSlot extends Cell {
  /** The node's id within the deck, or the name of the input. */
  name: string;
  node?: PatchNode;
  wire?: number;
}

export class Grid {
  readonly slots: PlacedSlot[] = [];
  readonly #byCell = new Map<number, PlacedSlot>();

  /**
   * `settings` are the deck's values. A node stands `at` its column and layer. If two ask for one cell, as when two
   * people fill it at once, the second takes the next free one.
   */
  constructor({ nodes = {}, inputs = {} }: Pick<PatchNode, 'nodes' | 'inputs'>, settings: Values) {
    const { columns, layers } = DECK_LIMITS;
    const held = Object.entries(nodes)
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, node]): PlacedSlot => {
        const [column = 1, layer = 1] = (node.at ?? []).map(Math.round);
        return { name, node, column: clamp(column, 1, columns), layer: clamp(layer, 1, layers) };
      });
    const wires = WIRE_NUMBERS.filter((wire) => inputs[`wire${wire}`]).map((wire): PlacedSlot => ({
      name: `wire${wire}`,
      wire,
      column: Number(settings[`wireColumn${wire}`]),
      layer: layerOfWire(settings, wire),
    }));
    const displaced = [...held, ...wires].filter((slot) => this.at(slot) || !this.add(slot));
    for (const slot of displaced) {
      const cell = this.freeCell(slot);
      if (cell) this.add({ ...slot, ...cell });
    }
  }

  /** The last column that holds anything. */
  get columns(): number {
    return this.slots.reduce((last, { column }) => Math.max(last, column), 0);
  }

  at(cell: Cell): PlacedSlot | undefined {
    return this.#byCell.get(keyOf(cell));
  }

  /** From left to right. */
  inLayer(layer: number): PlacedSlot[] {
    return this.slots.filter((slot) => slot.layer === layer).toSorted((a, b) => a.column - b.column);
  }

  /** The first free cell in that layer, from that one on. */
  freeCell({ column, layer }: Cell): Cell | undefined {
    for (let next = column; next <= DECK_LIMITS.columns; next++)
      if (!this.at({ column: next, layer })) return { column: next, layer };
    return undefined;
  }

  add(slot: PlacedSlot): PlacedSlot {
    this.slots.push(slot);
    this.#byCell.set(keyOf(slot), slot);
    return slot;
  }
}

function keyOf({ column, layer }: Cell): number {
  return column * (DECK_LIMITS.layers + 1) + layer;
}

/** The target that launches a cell, or without a layer, a whole column. Column 0 clears. */
export function launchTarget(deck: string, column: number, layer?: number): string {
  return `${deck}.${layer ? `slot${layer}` : 'column'}.${column}`;
}

export function parseLaunchTarget(target: string): { deck: string; column: number; layer?: number } | undefined {
  const [, deck = '', layer, column] = /^([^.]+)\.(?:slot([1-9])|column)\.(\d{1,3})$/.exec(target) ?? [];
  if (!(Number(column) <= DECK_LIMITS.columns)) return undefined;
  return { deck, column: Number(column), layer: layer ? Number(layer) : undefined };
}
