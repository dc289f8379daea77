// Where a parameter has gone when an edit has moved its node into a subpatch or out of one.
import type { FlatPatch } from '../compile/flatten';
import { splitAddress, withOwners } from '../patch/schema';

export interface NodeMoves {
  /** Returns the node's new id, or undefined if it has gone. */
  node(id: string): string | undefined;
  /** Returns the new addresses: none if the parameter has gone, and perhaps several for a subpatch's inlet. */
  address(address: string): readonly string[];
}

export function movesBetween(before: FlatPatch, after: FlatPatch): NodeMoves {
  let ids: Map<string | undefined, string> | undefined;
  const node: NodeMoves['node'] = (id) => {
    ids ??= new Map([...after.identities].map(([each, identity]) => [identity, each]));
    // A held node has no identity here, and goes with the node that holds it.
    const owner = withOwners(id).find((each) => before.identities.has(each)) ?? id;
    const moved = ids.get(before.identities.get(owner));
    return moved && moved + id.slice(owner.length);
  };
  const address: NodeMoves['address'] = (old) => {
    const inside = before.aliases.get(old);
    const reached = (inside ?? [old]).map(splitAddress).flatMap(({ node: id, param }) => {
      const newId = node(id);
      return newId === undefined ? [] : `${newId}.${param}`;
    });
    const isSame = (targets: readonly string[]): boolean =>
      targets.length === reached.length && targets.every((target) => reached.includes(target));
    const [alias] = (inside && [...after.aliases].findLast(([, targets]) => isSame(targets))) ?? [];
    return alias === undefined ? reached : [alias];
  };
  return { node, address };
}

/** Moves entries to the addresses that they now have. */
export function rekey<Entry>(entries: Map<string, Entry>, moved: ReadonlyMap<string, readonly string[]>): void {
  for (const [from, addresses] of moved) {
    const entry = entries.get(from);
    if (entry === undefined) continue;
    entries.delete(from);
    for (const to of addresses) entries.set(to, entry);
  }
}
