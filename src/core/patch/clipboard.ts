// Some nodes as a patch of their own, and such a patch added to another.
import { copy } from './copy';
import { adding, cutWires, dropUnused, freshId, moveNode, setIdentity } from './edits';
import {
  SUBPATCH,
  emptyPatch,
  identityPart,
  localId,
  nodeOf,
  nodesAt,
  splitWire,
  type Pair,
  type Patch,
} from './schema';
import { graphsOf, usedBy } from './subpatches';
import { canonical } from './write';

/** With the subpatches and media that they use. Wires from other nodes are kept by name. */
export function excerpt(patch: Patch, ids: Iterable<string>): Patch {
  const part = { ...emptyPatch(), subpatches: { ...patch.subpatches }, assets: { ...patch.assets } };
  for (const id of ids) {
    const node = nodeOf(patch, id);
    if (node) part.nodes[localId(id)] = node;
  }
  dropUnused(part);
  return part;
}

/**
 * Adds the nodes of `given`, moved by `offset`, and returns each new id by the old. Copies get new ids and identities.
 * Nodes that have `moved` keep their identities, and their ids where those are free.
 */
export function insert(patch: Patch, given: Patch, offset: Pair, scope = '', moved = false): Map<string, string> {
  const part = copy(given);
  const nodes = nodesAt(patch, scope);
  const taken = new Set(Object.keys(nodes));
  cutWires(part.nodes, ({ node }) => !(node in part.nodes) && !taken.has(node));
  const renamed = new Map<string, string>();
  for (const [id, { type }] of Object.entries(part.nodes)) {
    const fresh = moved && !taken.has(id) ? id : freshId(type, (candidate) => taken.has(candidate));
    renamed.set(id, fresh);
    taken.add(fresh);
  }
  adding(patch, () => {
    adoptSubpatches(patch, part);
    for (const [id, node] of Object.entries(part.nodes)) {
      const fresh = renamed.get(id) as string;
      for (const [input, wire] of Object.entries(node.inputs ?? {})) {
        const { node: from, output } = splitWire(wire);
        (node.inputs ??= {})[input] = `${renamed.get(from) ?? from}.${output}`;
      }
      setIdentity(fresh, node, moved ? identityPart(id, node) : undefined);
      nodes[fresh] = node;
      moveNode(patch, scope + fresh, [(node.at?.[0] ?? 0) + offset[0], (node.at?.[1] ?? 0) + offset[1]]);
    }
  });
  if (part.assets) patch.assets = { ...part.assets, ...patch.assets };
  return new Map([...renamed].map(([id, fresh]) => [id, scope + fresh]));
}

/** One that the patch already has is shared. One that differs, however deep, comes in beside it under a new id. */
function adoptSubpatches(patch: Patch, part: Patch): void {
  const used = [...usedBy(part, part.nodes)];
  const ours = patch.subpatches ?? {};
  const theirs = part.subpatches ?? {};
  const differing = new Set(used.filter((id) => id in ours && canonical(ours[id]) !== canonical(theirs[id])));
  const clashes = (id: string): boolean =>
    id in ours && [id, ...usedBy(part, theirs[id]?.nodes ?? {})].some((inner) => differing.has(inner));
  const ids = new Map(used.map((id) => [id, clashes(id) ? freshId(SUBPATCH, (fresh) => fresh in ours) : id]));
  for (const node of graphsOf(part).flatMap((nodes) => Object.values(nodes))) {
    const id = node.type.startsWith(SUBPATCH) ? ids.get(node.type.slice(SUBPATCH.length)) : undefined;
    if (id) node.type = SUBPATCH + id;
  }
  for (const [id, fresh] of ids) if (theirs[id]) (patch.subpatches ??= {})[fresh] ??= theirs[id];
}
