// The basic edits of a patch. Each changes a draft in place, inside `History.edit`. An id may lead into a subpatch, as
// `instance/node`. The edit then affects every instance of that subpatch.
import { LIMITS } from './limits';
import { Refusal } from './refusal';
import {
  identityPart,
  localId,
  nodeOf,
  nodesAt,
  scopeOf,
  splitWire,
  subpatchOf,
  type AssetEntry,
  type Nodes,
  type Pair,
  type Patch,
  type PatchNode,
} from './schema';
import { graphsOf, nestingFaults, usedBy } from './subpatches';

type InputRecord = 'params' | 'inputs' | 'depths';

/**
 * Returns the new node's id, which is `name` if that is given and free. `scope` is `instance/` for a node inside a
 * subpatch.
 */
export function addNode(patch: Patch, node: PatchNode, scope = '', name?: string): string {
  const nodes = nodesToAddTo(patch, scope);
  const id = name && !(name in nodes) ? name : freshId(name ?? node.type, (candidate) => candidate in nodes);
  addWithinLimits(patch, () => (nodes[id] = node));
  return scope + id;
}

/** A node that holds no others as yet is given a place for them. */
export function nodesToAddTo(patch: Patch, scope: string): Nodes {
  const owner = scope ? nodeOf(patch, scope.slice(0, -1)) : undefined;
  if (owner && !subpatchOf(patch, owner)) owner.nodes ??= {};
  return nodesAt(patch, scope);
}

/** Runs `add`, and throws if that leaves too many nodes or subpatches, or a subpatch that cannot be flattened. */
export function addWithinLimits(patch: Patch, add: () => void): void {
  const before = nestingFaults(patch);
  add();
  if (graphsOf(patch).reduce((sum, nodes) => sum + Object.keys(nodes).length, 0) > LIMITS.nodes)
    throw new Refusal(`A patch holds at most ${LIMITS.nodes} nodes.`);
  if (Object.keys(patch.subpatches ?? {}).length > LIMITS.subpatches)
    throw new Refusal(`A patch holds at most ${LIMITS.subpatches} subpatches.`);
  const fault = [...nestingFaults(patch)].find(([id]) => !before.has(id));
  if (fault) throw new Refusal(fault[1]);
}

/** The nodes must share one scope. Removing an inlet or an outlet removes its port from every instance. */
export function removeNodes(patch: Patch, ids: Iterable<string>): void {
  const all = [...ids];
  const scope = scopeOf(all[0] ?? '');
  const nodes = nodesAt(patch, scope);
  const removed = new Set(all.map(localId));
  for (const id of removed) delete nodes[id];
  cutWires(nodes, ({ node }) => removed.has(node));
  removePorts(patch, scope, removed);
  dropUnused(patch);
}

/** Removes the wires and values of the named ports from every instance of the subpatch at `scope`. */
export function removePorts(patch: Patch, scope: string, names: ReadonlySet<string>): void {
  const nodes = nodesAt(patch, scope);
  const isInstance = (node: PatchNode | undefined): boolean => subpatchOf(patch, node)?.nodes === nodes;
  for (const graph of scope ? graphsOf(patch) : []) {
    cutWires(graph, ({ node, output }) => names.has(output) && isInstance(graph[node]));
    for (const node of Object.values(graph).filter(isInstance)) for (const name of names) forgetInput(node, name);
  }
}

export function moveNode(patch: Patch, id: string, [x, y]: Pair): void {
  const node = nodeOf(patch, id);
  const at: Pair = [clampToCanvas(x), clampToCanvas(y)];
  if (node && (node.at?.[0] !== at[0] || node.at[1] !== at[1])) node.at = at;
}

export function setLabel(patch: Patch, id: string, label: string): void {
  const node = nodeOf(patch, id);
  if (node && label) node.label = label;
  else delete node?.label;
}

/** Stores the node's part of its identity, unless that is what its id gives anyway. */
export function setIdentity(id: string, node: PatchNode, part: string | undefined): void {
  delete node.identity;
  if (part !== undefined && part !== identityPart(id, node)) node.identity = part;
}

export function setBypass(patch: Patch, id: string, bypass: boolean): void {
  const node = nodeOf(patch, id);
  if (node && bypass) node.bypass = true;
  else delete node?.bypass;
}

/** `undefined` returns the parameter to its default. */
export function setParam(patch: Patch, id: string, param: string, value: unknown): void {
  const before = nodeOf(patch, id)?.params?.[param];
  setEntry(nodeOf(patch, id), 'params', param, value);
  if (typeof before === 'string' && patch.assets?.[before]) dropUnused(patch);
}

export function setAsset(patch: Patch, id: string, param: string, hash: string, entry: AssetEntry): void {
  patch.assets ??= {};
  patch.assets[hash] = entry;
  setParam(patch, id, param, hash);
}

/** A wire never leaves its scope, so it is stored without it. */
export function connect(patch: Patch, wire: string, id: string, input: string): void {
  setEntry(nodeOf(patch, id), 'inputs', input, localId(wire));
}

export function disconnect(patch: Patch, id: string, input: string): void {
  for (const section of ['inputs', 'depths'] as const) setEntry(nodeOf(patch, id), section, input, undefined);
}

/** `undefined` makes the wire replace the parameter again. */
export function setDepth(patch: Patch, id: string, input: string, depth: number | undefined): void {
  setEntry(nodeOf(patch, id), 'depths', input, depth);
}

/** Puts a parameter into one of a node's lists, or takes it out. */
export function setListed(patch: Patch, id: string, list: 'exposed' | 'beats', param: string, listed: boolean): void {
  setInList(nodeOf(patch, id), list, param, listed);
}

/** Removes everything that a node stores about an input. */
export function forgetInput(node: PatchNode, name: string): void {
  for (const section of ['params', 'inputs', 'depths'] as const) setEntry(node, section, name, undefined);
  for (const list of ['exposed', 'beats'] as const) setInList(node, list, name, false);
}

export function cutWires(nodes: Nodes, shouldCut: (from: ReturnType<typeof splitWire>) => boolean): void {
  for (const node of Object.values(nodes)) {
    for (const [input, wire] of Object.entries(node.inputs ?? {})) {
      if (shouldCut(splitWire(wire)))
        for (const part of ['inputs', 'depths'] as const) setEntry(node, part, input, undefined);
    }
  }
}

/** Drops the subpatches and the media that nothing uses. */
export function dropUnused(patch: Patch): void {
  const used = usedBy(patch, patch.nodes);
  for (const id of Object.keys(patch.subpatches ?? {})) if (!used.has(id)) delete patch.subpatches?.[id];
  if (used.size === 0) delete patch.subpatches;
  if (!patch.assets) return;
  // Search the whole text, since an unknown node or section may refer to an asset too.
  const referenced = new Set(JSON.stringify({ ...patch, assets: undefined, parent: undefined }).match(/[0-9a-f]{64}/g));
  for (const hash of Object.keys(patch.assets)) if (!referenced.has(hash)) delete patch.assets[hash];
  if (Object.keys(patch.assets).length === 0) delete patch.assets;
}

export function setInList(
  node: PatchNode | undefined,
  list: 'exposed' | 'beats',
  param: string,
  listed: boolean,
): void {
  if (!node || (node[list]?.includes(param) ?? false) === listed) return;
  const names = listed ? [...(node[list] ?? []), param].toSorted() : node[list]?.filter((name) => name !== param);
  if (names?.length) node[list] = names;
  else delete node[list];
}

export function setEntry(owner: PatchNode | undefined, section: InputRecord, key: string, value: unknown): void {
  const node = owner as Partial<Record<InputRecord, Record<string, unknown>>> | undefined;
  if (!node) return;
  if (value !== undefined) {
    node[section] ??= {};
    if (JSON.stringify(node[section][key]) !== JSON.stringify(value)) node[section][key] = value;
  } else if (node[section] && key in node[section]) {
    delete node[section][key];
    if (Object.keys(node[section]).length === 0) delete node[section];
  }
}

function clampToCanvas(coordinate: number): number {
  return Math.min(LIMITS.canvasReach, Math.max(-LIMITS.canvasReach, Math.round(coordinate))) || 0;
}

/** The suffix is random so that ids made apart, in two tabs or by two people, do not collide. */
export function freshId(type: string, isTaken: (id: string) => boolean): string {
  const stem = /[a-z][a-zA-Z0-9-]{0,40}$/.exec(type.replace(/^(subpatch)\/.*/s, '$1'))?.[0] ?? 'node';
  for (;;) {
    const id = `${stem}-${Math.random().toString(36).slice(2, 6)}`;
    if (!isTaken(id)) return id;
  }
}

export function retitle(patch: Patch, title: string): void {
  if (title) patch.title = title;
  else delete patch.title;
}

/** Like `Object.assign`, but a change to `undefined` deletes that key, since a patch holds only JSON. */
export function assignOrDelete<Target extends object>(target: Target, changes: Partial<Target>): void {
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) Reflect.deleteProperty(target, key);
    else Reflect.set(target, key, value);
  }
}

/** A setting of `undefined` is removed. */
export function setTempo(patch: Patch, changes: NonNullable<Patch['tempo']>): void {
  const tempo = (patch.tempo ??= {});
  assignOrDelete(tempo, changes);
  if (Object.keys(tempo).length === 0) delete patch.tempo;
}
