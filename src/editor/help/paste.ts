// Adds an example to the open patch, below what is there, as one undo step.
import { flatten } from '../../core/compile/flatten';
import type { Catalog } from '../../core/node/definition';
import { isScreen } from '../../core/node/wiring';
import { insert } from '../../core/patch/clipboard';
import { connect } from '../../core/patch/edits';
import { nodesAt, splitWire, type Pair, type Patch } from '../../core/patch/schema';
import type { Card } from '../cards';
import type { EditorFeature } from '../feature';
import { withPlaces } from '../moves/arrange';

const GAP = 64;

/**
 * Returns an edit, which itself returns the new nodes' ids. The example takes over the patch's screen only if that is
 * unwired.
 */
export function pasteExampleEdit(
  example: Patch,
  { patch, scope, cards, catalog }: { patch: Patch; scope: string; cards: readonly Card[]; catalog: Catalog },
  features: readonly Pick<EditorFeature, 'pasteExample'>[],
): (draft: Patch) => string[] {
  const screenIn = (nodes: Patch['nodes']): [string, Patch['nodes'][string]] | undefined =>
    Object.entries(nodes).find(([, { type }]) => isScreen(catalog.get(type)));
  const placed = withPlaces(example, catalog);
  const [exampleScreenId = '', exampleScreen] = screenIn(placed.nodes) ?? [];
  const [patchScreenId = '', patchScreen] = screenIn(nodesAt(patch, scope)) ?? [];
  const keepsOwnScreen = !scope && !screenIn(flatten(patch, catalog).nodes);
  const nodes = Object.fromEntries(
    Object.entries(placed.nodes).filter(([id]) => keepsOwnScreen || id !== exampleScreenId),
  );
  const takesOverScreen = exampleScreen && patchScreen && !patchScreen.inputs;
  const offset: Pair =
    takesOverScreen && cards.length === 1
      ? [
          (patchScreen.at?.[0] ?? 0) - (exampleScreen.at?.[0] ?? 0),
          (patchScreen.at?.[1] ?? 0) - (exampleScreen.at?.[1] ?? 0),
        ]
      : cards.length > 0
        ? [Math.min(...cards.map(({ at }) => at[0])), Math.max(...cards.map(({ at, size }) => at[1] + size[1])) + GAP]
        : [0, 0];

  return (draft) => {
    const ids = insert(draft, { ...placed, nodes }, offset, scope);
    const renamed = (address: string): string => {
      const { node } = splitWire(address);
      return ids.get(node) + address.slice(node.length);
    };

    for (const [input, wire] of Object.entries(takesOverScreen ? (exampleScreen.inputs ?? {}) : {}))
      connect(draft, renamed(wire), scope + patchScreenId, input);
    for (const feature of features) feature.pasteExample?.(draft, example, renamed);
    return [...ids.values()];
  };
}
