// Restores a subpatch's port when its inlet or outlet is cut and then pasted back.
import { setInList, setEntry } from './edits';
import { localId, nodeOf, nodesAt, scopeOf, splitWire, type Nodes, type Patch, type PatchNode } from './schema';

/** Gives the inlet or outlet `id` the wires and values that it had in `before`, inside the subpatch and outside. */
export function restorePort(draft: Patch, before: Patch, id: string): void {
  const scope = scopeOf(id);
  const name = localId(id);
  const type = nodeOf(before, scope.slice(0, -1))?.type;
  const graphs = [
    [before.nodes, draft.nodes],
    ...Object.entries(before.subpatches ?? {}).map(([key, { nodes }]) => [nodes, draft.subpatches?.[key]?.nodes ?? {}]),
  ];
  for (const [oldNodes = {}, newNodes = {}] of scope ? graphs : []) {
    const isInside = oldNodes === nodesAt(before, scope);
    for (const [otherId, old] of Object.entries(oldNodes)) {
      const node = newNodes[otherId];
      if (node?.type !== old.type) continue;
      if (old.type === type) copyInput(old, node, name, newNodes);
      for (const [input, wire] of Object.entries(old.inputs ?? {})) {
        const from = splitWire(wire);
        const isPort = isInside ? from.node === name : from.output === name && oldNodes[from.node]?.type === type;
        if (isPort) copyWire(old, node, input, newNodes);
      }
    }
  }
}

function copyInput(from: PatchNode, to: PatchNode, name: string, nodes: Nodes): void {
  copyWire(from, to, name, nodes);
  setEntry(to, 'params', name, from.params?.[name]);
  for (const list of ['exposed', 'beats'] as const) setInList(to, list, name, from[list]?.includes(name) ?? false);
}

/** Does nothing if the wire's source has gone, or another wire has taken its place. */
function copyWire(from: PatchNode, to: PatchNode, input: string, nodes: Nodes): void {
  const stored = from.inputs?.[input];
  if (stored === undefined || to.inputs?.[input] !== undefined || !(splitWire(stored).node in nodes)) return;
  setEntry(to, 'inputs', input, stored);
  setEntry(to, 'depths', input, from.depths?.[input]);
}
