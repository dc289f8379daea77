// Which subpatches use which, and the limits of nesting them.
import { LIMITS } from './limits';
import { SUBPATCH, subpatchOf, nodeOf, type Nodes, type Patch, type Subpatch } from './schema';

/** The ids of the subpatches that these nodes use, however deep. */
export function usedBy(patch: Patch, nodes: Nodes): Set<string> {
  const used = new Set<string>();
  const collect = (within: Nodes = {}): void => {
    for (const node of withHeld(within).flatMap((graph) => Object.values(graph)))
      if (subpatchOf(patch, node)) used.add(node.type.slice(SUBPATCH.length));
  };
  collect(nodes);
  for (const id of used) collect(patch.subpatches?.[id]?.nodes);
  return used;
}

/** These nodes, and those that each of them holds, however deep. */
function withHeld(graph: Nodes): Nodes[] {
  const graphs = [graph];
  for (const each of graphs) for (const { nodes } of Object.values(each)) if (nodes) graphs.push(nodes);
  return graphs;
}

/** The patch's own nodes, those of each subpatch, and those that any of them holds. */
export function graphsOf(patch: Patch): Nodes[] {
  return [patch.nodes, ...Object.values(patch.subpatches ?? {}).map(({ nodes }) => nodes)].flatMap(withHeld);
}

/** Returns why top-level subpatch nodes cannot be flattened, by node id. It only counts, and flattens nothing. */
export function nestingFaults(patch: Patch): Map<string, string> {
  const faults = new Map<string, string>();
  const sizes = new Map<Subpatch, { count: number; depth: number } | 'open'>();
  /** A subpatch that contains itself is infinitely deep. */
  const measure = (subpatch: Subpatch): { count: number; depth: number } => {
    const known = sizes.get(subpatch);
    if (known === 'open') return { count: 0, depth: Infinity };
    if (known) return known;
    sizes.set(subpatch, 'open');
    const size = { count: 0, depth: 1 };
    for (const node of Object.values(subpatch.nodes)) {
      const inner = subpatchOf(patch, node);
      const { count, depth } = inner ? measure(inner) : { count: 0, depth: 0 };
      size.count += 1 + count;
      size.depth = Math.max(size.depth, 1 + depth);
    }
    sizes.set(subpatch, size);
    return size;
  };
  let total = 0;
  for (const [id, node] of patch.subpatches ? Object.entries(patch.nodes) : []) {
    const subpatch = subpatchOf(patch, node);
    const { count, depth } = subpatch ? measure(subpatch) : { count: 0, depth: 0 };
    if (depth > LIMITS.subpatchDepth)
      faults.set(
        id,
        depth === Infinity
          ? 'A subpatch cannot contain itself.'
          : `Subpatches nest at most ${LIMITS.subpatchDepth} deep.`,
      );
    else if (total + count > LIMITS.nodesOpenedOut)
      faults.set(id, `Opened out, a patch's subpatches hold at most ${LIMITS.nodesOpenedOut} nodes.`);
    else total += count;
  }
  return faults;
}

/** Whether a scope is that of a subpatch, rather than the top or the inside of a node that holds others. */
export function isInSubpatch(patch: Patch, scope: string): boolean {
  return scope !== '' && subpatchOf(patch, nodeOf(patch, scope.slice(0, -1))) !== undefined;
}
