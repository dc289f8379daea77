// The header of any node of a patch: from the catalog, or for a subpatch, from its inlets and outlets.
import type { Catalog, Definition } from '../node/definition';
import { titleOf } from '../node/names';
import { readParam } from '../node/params';
import { anything, type Output, type Port } from '../node/ports';
import { isDelayed, socketKind } from '../node/wiring';
import { LIMITS } from '../patch/limits';
import { localId, nodeOf, splitWire, subpatchOf, type Patch, type PatchNode, type Subpatch } from '../patch/schema';

const EMPTY_DEFINITION = { aliases: [], uses: [], cost: 0, bodies: {}, uniforms: {}, pictures: [], kernels: [] };

/** A cache keyed by the whole `subpatches` section, since a subpatch's header depends on those nested inside it. */
const headerCache = new WeakMap<object, Map<Subpatch, Definition>>();

export function definitionOf(patch: Patch, catalog: Catalog, id: string): Definition | undefined {
  const node = nodeOf(patch, id);
  return node && definitionFor(patch, catalog, node);
}

/** Returns the definition of a node that is not a subpatch. */
export function plainDefinition(catalog: Catalog, { type, params }: PatchNode): Definition | undefined {
  const definition = catalog.get(type);
  return definition?.specialise?.(params) ?? definition;
}

export function definitionFor(patch: Patch, catalog: Catalog, node: PatchNode, depth = 0): Definition | undefined {
  const subpatch = subpatchOf(patch, node);
  if (!subpatch || !patch.subpatches) return plainDefinition(catalog, node);
  const cached = headerCache.get(patch.subpatches) ?? new Map<Subpatch, Definition>();
  headerCache.set(patch.subpatches, cached);
  const empty: Definition = { ...EMPTY_DEFINITION, doc: subpatch.doc ?? '', isSubpatch: true, inputs: {}, outputs: {} };
  if (!cached.has(subpatch) && depth <= LIMITS.subpatchDepth) {
    // A placeholder, which ends the recursion for a subpatch that contains itself.
    cached.set(subpatch, empty);
    cached.set(subpatch, {
      ...empty,
      ...portsOf(subpatch, (inner) => definitionFor(patch, catalog, inner, depth + 1)),
    });
  }
  return cached.get(subpatch) ?? empty;
}

/** Returns the input that a bypassed node passes through to this output: the first wired one of the same kind. */
export function bypassInputOf(node: PatchNode, { inputs, outputs }: Definition, output: string): string | undefined {
  const kind = outputs[output]?.kind;
  const sockets = Object.entries(inputs).filter(
    ([, port]) => (port.socket || port.kind === 'rule') && !isDelayed(port),
  );
  return sockets.find(([name, port]) => socketKind(port) === kind && node.inputs?.[name])?.[0];
}

/**
 * Returns the value that an inlet's default gives to `fedPort`, a parameter inside the subpatch. Returns nothing if a
 * wire into `owner` replaces the value, or the parameter is of another kind.
 */
export function inletDefault(
  owner: PatchNode,
  name: string,
  inlet: Port | undefined,
  fedPort: Port | undefined,
): unknown {
  const isReplaced = owner.inputs?.[name] !== undefined && owner.depths?.[name] === undefined;
  if (isReplaced || !inlet || !fedPort || !('default' in inlet) || !('default' in fedPort)) return undefined;
  const { value, problem } = readParam(fedPort, inlet.default);
  return problem?.severity === 'error' ? undefined : value;
}

/** Returns a subpatch's ports, in the order of its inlets and outlets on the canvas from the top down. */
function portsOf(
  { nodes }: Subpatch,
  headerOf: (node: PatchNode) => Definition | undefined,
): Pick<Definition, 'inputs' | 'outputs'> {
  const ordered = Object.entries(nodes).toSorted(
    ([a, first], [b, second]) => (first.at?.[1] ?? 0) - (second.at?.[1] ?? 0) || (a < b ? -1 : 1),
  );
  const firstPortFedBy = new Map<string, { port: Port; name: string }>();
  for (const [, node] of ordered) {
    for (const [name, wire] of Object.entries(node.inputs ?? {})) {
      const port = headerOf(node)?.inputs[name];
      const { node: source } = splitWire(wire);
      if (port && port.kind !== 'any' && !firstPortFedBy.has(source))
        firstPortFedBy.set(source, {
          port: detachedPort(port, node.params?.[name]),
          name: port.title ?? titleOf(name),
        });
    }
  }
  const inputs: Record<string, Port> = {};
  const outputs: Record<string, Output> = {};
  for (const [id, node] of ordered) {
    const boundary = headerOf(node)?.boundary;
    // A generated id says no more than the node's type does.
    const fallbackTitle = titleOf(id.startsWith(`${localId(node.type)}-`) ? node.type : id);
    if (boundary === 'inlet') {
      const { port = anything('Nothing inside reads it yet.'), name = fallbackTitle } = firstPortFedBy.get(id) ?? {};
      inputs[id] = { ...port, title: node.label || uniqueTitle(name, inputs) };
    } else if (boundary === 'outlet') {
      const from = splitWire(node.inputs?.source ?? '');
      const source = Object.hasOwn(nodes, from.node) ? nodes[from.node] : undefined;
      const { kind = 'any', doc = '', title } = (source && headerOf(source)?.outputs[from.output]) ?? {};
      outputs[id] = {
        kind,
        doc,
        title: node.label || uniqueTitle(title || (source ? titleOf(from.output) : fallbackTitle), outputs),
      };
    }
  }
  return { inputs, outputs };
}

function uniqueTitle(title: string, others: Record<string, { title?: string }>): string {
  const taken = new Set(Object.values(others).map((other) => other.title));
  let count = 2;
  if (!taken.has(title)) return title;
  while (taken.has(`${title} ${count}`)) count++;
  return `${title} ${count}`;
}

/** Copies a node's port for use on a subpatch, with the node's stored value as its default. */
function detachedPort(port: Port, stored: unknown): Port {
  const { value } = readParam(port, stored);
  const detached = { ...port, only: undefined, with: undefined, idleAt: undefined, socket: true };
  return ('default' in port ? { ...detached, default: value } : detached) as Port;
}
