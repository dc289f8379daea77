// Collapses nodes into a subpatch, and unpacks a subpatch again. Neither changes what the patch does.
import { insert } from './clipboard';
import { copy } from './copy';
import {
  addNode,
  addWithinLimits,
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
  /**
   * The value that `instance`'s inlet, left at its default, gives to the input that it feeds. Undefined if that would
   * not change the input.
   */
  inletDefault(instance: PatchNode, inlet: string, fed: PatchNode, input: string): unknown;
}

type Boundary = 'inlet' | 'outlet';

/** How far to the side of a subpatch's other nodes an inlet or an outlet is placed. */
const PORT_MARGIN = 210;
/** The vertical distance from one inlet or outlet to the next. */
const PORT_SPACING = 72;

/**
 * Replaces nodes with a subpatch that holds them, with a port for each wire that crosses its boundary. Returns the id
 * of the subpatch's node.
 */
export function collapse(patch: Patch, ids: readonly string[], headers: NodeHeaders, title: string): string {
  const scope = scopeOf(ids[0] ?? '');
  const outer = nodesAt(patch, scope);
  const inner: Nodes = Object.fromEntries(ids.map(localId).map((id) => [id, copy(outer[id] as PatchNode)]));
  const members = new Set(Object.keys(inner));
  const coordinates = (axis: 0 | 1): number[] => [...members].map((id) => inner[id]?.at?.[axis] ?? 0);
  const left = Math.min(...coordinates(0));
  const right = Math.max(...coordinates(0));
  const top = Math.min(...coordinates(1));
  const name = freshId(SUBPATCH, (id) => id in (patch.subpatches ?? {}) || id in outer);
  // The empty identity adds no prefix, so the nodes inside keep their identities, and with those their state.
  const instance: PatchNode = {
    type: SUBPATCH + name,
    label: title,
    at: leftmostPosition(Object.values(inner)),
    identity: '',
  };
  const ports = { inlet: new Map<string, string>(), outlet: new Map<string, string>() };
  /** Returns the id of the inlet or outlet for `key`, which is created on first use and named after `baseName`. */
  const port = (boundary: Boundary, key: string, baseName: string): string => {
    const portIds = ports[boundary];
    if (!portIds.has(key)) {
      let id = baseName;
      for (let count = 2; id in inner; count++) id = baseName + count;
      inner[id] = {
        type: headers[boundary],
        at: [boundary === 'inlet' ? left - PORT_MARGIN : right + PORT_MARGIN, top + PORT_SPACING * portIds.size],
      };
      portIds.set(key, id);
    }
    return portIds.get(key) as string;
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
    // A wire that is added to a value gets an inlet of its own, so that the value and the depth stay adjustable.
    const hasDepth = node.depths?.[input] !== undefined;
    const inlet = port('inlet', hasDepth ? `${id}.${input}` : wire, input);
    (instance.inputs ??= {})[inlet] = wire;
    (node.inputs ??= {})[input] = `${inlet}.out`;
    if (hasDepth) moveDepth(node, input, instance, inlet);
  }
  addWithinLimits(patch, () => {
    (patch.subpatches ??= {})[name] = { title, nodes: inner };
    outer[name] = instance;
  });
  return scope + name;
}

/**
 * The position of the leftmost node. A subpatch's node is put there, since another node may occupy the corner of the
 * bounding box.
 */
function leftmostPosition(nodes: readonly PatchNode[]): Pair {
  const places = nodes.map(({ at = [0, 0] }): Pair => [at[0], at[1]]);
  return places.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])[0] ?? [0, 0];
}

/** Moves an input's depth, and its `exposed` and `beats` flags, to the instance's inlet. */
function moveDepth(node: PatchNode, input: string, instance: PatchNode, inlet: string): void {
  (instance.depths ??= {})[inlet] = node.depths?.[input] as number;
  setEntry(node, 'depths', input, undefined);
  for (const list of ['exposed', 'beats'] as const) {
    setInList(instance, list, inlet, node[list]?.includes(input) ?? false);
    setInList(node, list, input, false);
  }
}

/**
 * Replaces one instance of a subpatch with its nodes, which take that instance's values. Returns a map from their ids
 * in the subpatch to their new ids.
 */
export function unpack(patch: Patch, id: string, headers: NodeHeaders): Map<string, string> {
  const scope = scopeOf(id);
  const instance = copy(nodeOf(patch, id) as PatchNode);
  const outer = nodesAt(patch, scope);
  const inner = copy(subpatchOf(patch, instance)?.nodes ?? {});
  const isPort = ({ type }: PatchNode): boolean => type === headers.inlet || type === headers.outlet;
  const members = Object.entries(inner).filter(([, node]) => !isPort(node));
  for (const [member, node] of members) node.identity = identityPart(id, instance) + identityPart(member, node);
  movePhasesInside(instance, inner);
  const first = leftmostPosition(members.map(([, node]) => node));
  const offset = (axis: 0 | 1): number => (instance.at?.[axis] ?? 0) - first[axis];
  const part = { ...emptyPatch(), nodes: Object.fromEntries(members) };
  const newIds = insert(patch, part, [offset(0), offset(1)], scope, true);
  /** Translates a wire inside the subpatch to the equivalent wire after unpacking. */
  const outerWire = (wire: string | undefined): string | undefined => {
    const { node, output } = splitWire(wire ?? '');
    return newIds.has(node) ? `${newIds.get(node)}.${output}` : instance.inputs?.[node];
  };
  /** By port: the inputs that an inlet feeds, or the output that feeds an outlet. */
  const portAddresses = new Map<string, string[]>();
  for (const [port, { type, inputs }] of Object.entries(inner)) {
    const source = type === headers.outlet && outerWire(inputs?.source);
    if (source) portAddresses.set(port, [localId(source)]);
  }
  for (const [oldId, member] of members) {
    const newId = newIds.get(oldId) as string;
    for (const [input, wire] of Object.entries(member.inputs ?? {})) {
      const { node: inlet } = splitWire(wire);
      const source = outerWire(wire);
      if (newIds.has(inlet)) continue;
      portAddresses.set(inlet, [...(portAddresses.get(inlet) ?? []), `${localId(newId)}.${input}`]);
      if (source) connect(patch, source, newId, input);
      else disconnect(patch, newId, input);
      const depth = instance.depths?.[inlet] ?? member.depths?.[input];
      if (source) setDepth(patch, newId, input, depth);
      const value = instance.params?.[inlet] ?? headers.inletDefault(instance, inlet, member, input);
      if (value !== undefined) setParam(patch, newId, input, value);
      for (const list of ['beats', 'exposed'] as const)
        if (instance[list]?.includes(inlet)) setListed(patch, newId, list, input, true);
    }
  }
  for (const [reader, { inputs = {} }] of Object.entries(outer)) {
    for (const [input, wire] of Object.entries(inputs)) {
      const { node, output } = splitWire(wire);
      const source = outerWire(inner[output]?.inputs?.source);
      if (node === localId(id) && source) connect(patch, source, scope + reader, input);
      else if (node === localId(id)) disconnect(patch, scope + reader, input);
    }
  }
  readdress(patch, headers.format, outer, (step, rest) => {
    const [, separator, next = '', tail = ''] = /^([./])([^./]*)(.*)$/s.exec(rest) ?? [];
    const found = separator === '/' ? [newIds.get(next) ?? []].flat().map(localId) : (portAddresses.get(next) ?? []);
    return step === localId(id) ? found.map((start) => start + tail) : [];
  });
  delete outer[localId(id)];
  dropUnused(patch);
  return newIds;
}

/** Moves the stopped phases that a subpatch's node holds for its inner nodes onto those nodes. */
function movePhasesInside({ stoppedAt }: PatchNode, inner: Nodes): void {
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
  addWithinLimits(patch, () => {
    (patch.subpatches ??= {})[name] = copy(subpatch);
    node.type = SUBPATCH + name;
  });
  dropUnused(patch);
}

/** Makes a node's input an input of the subpatch that it is in, or its output an output, with the id `portId` if free. */
export function exposePort(
  patch: Patch,
  boundary: Boundary,
  headers: NodeHeaders,
  id: string,
  name: string,
  portId = name,
): void {
  const scope = scopeOf(id);
  const [x, y] = nodeOf(patch, id)?.at ?? [0, 0];
  const nodes = Object.values(nodesAt(patch, scope));
  const peers = nodes.filter(({ type }) => type === headers[boundary]).map(({ at = [x, y] }) => at);
  const edge = (boundary === 'inlet' ? Math.min : Math.max)(...nodes.map(({ at }) => at?.[0] ?? 0));
  const at: Pair = peers[0]
    ? [peers[0][0], Math.max(...peers.map(([, top]) => top)) + PORT_SPACING]
    : [edge + (boundary === 'inlet' ? -PORT_MARGIN : PORT_MARGIN), y];
  const port = addNode(patch, { type: headers[boundary], at }, scope, portId);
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
