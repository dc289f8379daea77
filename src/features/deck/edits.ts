// The edits of a deck's grid. Each changes a draft in place.
import { valuesOf } from '../../core/node/params';
import { addNode, moveNode, setParam, forgetInput, removeNodes, connect } from '../../core/patch/edits';
import { removeNodeEntries } from '../../core/patch/node-entries';
import { Refusal } from '../../core/patch/refusal';
import { nodeOf, type Patch, type PatchNode } from '../../core/patch/schema';
import type { PatchFormat } from '../../core/patch/sections';
import { WIRE_NUMBERS, DECK_INPUTS } from './deck-ports';
import { DECK_LIMITS, PATCH_NODE, DECK_NODE } from './devices';
import { Grid, type Cell, type PlacedSlot } from './grid';
import { holdPatch } from './held-patch';

export function gridOf(patch: Patch, deck: string): Grid {
  const node = nodeOf(patch, deck) ?? { type: DECK_NODE };
  return new Grid(node, valuesOf(node, { inputs: DECK_INPUTS }));
}

/** Stores where each slot lies, so that one which had to give way to another stays put when that other goes. */
function pinSlots(patch: Patch, deck: string): Grid {
  const grid = gridOf(patch, deck);
  for (const slot of grid.slots) place(patch, deck, slot, slot);
  return grid;
}

function place(patch: Patch, deck: string, { name, wire }: PlacedSlot, { column, layer }: Cell): void {
  if (!wire) return moveNode(patch, `${deck}/${name}`, [column, layer]);
  setParam(patch, deck, `wireColumn${wire}`, column > 1 ? column : undefined);
  setParam(patch, deck, `wireLayer${wire}`, layer > 1 ? layer : undefined);
}

export function removeSlot(patch: Patch, deck: string, cell: Cell, format: PatchFormat): void {
  const slot = pinSlots(patch, deck).at(cell);
  if (!slot) return;
  if (slot.wire) {
    for (const input of ['wire', 'wireLayer', 'wireColumn'])
      forgetInput(nodeOf(patch, deck) as PatchNode, input + slot.wire);
    return;
  }
  removeNodeEntries(patch, format, [`${deck}/${slot.name}`]);
  removeNodes(patch, [`${deck}/${slot.name}`]);
}

/** Returns the first free cell of a layer from `cell` on. */
export function freeCellFrom(patch: Patch, deck: string, cell: Cell): Cell {
  const free = gridOf(patch, deck).freeCell(cell);
  if (!free) throw new Refusal(`A layer holds at most ${DECK_LIMITS.columns} slots.`);
  return free;
}

/** Puts a node in the first free cell from `cell` on, and returns its id. */
export function addSlot(patch: Patch, deck: string, cell: Cell, node: PatchNode): string {
  const { column, layer } = freeCellFrom(patch, deck, cell);
  pinSlots(patch, deck);
  return addNode(patch, { ...node, at: [column, layer] }, `${deck}/`);
}

export function addPatchSlot(patch: Patch, deck: string, cell: Cell, source: Patch): string {
  const id = addSlot(patch, deck, cell, { type: PATCH_NODE });
  holdPatch(patch, id, source);
  return id;
}

/** `wire` is an output in the deck's own scope. */
export function addWireSlot(patch: Patch, deck: string, cell: Cell, wire: string): void {
  const number = WIRE_NUMBERS.find((each) => !nodeOf(patch, deck)?.inputs?.[`wire${each}`]);
  if (!number) throw new Refusal(`A deck takes at most ${DECK_LIMITS.wires} wires.`);
  const free = freeCellFrom(patch, deck, cell);
  pinSlots(patch, deck);
  connect(patch, wire, deck, `wire${number}`);
  place(patch, deck, { ...free, name: `wire${number}`, wire: number }, free);
}

/** If the other cell is taken, the two change places. */
export function moveSlot(patch: Patch, deck: string, from: Cell, to: Cell): void {
  const grid = pinSlots(patch, deck);
  const moved = grid.at(from);
  const other = grid.at(to);
  if (moved) place(patch, deck, moved, to);
  if (moved && other) place(patch, deck, other, from);
}
