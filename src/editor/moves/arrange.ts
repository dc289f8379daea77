// Finds places on the canvas for nodes that have none.
import { produce } from 'immer';
import { postOrder } from '../../core/compile/post-order';
import type { Catalog } from '../../core/node/definition';
import { moveNode } from '../../core/patch/edits';
import { nodeOf, splitWire, type Pair, type Patch } from '../../core/patch/schema';
import { CARD, cardsOf, type Card } from '../cards';

export const COLUMN_GAP = 52;
/** Leaves room for a message under a node. */
const ROW_GAP = 76;
const GAP = 16;
const TYPICAL_CARD_HEIGHT = 140;
/** A longer chain wraps round to the first column, so that it stays within the canvas's reach. */
const MAX_COLUMNS = 64;

/** Lays out the nodes that a hand-written file left without `at`: in columns along the wires, below the others. */
export function withPlaces(patch: Patch, catalog: Catalog): Patch {
  return produce(placeTopLevel(patch, catalog), (draft: Patch) => {
    for (const [id, { nodes }] of Object.entries(patch.subpatches ?? {}))
      Object.assign(draft.subpatches?.[id] ?? {}, { nodes: placeTopLevel({ ...patch, nodes }, catalog).nodes });
  });
}

function placeTopLevel(patch: Patch, catalog: Catalog): Patch {
  const entries = Object.entries(patch.nodes);
  if (entries.every(([, node]) => node.at)) return patch;
  const sources = (id: string): string[] =>
    Object.values(nodeOf(patch, id)?.inputs ?? {})
      .map((wire) => splitWire(wire).node)
      .filter((source) => nodeOf(patch, source) && !nodeOf(patch, source)?.at);
  const cards = cardsOf(patch, { catalog, notices: new Map(), previews: true, measure: (text) => 7 * text.length });
  const sizes = new Map(cards.map(({ id, size }) => [id, size]));
  const bottom = Math.max(...cards.map(({ id, at, size }) => (nodeOf(patch, id)?.at ? at[1] + size[1] + ROW_GAP : 0)));
  const unplaced = entries.flatMap(([id, node]) => (node.at ? [] : id));
  const sourceIds = new Set(unplaced.flatMap(sources));
  const depths = new Map<string, number>();
  const columns: string[][] = [];
  // Starting from the nodes that nothing reads breaks each loop at its returning wire.
  for (const id of postOrder([...unplaced.filter((end) => !sourceIds.has(end)), ...unplaced], sources)) {
    const depth = Math.max(-1, ...sources(id).map((source) => depths.get(source) ?? -1)) + 1;
    depths.set(id, depth);
    (columns[depth % MAX_COLUMNS] ??= []).push(id);
  }
  return produce(patch, (draft: Patch) => {
    let left = 0;
    for (const column of columns) {
      let top = bottom;
      for (const id of column) {
        moveNode(draft, id, [left, top]);
        top += (sizes.get(id)?.[1] ?? 0) + ROW_GAP;
      }
      left += Math.max(...column.map((id) => sizes.get(id)?.[0] ?? 0)) + COLUMN_GAP;
    }
  });
}

/** The nearest place at or below `at` where a new card, or something of that size, covers no other. */
export function freePlace(
  cards: readonly Card[],
  [x, y]: Pair,
  {
    size: [width, height] = [CARD.width, TYPICAL_CARD_HEIGHT],
    avoidsFrames,
  }: { size?: Pair; avoidsFrames?: boolean } = {},
): Pair {
  const column = cards.filter(
    ({ at, size, shape }) =>
      (avoidsFrames || shape !== 'frame') && at[0] < x + width + GAP && x < at[0] + size[0] + GAP,
  );
  let top = y;
  for (const { at, size } of column.toSorted((a, b) => a.at[1] - b.at[1])) {
    if (at[1] < top + height + GAP && top < at[1] + size[1] + GAP) top = at[1] + size[1] + GAP;
  }
  return [x, top];
}
