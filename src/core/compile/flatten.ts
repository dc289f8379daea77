// Inlines subpatches and removes bypassed nodes from the wiring, so that the rest of the compiler sees one plain graph.
import { append } from '../collections';
import type { Catalog, Definition } from '../node/definition';
import { quote } from '../node/params';
import type { Port } from '../node/ports';
import { identityPart, scopeOf, splitWire, subpatchOf, type Nodes, type Patch, type PatchNode } from '../patch/schema';
import { nestingFaults } from '../patch/subpatches';
import { definitionFor, inletDefault, bypassInputOf } from './definitions';
import { describePorts, type Diagnostic } from './diagnostics';

export interface FlatPatch {
  /** By ids such as `instance/node`. There are no subpatches, inlets or outlets among them. */
  nodes: Nodes;
  /** Each node's identity, by id: a unique name that survives collapsing into a subpatch and unpacking. */
  identities: ReadonlyMap<string, string>;
  /** Maps the address of a subpatch's input to the addresses of the inputs inside that it feeds. */
  aliases: ReadonlyMap<string, readonly string[]>;
  /** Follows a wire through subpatches and bypassed nodes, and returns the output that feeds it, if any. */
  sourceOf(wire: string): string | undefined;
  diagnostics: readonly Diagnostic[];
}

/** The output that finally feeds a wire, and the subpatch inputs that lie in between, the outermost last. */
interface ResolvedWire {
  wire?: string;
  inlets: { instance: string; name: string }[];
  fault?: string;
}

interface ExpandedNode {
  node: PatchNode;
  definition: Definition | undefined;
  identity: string;
}

type Expanded = Map<string, ExpandedNode>;

/** An identity grows with each level of nesting, and very long keys make every lookup slow. */
const LONGEST_IDENTITY = 1024;

const flatCache = new WeakMap<Patch, { catalog: Catalog; flat: FlatPatch }>();

export function flatten(patch: Patch, catalog: Catalog): FlatPatch {
  const cached = flatCache.get(patch);
  if (cached?.catalog === catalog) return cached.flat;
  const diagnostics: Diagnostic[] = [];
  const expanded = expand(patch, catalog, diagnostics);
  const resolvedWires = new Map<string, ResolvedWire>();
  const resolve = (wire: string): ResolvedWire =>
    resolvedWires.get(wire) ?? (resolvedWires.set(wire, followWire(expanded, wire)).get(wire) as ResolvedWire);
  const aliases = new Map<string, string[]>();
  const nodes: Nodes = {};

  for (const [id, { node, definition }] of expanded) {
    if (definition?.boundary && !scopeOf(id))
      diagnostics.push({ node: id, severity: 'warning', message: 'It does nothing outside a subpatch.' });
    if (definition?.isSubpatch || definition?.boundary) continue;
    let flat = node.bypass ? { ...node, inputs: {} } : node;
    const stoppedAt = inheritedStoppedAt(expanded, id);
    if (stoppedAt !== undefined) flat = { ...flat, inputs: { ...flat.inputs }, stoppedAt };
    for (const [input, stored] of Object.entries(flat.inputs ?? {})) {
      const { wire, inlets, fault } = resolve(scopeOf(id) + stored);
      if (fault) diagnostics.push({ node: id, severity: 'error', message: `${input} ${fault}` });
      if (wire === stored) continue;
      if (flat === node) flat = { ...node, inputs: { ...node.inputs } };
      if (wire) (flat.inputs ??= {})[input] = wire;
      else delete flat.inputs?.[input];
      for (const { instance, name } of inlets) {
        const address = `${instance}.${name}`;
        append(aliases, address, `${id}.${input}`);
        const owner = expanded.get(instance) as ExpandedNode;
        inherit(flat, input, owner.node, name, defaultFor(definition?.inputs[input], owner, name));
      }
    }
    nodes[id] = flat;
  }
  const identities = uniqueIdentities(expanded, Object.keys(nodes));
  const flat = { nodes, identities, aliases, diagnostics, sourceOf: (wire: string) => resolve(wire).wire };
  // Only a frozen patch is safe to cache, since any other may be mutated.
  if (Object.isFrozen(patch)) flatCache.set(patch, { catalog, flat });
  return flat;
}

/** Returns the ids of the nodes that pass a test and are not bypassed, including those inside subpatches. */
export function activeNodes(
  patch: Patch,
  catalog: Catalog,
  test: (definition: Definition | undefined, type: string) => boolean,
): string[] {
  const { nodes } = flatten(patch, catalog);
  return Object.entries(nodes).flatMap(([id, { type, bypass }]) =>
    !bypass && test(catalog.get(type), type) ? id : [],
  );
}

function expand(patch: Patch, catalog: Catalog, diagnostics: Diagnostic[]): Expanded {
  const expanded: Expanded = new Map();
  const faults = nestingFaults(patch);
  const enter = (nodes: Nodes, scope: string, parentIdentity: string): void => {
    for (const [name, node] of Object.entries(nodes)) {
      const id = scope + name;
      const definition = definitionFor(patch, catalog, node);
      const joined = parentIdentity + identityPart(id, node);
      const identity = joined.length > LONGEST_IDENTITY ? id : joined;
      expanded.set(id, { node, definition, identity });
      const inner = subpatchOf(patch, node);
      const message = faults.get(id);
      if (message) diagnostics.push({ node: id, severity: 'error', message });
      if (message || !inner) continue;
      diagnostics.push(...unknownInputs(id, node, definition?.inputs));
      if (!node.bypass) enter(inner.nodes, `${id}/`, identity);
    }
  };
  enter(patch.nodes, '', '');
  return expanded;
}

/** A file may give two nodes one identity, or an empty one. The first by id keeps it. */
function uniqueIdentities(expanded: Expanded, ids: readonly string[]): Map<string, string> {
  const identities = new Map<string, string>();
  const taken = new Set(['']);
  for (const id of ids.toSorted()) {
    let { identity } = expanded.get(id) as ExpandedNode;
    while (taken.has(identity)) identity += `~${id}`;
    taken.add(identity);
    identities.set(id, identity);
  }
  return identities;
}

/** Returns the `stoppedAt` that an enclosing subpatch node stores for this node. The outermost wins. */
function inheritedStoppedAt(expanded: Expanded, id: string): number | undefined {
  for (let slash = id.indexOf('/'); slash >= 0; slash = id.indexOf('/', slash + 1)) {
    const { stoppedAt } = (expanded.get(id.slice(0, slash)) as ExpandedNode).node;
    const inner = id.slice(slash + 1);
    if (typeof stoppedAt === 'object' && Object.hasOwn(stoppedAt, inner)) return stoppedAt[inner];
  }
  return undefined;
}

/** Reports a subpatch node's wires and values for inputs that do not exist, since no later stage sees that node. */
function unknownInputs(id: string, { inputs, params }: PatchNode, ports: object = {}): Diagnostic[] {
  const unknownIn = (section: object = {}): string[] =>
    Object.keys(section).filter((name) => !Object.hasOwn(ports, name));
  const diagnostic = (severity: Diagnostic['severity'], fault: string): Diagnostic => ({
    node: id,
    severity,
    message: `${fault} ${describePorts('inputs', ports)}`,
  });
  return [
    ...unknownIn(inputs).map((name) => diagnostic('error', `A wire leads to ${quote(name)}, which is not an input.`)),
    ...unknownIn(params).map((name) =>
      diagnostic('warning', `There is no parameter ${quote(name)}, so it is ignored.`),
    ),
  ];
}

function followWire(expanded: Expanded, start: string): ResolvedWire {
  const inlets: ResolvedWire['inlets'] = [];
  const seen = new Set<string>();
  const wireInto = (id: string, input: string | undefined): string | undefined => {
    const stored = input === undefined ? undefined : expanded.get(id)?.node.inputs?.[input];
    return stored === undefined ? undefined : scopeOf(id) + stored;
  };
  for (let wire: string | undefined = start; wire !== undefined;) {
    if (seen.has(wire)) return { inlets, fault: 'is wired round a loop with nothing in it.' };
    seen.add(wire);
    const { node: id, output } = splitWire(wire);
    const { node, definition } = expanded.get(id) ?? {};
    if (node?.bypass && definition) wire = wireInto(id, bypassInputOf(node, definition, output));
    else if (definition?.isSubpatch) {
      if (!definition.outputs[output])
        return { inlets, fault: `is wired to ${quote(output)}, but that subpatch has no such output.` };
      wire = wireInto(`${id}/${output}`, 'source');
    } else if (definition?.boundary === 'inlet') {
      const instance = scopeOf(id).slice(0, -1);
      const name = id.slice(scopeOf(id).length);
      if (instance) inlets.push({ instance, name });
      wire = wireInto(instance, name);
    } else return { wire, inlets };
  }
  return { inlets };
}

function defaultFor(port: Port | undefined, { node, definition }: ExpandedNode, name: string): unknown {
  return inletDefault(node, name, definition?.inputs[name], port);
}

/** Copies what is set on a subpatch's input to an input inside. `fallback` is used if no value is set. */
function inherit(node: PatchNode, input: string, owner: PatchNode, name: string, fallback: unknown): void {
  const { params, depths, beats } = owner;
  const value = params?.[name] ?? fallback;
  if (value !== undefined) node.params = { ...node.params, [input]: value };
  if (depths?.[name] !== undefined) node.depths = { ...node.depths, [input]: depths[name] };
  if (beats?.includes(name)) node.beats = [...(node.beats ?? []), input];
}
