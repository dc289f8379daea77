// Adds an example to the open patch, below what is there, as one undo step.
import type { Catalog } from '../../core/node/definition';
import { insert } from '../../core/patch/clipboard';
import { connect } from '../../core/patch/edits';
import { flatten } from '../../core/compile/flatten';
import { nodesAt, splitWire, type Pair, type Patch } from '../../core/patch/schema';
import { inOrder } from '../../features/cues/sections';
import { addPreset } from '../../features/cues/edits';
import { withPlaces } from '../moves/arrange';
import type { Card } from '../cards';

const GAP = 64;

/** Gives the edit, which returns the new ids. A patch shows one screen: the example takes it only if it is unwired. */
export function pasting(
  example: Patch,
  { patch, scope, cards, catalog }: { patch: Patch; scope: string; cards: readonly Card[]; catalog: Catalog },
): (draft: Patch) => string[] {
  const screenIn = (nodes: Patch['nodes']): [string, Patch['nodes'][string]] | undefined =>
    Object.entries(nodes).find(([, { type }]) => catalog.get(type)?.role === 'screen');
  const placed = withPlaces(example, catalog);
  const [ownId = '', own] = screenIn(placed.nodes) ?? [];
  const [theirId = '', theirs] = screenIn(nodesAt(patch, scope)) ?? [];
  const keepsScreen = !scope && !screenIn(flatten(patch, catalog).nodes);
  const nodes = Object.fromEntries(Object.entries(placed.nodes).filter(([id]) => keepsScreen || id !== ownId));
  const takes = own && theirs && !theirs.inputs;
  const offset: Pair =
    takes && cards.length === 1
      ? [(theirs.at?.[0] ?? 0) - (own.at?.[0] ?? 0), (theirs.at?.[1] ?? 0) - (own.at?.[1] ?? 0)]
      : cards.length > 0
        ? [Math.min(...cards.map(({ at }) => at[0])), Math.max(...cards.map(({ at, size }) => at[1] + size[1])) + GAP]
        : [0, 0];

  return (draft) => {
    const ids = insert(draft, { ...placed, nodes }, offset, scope);
    const renamed = (address: string): string => {
      const { node } = splitWire(address);
      return ids.get(node) + address.slice(node.length);
    };
    const rekeyed = <Entry>(entries: Record<string, Entry> = {}): Record<string, Entry> =>
      Object.fromEntries(Object.entries(entries).map(([key, entry]) => [renamed(key), entry]));
    for (const [input, wire] of Object.entries(takes ? (own.inputs ?? {}) : {}))
      connect(draft, renamed(wire), scope + theirId, input);
    for (const [, { name, values, places }] of inOrder(example.presets))
      addPreset(draft, { name, values: rekeyed(values), places: rekeyed(places) });
    return [...ids.values()];
  };
}
