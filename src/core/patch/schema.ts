// The patch document: its types, and how to find a node in it.
import type { Described } from './section';
import type { CoreSections, NODE_KEYS, SUBPATCH_KEYS, Nodes } from './sections';

export const FORMAT = 'fieldwork';
export const VERSION = 3;
/** The prefix of the type of a node that stands for a subpatch. The subpatch's id follows it. */
export const SUBPATCH = 'subpatch/';

export type Pair = readonly [number, number];

export type PatchNode = Described<typeof NODE_KEYS>;

export type { Nodes };
export type Subpatch = Described<typeof SUBPATCH_KEYS>;

/** A feature that declares sections adds them to this interface. */
export interface Patch extends Described<CoreSections> {
  format: typeof FORMAT;
  version: typeof VERSION;
}

export type AssetEntry = NonNullable<Patch['assets']>[string];
export type Ancestor = NonNullable<Patch['ancestry']>[number];

export function emptyPatch(): Patch {
  return { format: FORMAT, version: VERSION, nodes: {} };
}

export function splitWire(wire: string): { node: string; output: string } {
  const dot = wire.indexOf('.');
  return dot < 0 ? { node: wire, output: 'out' } : { node: wire.slice(0, dot), output: wire.slice(dot + 1) };
}

/** Returns `a/b/` for the id `a/b/c`, and the empty string for a top-level node. */
export function scopeOf(id: string): string {
  return id.slice(0, id.lastIndexOf('/') + 1);
}

export function localId(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}

/**
 * Returns a node's own part of its identity. The whole identity is the parts of the enclosing subpatch nodes followed
 * by this one, which by default spells the node's full id. Collapsing and unpacking store explicit parts, so that each
 * identity stays as it was.
 */
export function identityPart(id: string, node: PatchNode): string {
  return node.identity ?? localId(id) + (node.type.startsWith(SUBPATCH) ? '/' : '');
}

/** The id may lead into subpatches and held nodes, as `instance/node`. */
export function nodeOf(patch: Patch, id: string): PatchNode | undefined {
  return (
    ownEntry(patch.nodes, id) ?? (id.includes('/') ? ownEntry(nodesAt(patch, scopeOf(id)), localId(id)) : undefined)
  );
}

/** Returns an empty object if the scope does not exist. */
export function nodesAt(patch: Patch, scope: string): Nodes {
  let { nodes } = patch;
  for (const step of scope.split('/').slice(0, -1)) {
    const node = ownEntry(nodes, step);
    nodes = (subpatchOf(patch, node) ?? node)?.nodes ?? {};
  }
  return nodes;
}

/** The patch with only the nodes that one node holds. Ids in it have no scope. */
export function heldBy(patch: Patch, id: string): Patch {
  return { ...patch, nodes: nodesAt(patch, `${id}/`) };
}

export function subpatchOf(patch: Patch, node: Pick<PatchNode, 'type'> | undefined): Subpatch | undefined {
  return node?.type.startsWith(SUBPATCH)
    ? ownEntry(patch.subpatches ?? {}, node.type.slice(SUBPATCH.length))
    : undefined;
}

function ownEntry<Entry>(entries: Record<string, Entry>, key: string): Entry | undefined {
  return Object.hasOwn(entries, key) ? entries[key] : undefined;
}

export function splitAddress(address: string): { node: string; param: string; part: string | undefined } {
  const [node = '', param = '', part] = address.split('.');
  return { node, param, part };
}

/** Returns the ids of the subpatches and nodes that contain a node, outermost first, followed by the node's own id. */
export function withOwners(id: string): string[] {
  return id.split('/').map((_, depth, steps) => steps.slice(0, depth + 1).join('/'));
}
