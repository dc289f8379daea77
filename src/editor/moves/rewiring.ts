// Edits that change several wires at once. Each reads `patch`, and changes a `draft` of it.
import { definitionOf, inletDefault, bypassInputOf } from '../../core/compile/definitions';
import type { Catalog, Definition } from '../../core/node/definition';
import { readParam, valuesOf } from '../../core/node/params';
import type { Port } from '../../core/node/ports';
import { isDelayed, whyIncompatible } from '../../core/node/wiring';
import { disconnect, forgetInput, moveNode, removeNodes, removePorts, setParam } from '../../core/patch/edits';
import { localId, nodeOf, nodesAt, scopeOf, type Patch, type PatchNode } from '../../core/patch/schema';
import { CARD } from '../cards';
import { fits, fittingInputs, fittingOutputs, kindAt, portAt, sourceOf, wire, wiresIn, type WireEnd } from './wires';

const MIN_GAP = 32;

/** The input and output by which a node would be spliced into the wire into `to`. The input must be an exact fit. */
export function splicePortsFor(
  patch: Patch,
  catalog: Catalog,
  to: WireEnd,
  node: PatchNode,
  definition: Definition,
): [input: string, output: string] | undefined {
  const from = sourceOf(patch, to);
  const kind = from && kindAt(patch, catalog, from);
  const port = portAt(patch, catalog, to);
  if (!kind || !port) return undefined;
  const input = fittingInputs(kind, definition, valuesOf(node, definition)).find(
    ({ name, distance }) => distance === 0 && node.inputs?.[name] === undefined,
  );
  const outputs = fittingOutputs(port, definition);
  const output = outputs.find(({ name }) => definition.outputs[name]?.kind === kind) ?? outputs[0];
  return input && output && [input.name, output.name];
}

export function splice(draft: Patch, to: WireEnd, node: string, [input, output]: readonly [string, string]): void {
  wire(draft, sourceOf(draft, to) as WireEnd, { side: 'input', node, name: input });
  wire(draft, { side: 'output', node, name: output }, to);
}

/** Splices a node into a wire. If the wire is too short, the node that reads it moves right, with all beyond it. */
export function putOnWire(draft: Patch, to: WireEnd, id: string, ports: readonly [string, string]): void {
  const scope = scopeOf(id);
  const [x, y] = nodeOf(draft, id)?.at ?? [0, 0];
  const leftOf = (end?: WireEnd): number => (end && nodeOf(draft, end.node)?.at?.[0]) ?? 0;
  const start = leftOf(sourceOf(draft, to));
  const end = leftOf(to);
  const step = CARD.width + MIN_GAP;
  // A wire that runs backwards, as a loop's does, has no room between its ends to widen.
  const left = end > start ? Math.max(start + step, Math.min(x, end - step)) : x;
  const shortfall = end > start ? left + step - end : 0;
  for (const [other, { at }] of Object.entries(shortfall > 0 ? nodesAt(draft, scope) : {}))
    if (at && at[0] > Math.max(start, end - CARD.width / 2)) moveNode(draft, scope + other, [at[0] + shortfall, at[1]]);
  moveNode(draft, id, [left, y]);
  splice(draft, to, id, ports);
}

/**
 * An inlet's default is the value of the topmost input that it feeds. So an input that is newly wired to an inlet is
 * given that value, which keeps the default the same wherever the nodes stand.
 */
export function shareInletValue(draft: Patch, patch: Patch, catalog: Catalog, from: WireEnd, to: WireEnd): void {
  if (definitionOf(patch, catalog, from.node)?.boundary !== 'inlet') return;
  const inlet = portAt(patch, catalog, {
    side: 'input',
    node: scopeOf(from.node).slice(0, -1),
    name: localId(from.node),
  });
  const fedPort = portAt(patch, catalog, to);
  const value = inletDefault({ type: '' }, '', inlet, fedPort);
  if (
    fedPort &&
    value !== undefined &&
    String(value) !== String(readParam(fedPort, nodeOf(patch, to.node)?.params?.[to.name]).value)
  )
    setParam(draft, to.node, to.name, value);
}

export function canBypass(definition: Definition | undefined): boolean {
  return !definition?.annotation && !definition?.boundary;
}

/** Removes nodes, and rewires whatever read them to what fed them. */
export function removeAndHeal(draft: Patch, patch: Patch, catalog: Catalog, ids: readonly string[]): void {
  const removed = new Set(ids);
  for (const [first, to] of wiresIn(patch, scopeOf(ids[0] ?? ''))) {
    let from: WireEnd | undefined = first;
    for (let steps = 0; from && removed.has(from.node); steps++) {
      const node = nodeOf(patch, from.node) as PatchNode;
      const definition = definitionOf(patch, catalog, from.node);
      const name: string | undefined =
        definition && steps < removed.size ? bypassInputOf(node, definition, from.name) : undefined;
      from = name === undefined ? undefined : sourceOf(patch, { node: from.node, name });
    }
    if (from && from !== first && fits(patch, catalog, from, to)) wire(draft, from, to);
  }
  removeNodes(draft, ids);
}

/**
 * Puts the node `replacementId` in the place of `id`, under that id, so that mappings and presets stay with it. Wires
 * and values go to the ports of the same name, and other wires to the first free socket of their kind.
 */
export function replace(
  draft: Patch,
  patch: Patch,
  catalog: Catalog,
  id: string,
  replacementId: string,
  next: Definition,
): void {
  const old = nodeOf(patch, id) as PatchNode;
  const before = definitionOf(patch, catalog, id);
  const node = nodeOf(draft, id) as PatchNode;
  const { type, label } = nodeOf(draft, replacementId) as PatchNode;
  if (type === old.type) return removeNodes(draft, [replacementId]);
  node.type = type;
  delete node.identity;
  delete node.stoppedAt;
  if (!canBypass(next)) delete node.bypass;
  removePorts(draft, scopeOf(id), new Set([localId(id)]));
  if (label) node.label = label;
  else if (before?.isSubpatch) delete node.label;

  const stored = [old.params, old.inputs].flatMap((section) => Object.keys(section ?? {}));
  const displacedWires: [WireEnd, boolean][] = [];
  for (const name of new Set([...stored, ...(old.exposed ?? []), ...(old.beats ?? [])])) {
    const port = next.inputs[name];
    const from = sourceOf(patch, { node: id, name });
    const kind = from && kindAt(patch, catalog, from);
    const isCompatible = port && isAlike(port, before?.inputs[name]) && !readParam(port, old.params?.[name]).problem;
    if (isCompatible && !(kind && whyIncompatible(kind, port))) continue;
    forgetInput(node, name);
    if (from) displacedWires.push([from, isDelayed(before?.inputs[name])]);
  }
  for (const [from, delayed] of displacedWires) {
    const kind = kindAt(patch, catalog, from);
    const free = (kind ? fittingInputs(kind, next, valuesOf(node, next)) : []).find(
      ({ name, distance }) => distance === 0 && !node.inputs?.[name] && (!delayed || isDelayed(next.inputs[name])),
    );
    if (free) wire(draft, from, { side: 'input', node: id, name: free.name });
  }
  for (const [from, to] of wiresIn(patch, scopeOf(id)).filter(([{ node: source }]) => source === id)) {
    const port = portAt(patch, catalog, to);
    const outputs = port ? fittingOutputs(port, next) : [];
    const output = outputs.find(({ name }) => name === from.name) ?? outputs[0];
    if (output) wire(draft, { ...from, name: output.name }, to);
    else disconnect(draft, to.node, to.name);
  }
  removeNodes(draft, [replacementId]);
}

/**
 * Whether a value can move between two ports. Code, addresses and files suit one kind of node, whatever the port's
 * name.
 */
function isAlike(port: Port, other: Port | undefined): boolean {
  if (port.kind === 'asset' && other?.kind === 'asset') return port.media === other.media;
  if (port.kind === 'text' && other?.kind === 'text')
    return [port, other].every(({ code, commitsOnFinish }) => !code && !commitsOnFinish);
  return port.kind === other?.kind;
}
