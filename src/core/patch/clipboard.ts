// Copy and paste: extracts some nodes as a patch of their own, and inserts such a patch into another.
import { copy } from './copy';
import { addWithinLimits, cutWires, dropUnused, freshId, moveNode, setIdentity, nodesToAddTo } from './edits';
import { SUBPATCH, emptyPatch, identityPart, localId, nodeOf, splitWire, type Pair, type Patch } from './schema';
import { checkSize } from './size';
import { graphsOf, usedBy } from './subpatches';
import { canonical } from './write';

/** Returns a patch of these nodes, with the subpatches and media that they use. Wires from other nodes are kept. */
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
 * Adds the nodes of `source`, shifted by `offset`, and returns a map from old ids to new. Copies get new ids and
 * identities. With `isMove`, the nodes keep their identities, and their ids where those are free.
 */
export function insert(patch: Patch, source: Patch, offset: Pair, scope = '', isMove = false): Map<string, string> {
  const part = copy(source);
  const nodes = nodesToAddTo(patch, scope);
  const taken = new Set(Object.keys(nodes));
  cutWires(part.nodes, ({ node }) => !(node in part.nodes) && !taken.has(node));
  const renamed = new Map<string, string>();
  for (const [id, { type }] of Object.entries(part.nodes)) {
    const newId = isMove && !taken.has(id) ? id : freshId(type, (candidate) => taken.has(candidate));
    renamed.set(id, newId);
    taken.add(newId);
  }
  addWithinLimits(patch, () => {
    adoptSubpatches(patch, part);
    for (const [id, node] of Object.entries(part.nodes)) {
      const newId = renamed.get(id) as string;
      for (const [input, wire] of Object.entries(node.inputs ?? {})) {
        const { node: from, output } = splitWire(wire);
        (node.inputs ??= {})[input] = `${renamed.get(from) ?? from}.${output}`;
      }
      setIdentity(newId, node, isMove ? identityPart(id, node) : undefined);
      nodes[newId] = node;
      moveNode(patch, scope + newId, [(node.at?.[0] ?? 0) + offset[0], (node.at?.[1] ?? 0) + offset[1]]);
    }
  });
  if (part.assets) patch.assets = { ...part.assets, ...patch.assets };
  checkSize(patch);
  return new Map([...renamed].map(([id, newId]) => [id, scope + newId]));
}

/**
 * Brings the subpatches of `part` into `patch`. An identical subpatch that is already there is reused. One that has the
 * same id but differs, at any depth, is added under a new id.
 */
export function adoptSubpatches(patch: Patch, part: Patch): void {
  const used = [...usedBy(part, part.nodes)];
  const ours = patch.subpatches ?? {};
  const theirs = part.subpatches ?? {};
  const differing = new Set(used.filter((id) => id in ours && canonical(ours[id]) !== canonical(theirs[id])));
  const clashes = (id: string): boolean =>
    id in ours && [id, ...usedBy(part, theirs[id]?.nodes ?? {})].some((inner) => differing.has(inner));
  const ids = new Map(used.map((id) => [id, clashes(id) ? freshId(SUBPATCH, (newId) => newId in ours) : id]));
  for (const node of graphsOf(part).flatMap((nodes) => Object.values(nodes))) {
    const id = node.type.startsWith(SUBPATCH) ? ids.get(node.type.slice(SUBPATCH.length)) : undefined;
    if (id) node.type = SUBPATCH + id;
  }
  for (const [id, newId] of ids) if (theirs[id]) (patch.subpatches ??= {})[newId] ??= theirs[id];
}
