// Opens out subpatches and steps over bypassed nodes, so that the rest of the compiler sees one plain graph.
import { append } from '../collections';
import type { Catalog, Definition } from '../node/definition';
import { quote } from '../node/params';
import type { Port } from '../node/ports';
import { identityPart, scopeOf, splitWire, subpatchOf, type Nodes, type Patch, type PatchNode } from '../patch/schema';
import { nestingFaults } from '../patch/subpatches';
import { definitionFor, inletDefault, throughOf } from './definitions';
import { listOf, type Diagnostic } from './diagnostics';

export interface Flat {
  /** By ids such as `instance/node`. It has no subpatches, inlets or outlets. */
  nodes: Nodes;
  /** Of each of those: a name that collapsing and unpacking leave as it is. No two are equal. */
  identities: ReadonlyMap<string, string>;
  /** From the address of a subpatch's input to those that it stands for. */
  aliases: ReadonlyMap<string, readonly string[]>;
  /** The output that really gives what this one does, if any. */
  sourceOf(wire: string): string | undefined;
  diagnostics: readonly Diagnostic[];
}

/** Where a wire really comes from, and the subpatch inputs that it passes, the outermost last. */
interface Way {
  wire?: string;
  inlets: { instance: string; name: string }[];
  fault?: string;
}

interface Found {
  node: PatchNode;
  definition: Definition | undefined;
  identity: string;
}

type Expanded = Map<string, Found>;

/** Stored parts add up with the nesting, and very long keys make every lookup slow. */
const LONGEST_IDENTITY = 1024;

const flats = new WeakMap<Patch, { catalog: Catalog; flat: Flat }>();

export function flatten(patch: Patch, catalog: Catalog): Flat {
  const known = flats.get(patch);
  if (known?.catalog === catalog) return known.flat;
  const diagnostics: Diagnostic[] = [];
  const all = expand(patch, catalog, diagnostics);
  const ways = new Map<string, Way>();
  const wayOf = (wire: string): Way => ways.get(wire) ?? (ways.set(wire, follow(all, wire)).get(wire) as Way);
  const aliases = new Map<string, string[]>();
  const nodes: Nodes = {};

  for (const [id, { node, definition }] of all) {
    if (definition?.boundary && !scopeOf(id))
      diagnostics.push({ node: id, severity: 'warning', message: 'It does nothing outside a subpatch.' });
    if (definition?.isSubpatch || definition?.boundary) continue;
    let flat = node.bypass ? { ...node, inputs: {} } : node;
    const stoppedAt = stoppedAbove(all, id);
    if (stoppedAt !== undefined) flat = { ...flat, inputs: { ...flat.inputs }, stoppedAt };
    for (const [input, stored] of Object.entries(flat.inputs ?? {})) {
      const { wire, inlets, fault } = wayOf(scopeOf(id) + stored);
      if (fault) diagnostics.push({ node: id, severity: 'error', message: `${input} ${fault}` });
      if (wire === stored) continue;
      if (flat === node) flat = { ...node, inputs: { ...node.inputs } };
      if (wire) (flat.inputs ??= {})[input] = wire;
      else delete flat.inputs?.[input];
      for (const { instance, name } of inlets) {
        const address = `${instance}.${name}`;
        append(aliases, address, `${id}.${input}`);
        const owner = all.get(instance) as Found;
        inherit(flat, input, owner.node, name, defaultFor(definition?.inputs[input], owner, name));
      }
    }
    nodes[id] = flat;
  }
  const identities = uniqueIdentities(all, Object.keys(nodes));
  const flat = { nodes, identities, aliases, diagnostics, sourceOf: (wire: string) => wayOf(wire).wire };
  // Only what is frozen is sure to stay as it is.
  if (Object.isFrozen(patch)) flats.set(patch, { catalog, flat });
  return flat;
}

/** The ids of the nodes that pass a test and are not bypassed, inside subpatches too. */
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
  const all: Expanded = new Map();
  const faults = nestingFaults(patch);
  const enter = (nodes: Nodes, scope: string, around: string): void => {
    for (const [name, node] of Object.entries(nodes)) {
      const id = scope + name;
      const definition = definitionFor(patch, catalog, node);
      const joined = around + identityPart(id, node);
      const identity = joined.length > LONGEST_IDENTITY ? id : joined;
      all.set(id, { node, definition, identity });
      const inner = subpatchOf(patch, node);
      const message = faults.get(id);
      if (message) diagnostics.push({ node: id, severity: 'error', message });
      if (message || !inner) continue;
      diagnostics.push(...strayInputs(id, node, definition?.inputs));
      if (!node.bypass) enter(inner.nodes, `${id}/`, identity);
    }
  };
  enter(patch.nodes, '', '');
  return all;
}

/** A file may give two nodes one identity, or an empty one. The first by id keeps it. */
function uniqueIdentities(all: Expanded, ids: readonly string[]): Map<string, string> {
  const identities = new Map<string, string>();
  const taken = new Set(['']);
  for (const id of ids.toSorted()) {
    let { identity } = all.get(id) as Found;
    while (taken.has(identity)) identity += `~${id}`;
    taken.add(identity);
    identities.set(id, identity);
  }
  return identities;
}

/** The stopped phase that a subpatch's node holds for this node inside it. The outermost prevails. */
function stoppedAbove(all: Expanded, id: string): number | undefined {
  for (let slash = id.indexOf('/'); slash >= 0; slash = id.indexOf('/', slash + 1)) {
    const { stoppedAt } = (all.get(id.slice(0, slash)) as Found).node;
    const inner = id.slice(slash + 1);
    if (typeof stoppedAt === 'object' && Object.hasOwn(stoppedAt, inner)) return stoppedAt[inner];
  }
  return undefined;
}

/** No later stage sees a subpatch's own node, so what it has for an input that is not there is told here. */
function strayInputs(id: string, { inputs, params }: PatchNode, ports: object = {}): Diagnostic[] {
  const strays = (section: object = {}): string[] => Object.keys(section).filter((name) => !Object.hasOwn(ports, name));
  const told = (severity: Diagnostic['severity'], fault: string): Diagnostic => ({
    node: id,
    severity,
    message: `${fault} ${listOf('inputs', ports)}`,
  });
  return [
    ...strays(inputs).map((name) => told('error', `A wire leads to ${quote(name)}, which is not an input.`)),
    ...strays(params).map((name) => told('warning', `There is no parameter ${quote(name)}, so it is ignored.`)),
  ];
}

function follow(all: Expanded, start: string): Way {
  const inlets: Way['inlets'] = [];
  const seen = new Set<string>();
  const into = (id: string, input: string | undefined): string | undefined => {
    const stored = input === undefined ? undefined : all.get(id)?.node.inputs?.[input];
    return stored === undefined ? undefined : scopeOf(id) + stored;
  };
  for (let wire: string | undefined = start; wire !== undefined;) {
    if (seen.has(wire)) return { inlets, fault: 'is wired round a loop with nothing in it.' };
    seen.add(wire);
    const { node: id, output } = splitWire(wire);
    const { node, definition } = all.get(id) ?? {};
    if (node?.bypass && definition) wire = into(id, throughOf(node, definition, output));
    else if (definition?.isSubpatch) {
      if (!definition.outputs[output])
        return { inlets, fault: `is wired to ${quote(output)}, but that subpatch has no such output.` };
      wire = into(`${id}/${output}`, 'source');
    } else if (definition?.boundary === 'inlet') {
      const instance = scopeOf(id).slice(0, -1);
      const name = id.slice(scopeOf(id).length);
      if (instance) inlets.push({ instance, name });
      wire = into(instance, name);
    } else return { wire, inlets };
  }
  return { inlets };
}

function defaultFor(port: Port | undefined, { node, definition }: Found, name: string): unknown {
  return inletDefault(node, name, definition?.inputs[name], port);
}

/** What is set on a subpatch's input goes onto the input inside. `usual` stands in for a value that is not set. */
function inherit(node: PatchNode, input: string, owner: PatchNode, name: string, usual: unknown): void {
  const { params, depths, beats } = owner;
  const value = params?.[name] ?? usual;
  if (value !== undefined) node.params = { ...node.params, [input]: value };
  if (depths?.[name] !== undefined) node.depths = { ...node.depths, [input]: depths[name] };
  if (beats?.includes(name)) node.beats = [...(node.beats ?? []), input];
}
