// The header of any node of a patch: from the catalog, or for a subpatch, from its inlets and outlets.
import type { Catalog, Definition } from '../node/definition';
import { titleOf } from '../node/names';
import { readParam } from '../node/params';
import { anything, type Output, type Port } from '../node/ports';
import { isDelayed, socketKind } from '../node/wiring';
import { LIMITS } from '../patch/limits';
import { localId, nodeOf, splitWire, subpatchOf, type Patch, type PatchNode, type Subpatch } from '../patch/schema';

const BARE = { aliases: [], uses: [], cost: 0, bodies: {}, uniforms: {}, pictures: [], kernels: [] };

/** A subpatch's header depends on those inside it, so headers last as long as the whole section does. */
const headers = new WeakMap<object, Map<Subpatch, Definition>>();

export function definitionOf(patch: Patch, catalog: Catalog, id: string): Definition | undefined {
  const node = nodeOf(patch, id);
  return node && definitionFor(patch, catalog, node);
}

/** Of a node that is not a subpatch. */
export function plainDefinition(catalog: Catalog, { type, params }: PatchNode): Definition | undefined {
  const definition = catalog.get(type);
  return definition?.specialise?.(params) ?? definition;
}

export function definitionFor(patch: Patch, catalog: Catalog, node: PatchNode, depth = 0): Definition | undefined {
  const subpatch = subpatchOf(patch, node);
  if (!subpatch || !patch.subpatches) return plainDefinition(catalog, node);
  const known = headers.get(patch.subpatches) ?? new Map<Subpatch, Definition>();
  headers.set(patch.subpatches, known);
  const bare: Definition = { ...BARE, doc: subpatch.doc ?? '', isSubpatch: true, inputs: {}, outputs: {} };
  if (!known.has(subpatch) && depth <= LIMITS.subpatchDepth) {
    // Until it is known, a subpatch that contains itself finds this.
    known.set(subpatch, bare);
    known.set(subpatch, { ...bare, ...portsOf(subpatch, (inner) => definitionFor(patch, catalog, inner, depth + 1)) });
  }
  return known.get(subpatch) ?? bare;
}

/** The input that a bypassed node hands on in place of this output: the first of its kind that is wired. */
export function throughOf(node: PatchNode, { inputs, outputs }: Definition, output: string): string | undefined {
  const kind = outputs[output]?.kind;
  const sockets = Object.entries(inputs).filter(
    ([, port]) => (port.socket || port.kind === 'rule') && !isDelayed(port),
  );
  return sockets.find(([name, port]) => socketKind(port) === kind && node.inputs?.[name])?.[0];
}

/**
 * The value that an input of a subpatch's node, while it is at its default, gives to a parameter that it feeds. Nothing
 * if a wire takes the value's place, or the parameter is of another kind.
 */
export function inletDefault(owner: PatchNode, name: string, inlet: Port | undefined, fed: Port | undefined): unknown {
  const isReplaced = owner.inputs?.[name] !== undefined && owner.depths?.[name] === undefined;
  if (isReplaced || !inlet || !fed || !('default' in inlet) || !('default' in fed)) return undefined;
  const { value, problem } = readParam(fed, inlet.default);
  return problem?.severity === 'error' ? undefined : value;
}

/** In the order in which they stand, from the top down. */
function portsOf(
  { nodes }: Subpatch,
  headerOf: (node: PatchNode) => Definition | undefined,
): Pick<Definition, 'inputs' | 'outputs'> {
  const ordered = Object.entries(nodes).toSorted(
    ([a, first], [b, second]) => (first.at?.[1] ?? 0) - (second.at?.[1] ?? 0) || (a < b ? -1 : 1),
  );
  const fed = new Map<string, { port: Port; name: string }>();
  for (const [, node] of ordered) {
    for (const [name, wire] of Object.entries(node.inputs ?? {})) {
      const port = headerOf(node)?.inputs[name];
      const { node: source } = splitWire(wire);
      if (port && port.kind !== 'any' && !fed.has(source))
        fed.set(source, { port: standing(port, node.params?.[name]), name: port.title ?? titleOf(name) });
    }
  }
  const inputs: Record<string, Port> = {};
  const outputs: Record<string, Output> = {};
  for (const [id, node] of ordered) {
    const boundary = headerOf(node)?.boundary;
    // An id that was made up says no more than its type.
    const unnamed = titleOf(id.startsWith(`${localId(node.type)}-`) ? node.type : id);
    if (boundary === 'inlet') {
      const { port = anything('Nothing inside reads it yet.'), name = unnamed } = fed.get(id) ?? {};
      inputs[id] = { ...port, title: node.label || distinct(name, inputs) };
    } else if (boundary === 'outlet') {
      const from = splitWire(node.inputs?.source ?? '');
      const source = Object.hasOwn(nodes, from.node) ? nodes[from.node] : undefined;
      const { kind = 'any', doc = '', title } = (source && headerOf(source)?.outputs[from.output]) ?? {};
      outputs[id] = {
        kind,
        doc,
        title: node.label || distinct(title || (source ? titleOf(from.output) : unnamed), outputs),
      };
    }
  }
  return { inputs, outputs };
}

function distinct(title: string, others: Record<string, { title?: string }>): string {
  const taken = new Set(Object.values(others).map((other) => other.title));
  let count = 2;
  if (!taken.has(title)) return title;
  while (taken.has(`${title} ${count}`)) count++;
  return `${title} ${count}`;
}

/** A port away from its node, whose default is the value that it has there. */
function standing(port: Port, stored: unknown): Port {
  const { value } = readParam(port, stored);
  const alone = { ...port, only: undefined, with: undefined, idleAt: undefined, socket: true };
  return ('default' in port ? { ...alone, default: value } : alone) as Port;
}
