import { flatten } from '../../core/compile/flatten';
// Adds an example to the open patch, below what is there, as one undo step.
import type { Catalog } from '../../core/node/definition';
import { isScreen } from '../../core/node/wiring';
import { insert } from '../../core/patch/clipboard';
import { connect } from '../../core/patch/edits';
import { nodesAt, splitWire, type Pair, type Patch } from '../../core/patch/schema';
import type { Card } from '../cards';
import type { EditorFeature } from '../feature';
import { withPlaces } from '../moves/arrange';

const GAP = 64;

/** Gives the edit, which returns the new ids. A patch shows one screen: the example takes it only if it is unwired. */
export function pasting(
  example: Patch,
  { patch, scope, cards, catalog }: { patch: Patch; scope: string; cards: readonly Card[]; catalog: Catalog },
  features: readonly Pick<EditorFeature, 'pasteExample'>[],
): (draft: Patch) => string[] {
  const screenIn = (nodes: Patch['nodes']): [string, Patch['nodes'][string]] | undefined =>
    Object.entries(nodes).find(([, { type }]) => isScreen(catalog.get(type)));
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

    for (const [input, wire] of Object.entries(takes ? (own.inputs ?? {}) : {}))
      connect(draft, renamed(wire), scope + theirId, input);
    for (const feature of features) feature.pasteExample?.(draft, example, renamed);
    return [...ids.values()];
  };
}
