// Where cards go when they are aligned, spread, tidied or stepped through. Pure.
import { splitWire, type Pair } from '../../core/patch/schema';
import type { Box, Card } from '../cards';
import { COLUMN_GAP } from './arrange';

export type CardPositions = Map<string, Pair>;
type Axis = 0 | 1;

const GAP = 24;
export const MAX_TIDIED = 400;

export function boundsOf(cards: readonly Card[]): Box {
  const min = (axis: Axis): number => Math.min(...cards.map(({ at }) => at[axis]));
  const max = (axis: Axis): number => Math.max(...cards.map(({ at, size }) => at[axis] + size[axis]));
  return [min(0), min(1), max(0) - min(0), max(1) - min(1)];
}

/** Gives the cards a common left or top edge, and moves apart any that would then overlap. */
export function aligned(cards: readonly Card[], axis: Axis): CardPositions {
  const edge = boundsOf(cards)[axis];
  const along = axis === 0 ? 1 : 0;
  let nextFree = -Infinity;
  return new Map(
    cards
      .toSorted((a, b) => a.at[along] - b.at[along])
      .map(({ id, at, size }) => {
        const start = Math.max(at[along], nextFree);
        nextFree = start + size[along] + GAP;
        return [id, axis === 0 ? [edge, start] : [start, edge]];
      }),
  );
}

/** Spaces the cards with equal gaps, along the longer side of their bounding box. */
export function spread(cards: readonly Card[]): CardPositions {
  const bounds = boundsOf(cards);
  const axis: Axis = bounds[2] > bounds[3] ? 0 : 1;
  const filled = cards.reduce((sum, { size }) => sum + size[axis], 0);
  const gap = Math.max(GAP, (bounds[axis === 0 ? 2 : 3] - filled) / (cards.length - 1));
  let next = bounds[axis];
  return new Map(
    cards
      .toSorted((a, b) => a.at[axis] - b.at[axis])
      .map(({ id, at, size }) => {
        const start = next;
        next += size[axis] + gap;
        return [id, axis === 0 ? [start, at[1]] : [at[0], start]];
      }),
  );
}

/** Lays the cards out in columns along the wires, keeping the top left corner of their bounding box. */
export async function tidied(cards: readonly Card[], columnGap = COLUMN_GAP): Promise<CardPositions> {
  const { graphlib, layout } = await import('@dagrejs/dagre');
  const graph = new graphlib.Graph().setGraph({ rankdir: 'LR', ranksep: columnGap, nodesep: GAP, edgesep: 4 });
  const keys = new Map(cards.map(({ id }, index) => [id, `n${index}`]));
  for (const { id, size } of cards.toSorted((a, b) => a.at[1] - b.at[1]))
    graph.setNode(keys.get(id) as string, { width: size[0], height: size[1] });
  for (const { id, inputs } of cards) {
    for (const { wire = '', delayed } of inputs) {
      const source = keys.get(splitWire(wire).node);
      if (source && !delayed) graph.setEdge(source, keys.get(id) as string, {});
    }
  }
  layout(graph);
  const [left, top] = boundsOf(cards);
  return new Map(
    cards.map(({ id, size }) => {
      const { x = 0, y = 0 } = graph.node(keys.get(id) as string);
      return [id, [left + x - size[0] / 2, top + y - size[1] / 2]];
    }),
  );
}

/** The nearest card in a direction. Distance to the side is penalised more than distance ahead. */
export function neighbour(cards: readonly Card[], from: Card, [dx, dy]: Pair): Card | undefined {
  const cost = ({ at }: Card): number => {
    const x = at[0] - from.at[0];
    const y = at[1] - from.at[1];
    const ahead = x * dx + y * dy;
    const sideways = Math.abs(x * dy + y * dx);
    return ahead > 0 ? ahead + 2.5 * sideways : Infinity;
  };
  return cards.filter((card) => cost(card) < Infinity).toSorted((a, b) => cost(a) - cost(b))[0];
}
