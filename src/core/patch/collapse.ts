// Making a subpatch of some nodes, and taking one apart again. Neither changes what the patch does.
import { insert } from './clipboard';
import { copy } from './copy';
import {
  addNode,
  adding,
  connect,
  disconnect,
  dropUnused,
  setInList,
  forgetInput,
  freshId,
  setDepth,
  setEntry,
  setListed,
  setParam,
} from './edits';
import { inputsInOrder, wiresLeaving, type SocketOrder } from './port-order';
import { readdress } from './readdress';
import { SUBPATCH, emptyPatch, identityPart, localId, nodeOf, nodesAt, scopeOf, splitWire, subpatchOf } from './schema';
import type { Nodes, Pair, Patch, PatchNode } from './schema';
import type { PatchFormat } from './sections';

/** What collapsing and unpacking need to know of the nodes' headers, and of the sections that name nodes. */
export interface NodeHeaders extends SocketOrder {
  format: PatchFormat;
  /** The types of the nodes that stand for a subpatch's inputs and outputs. */
  inlet: string;
  outlet: string;
  /** The value that an inlet of `instance`, at its default, gives to an input that it feeds, if that changes the input. */
  inletDefault(instance: PatchNode, inlet: string, fed: PatchNode, input: string): unknown;
}

type Boundary = 'inlet' | 'outlet';

/** How far to the side of the others an inlet or an outlet stands, and how far below the last. */
const ASIDE = 210;
const APART = 72;

/** Every wire that crosses the border gets a port. Returns the id of the node that takes their place. */
export function collapse(patch: Patch, ids: readonly string[], headers: NodeHeaders, title: string): string {
  const scope = scopeOf(ids[0] ?? '');
  const outer = nodesAt(patch, scope);
  const inner: Nodes = Object.fromEntries(ids.map(localId).map((id) => [id, copy(outer[id] as PatchNode)]));
  const members = new Set(Object.keys(inner));
  const along = (axis: 0 | 1): number[] => [...members].map((id) => inner[id]?.at?.[axis] ?? 0);
  const left = Math.min(...along(0));
  const right = Math.max(...along(0));
  const top = Math.min(...along(1));
  const name = freshId(SUBPATCH, (id) => id in (patch.subpatches ?? {}) || id in outer);
  // It adds nothing to the identities inside, which so stay as they were.
  const instance: PatchNode = {
    type: SUBPATCH + name,
    label: title,
    at: firstPlace(Object.values(inner)),
    identity: '',
  };
  const ports = { inlet: new Map<string, string>(), outlet: new Map<string, string>() };
  /** Those with the same `key` share a port. */
  const port = (boundary: Boundary, key: string, word: string): string => {
    const made = ports[boundary];
    if (!made.has(key)) {
      let id = word;
      for (let count = 2; id in inner; count++) id = word + count;
      inner[id] = {
        type: headers[boundary],
        at: [boundary === 'inlet' ? left - ASIDE : right + ASIDE, top + APART * made.size],
      };
      made.set(key, id);
    }
    return made.get(key) as string;
  };

  readdress(patch, headers.format, outer, (id, rest) => (members.has(id) ? [`${name}/${id}${rest}`] : []));
  for (const id of members) delete outer[id];
  const sockets = inputsInOrder(inner, headers);
  for (const { inputs, input, node, output } of wiresLeaving(inner, outer, headers)) {
    const outlet = port('outlet', `${node}.${output}`, output);
    (inner[outlet] as PatchNode).inputs = { source: `${node}.${output}` };
    inputs[input] = `${name}.${outlet}`;
  }
  for (const [id, input] of sockets) {
    const node = inner[id] as PatchNode;
    const wire = node.inputs?.[input];
    if (wire === undefined || members.has(splitWire(wire).node)) continue;
    // A wire that is added to a value has an inlet to itself, on which that value and its depth can be turned.
    const adds = node.depths?.[input] !== undefined;
    const inlet = port('inlet', adds ? `${id}.${input}` : wire, input);
    (instance.inputs ??= {})[inlet] = wire;
    (node.inputs ??= {})[input] = `${inlet}.out`;
    if (adds) moveDepth(node, input, instance, inlet);
  }
  adding(patch, () => {
    (patch.subpatches ??= {})[name] = { title, nodes: inner };
    outer[name] = instance;
  });
  return scope + name;
}

/** Of the leftmost node. A subpatch's node stands there, since the corner of their bounds may be another node's place. */
function firstPlace(nodes: readonly PatchNode[]): Pair {
  const places = nodes.map(({ at = [0, 0] }): Pair => [at[0], at[1]]);
  return places.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])[0] ?? [0, 0];
}

/** With it go the marks of being exposed and being counted in beats. */
function moveDepth(node: PatchNode, input: string, instance: PatchNode, inlet: string): void {
  (instance.depths ??= {})[inlet] = node.depths?.[input] as number;
  setEntry(node, 'depths', input, undefined);
  for (const list of ['exposed', 'beats'] as const) {
    setInList(instance, list, inlet, node[list]?.includes(input) ?? false);
    setInList(node, list, input, false);
  }
}

/** Puts a subpatch's nodes in the place of one instance, with that instance's values. Returns each new id by the one inside. */
export function unpack(patch: Patch, id: string, headers: NodeHeaders): Map<string, string> {
  const scope = scopeOf(id);
  const instance = copy(nodeOf(patch, id) as PatchNode);
  const outer = nodesAt(patch, scope);
  const inner = copy(subpatchOf(patch, instance)?.nodes ?? {});
  const isPort = ({ type }: PatchNode): boolean => type === headers.inlet || type === headers.outlet;
  const members = Object.entries(inner).filter(([, node]) => !isPort(node));
  for (const [member, node] of members) node.identity = identityPart(id, instance) + identityPart(member, node);
  handDownPhases(instance, inner);
  const first = firstPlace(members.map(([, node]) => node));
  const corner = (axis: 0 | 1): number => (instance.at?.[axis] ?? 0) - first[axis];
  const part = { ...emptyPatch(), nodes: Object.fromEntries(members) };
  const fresh = insert(patch, part, [corner(0), corner(1)], scope, true);
  /** A wire of the subpatch, as it runs outside. */
  const outside = (wire: string | undefined): string | undefined => {
    const { node, output } = splitWire(wire ?? '');
    return fresh.has(node) ? `${fresh.get(node)}.${output}` : instance.inputs?.[node];
  };
  /** By port: the inputs that an inlet feeds, or the output that feeds an outlet. */
  const stoodFor = new Map<string, string[]>();
  for (const [port, { type, inputs }] of Object.entries(inner)) {
    const source = type === headers.outlet && outside(inputs?.source);
    if (source) stoodFor.set(port, [localId(source)]);
  }
  for (const [old, member] of members) {
    const now = fresh.get(old) as string;
    for (const [input, wire] of Object.entries(member.inputs ?? {})) {
      const { node: inlet } = splitWire(wire);
      const source = outside(wire);
      if (fresh.has(inlet)) continue;
      stoodFor.set(inlet, [...(stoodFor.get(inlet) ?? []), `${localId(now)}.${input}`]);
      if (source) connect(patch, source, now, input);
      else disconnect(patch, now, input);
      const depth = instance.depths?.[inlet] ?? member.depths?.[input];
      if (source) setDepth(patch, now, input, depth);
      const value = instance.params?.[inlet] ?? headers.inletDefault(instance, inlet, member, input);
      if (value !== undefined) setParam(patch, now, input, value);
      for (const list of ['beats', 'exposed'] as const)
        if (instance[list]?.includes(inlet)) setListed(patch, now, list, input, true);
    }
  }
  for (const [reader, { inputs = {} }] of Object.entries(outer)) {
    for (const [input, wire] of Object.entries(inputs)) {
      const { node, output } = splitWire(wire);
      const source = outside(inner[output]?.inputs?.source);
      if (node === localId(id) && source) connect(patch, source, scope + reader, input);
      else if (node === localId(id)) disconnect(patch, scope + reader, input);
    }
  }
  readdress(patch, headers.format, outer, (step, rest) => {
    const [, mark, next = '', tail = ''] = /^([./])([^./]*)(.*)$/s.exec(rest) ?? [];
    const found = mark === '/' ? [fresh.get(next) ?? []].flat().map(localId) : (stoodFor.get(next) ?? []);
    return step === localId(id) ? found.map((start) => start + tail) : [];
  });
  delete outer[localId(id)];
  dropUnused(patch);
  return fresh;
}

/** The stopped phases that a subpatch's node holds for the nodes inside go onto those nodes. */
function handDownPhases({ stoppedAt }: PatchNode, inner: Nodes): void {
  for (const [path, phase] of Object.entries(typeof stoppedAt === 'object' ? stoppedAt : {})) {
    const [id = '', ...rest] = path.split('/');
    const node = inner[id];
    if (!node) continue;
    const known = typeof node.stoppedAt === 'object' ? node.stoppedAt : {};
    node.stoppedAt = rest.length > 0 ? { ...known, [rest.join('/')]: phase } : phase;
  }
}

/** Gives an instance a copy of its subpatch, so that editing it no longer changes the others. */
export function makeUnique(patch: Patch, id: string): void {
  const node = nodeOf(patch, id);
  const subpatch = subpatchOf(patch, node);
  if (!node || !subpatch) return;
  const name = freshId(SUBPATCH, (other) => other in (patch.subpatches ?? {}));
  adding(patch, () => {
    (patch.subpatches ??= {})[name] = copy(subpatch);
    node.type = SUBPATCH + name;
  });
  dropUnused(patch);
}

/** Makes a node's input an input of the subpatch that it is in, or its output an output. */
export function exposePort(patch: Patch, boundary: Boundary, headers: NodeHeaders, id: string, name: string): void {
  const scope = scopeOf(id);
  const [x, y] = nodeOf(patch, id)?.at ?? [0, 0];
  const nodes = Object.values(nodesAt(patch, scope));
  const peers = nodes.filter(({ type }) => type === headers[boundary]).map(({ at = [x, y] }) => at);
  const edge = (boundary === 'inlet' ? Math.min : Math.max)(...nodes.map(({ at }) => at?.[0] ?? 0));
  const at: Pair = peers[0]
    ? [peers[0][0], Math.max(...peers.map(([, top]) => top)) + APART]
    : [edge + (boundary === 'inlet' ? -ASIDE : ASIDE), y];
  const port = addNode(patch, { type: headers[boundary], at }, scope, name);
  if (boundary === 'outlet') return connect(patch, `${id}.${name}`, port, 'source');
  connect(patch, `${port}.out`, id, name);
  forgetInput(nodeOf(patch, scope.slice(0, -1)) as PatchNode, localId(port));
  raiseInlet(nodesAt(patch, scope), localId(port), headers);
}

/** Moves the lowest inlet up, past those that feed later sockets than it does. */
function raiseInlet(nodes: Nodes, id: string, headers: NodeHeaders): void {
  const order = inputsInOrder(nodes, headers).map(
    ([node, input]) => splitWire(nodes[node]?.inputs?.[input] ?? '').node,
  );
  const inlet = nodes[id] as PatchNode;
  const above = Object.entries(nodes).filter(([other, { type }]) => other !== id && type === headers.inlet);
  for (const [other, peer] of above.toSorted(([, a], [, b]) => (b.at?.[1] ?? 0) - (a.at?.[1] ?? 0))) {
    if (order.indexOf(other) < order.indexOf(id)) return;
    const place = inlet.at;
    inlet.at = peer.at ?? [0, 0];
    peer.at = place;
  }
}
