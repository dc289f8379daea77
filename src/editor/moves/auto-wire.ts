// Wires a dropped file's node to the output node that is evidently waiting for it.
import type { Catalog, Traits } from '../../core/node/definition';
import { typeWith } from '../../core/node/wiring';
import { addNode, connect } from '../../core/patch/edits';
import { nodeOf, nodesAt, scopeOf, type Patch } from '../../core/patch/schema';
import { CARD } from '../cards';
import { COLUMN_GAP } from './arrange';
import { definitionOf } from './wires';

/**
 * A layout goes to the selected LED output, or else to one that has no layout. A picture goes to an unwired screen. A
 * model goes to an unwired render node, which is added if there is none and the screen is unwired.
 */
export function autoWire(patch: Patch, catalog: Catalog, id: string, selection: readonly string[]): void {
  const [output, outputPort] = Object.entries(definitionOf(patch, catalog, id)?.outputs ?? {})[0] ?? [];
  const kind = outputPort?.kind;
  if (kind !== 'field' && kind !== 'layout' && kind !== 'scene') return;
  const scope = scopeOf(id);
  const hasUnwired = (wanted: Traits['shows']): boolean =>
    Object.values(nodesAt(patch, scope)).some(
      ({ type, inputs }) => catalog.get(type)?.shows === wanted && !inputs?.source,
    );
  if (kind === 'scene' && hasUnwired('field') && !hasUnwired(kind)) {
    const [x, y] = nodeOf(patch, id)?.at ?? [0, 0];
    const render = { type: typeWith(catalog, 'shows', kind), at: [x + CARD.width + COLUMN_GAP, y] as const };
    autoWire(patch, catalog, addNode(patch, render, scope), []);
  }
  const sockets = Object.keys(nodesAt(patch, scope)).flatMap((local) => {
    const node = scope + local;
    const definition = definitionOf(patch, catalog, node);
    const [input] = Object.entries(definition?.inputs ?? {}).find(([, port]) => port.kind === kind) ?? [];
    return definition?.shows === kind && input ? { node, input } : [];
  });
  const socket =
    sockets.find(({ node }) => kind === 'layout' && selection.includes(node)) ??
    sockets.find(({ node, input }) => !nodeOf(patch, node)?.inputs?.[input]);
  if (socket) connect(patch, `${id}.${output}`, socket.node, socket.input);
}
