// A node's example: the one that is written for it, or else one that follows from its header. Pure.
import { definitionFor } from '../../core/compile/definitions';
import { postOrder } from '../../core/compile/post-order';
import type { Catalog, Definition } from '../../core/node/definition';
import { valuesOf } from '../../core/node/params';
import { placeOf, valueAt } from '../../core/node/slider';
import { clamp, onGpu, type WireKind } from '../../core/node/values';
import { applies, socketKind } from '../../core/node/wiring';
import { dropUnused } from '../../core/patch/edits';
import { emptyPatch, splitWire, type Nodes, type Pair, type Patch, type PatchNode } from '../../core/patch/schema';

/** The id of the node that an example is about. */
export const SUBJECT = 'it';
/** The id of the stock oscillator that sweeps a parameter. */
const SWEEP = 'sweep';
const SCREEN = 'screen';
/** Small, so that an example never holds up the open patch. */
const STAGE: Pair = [512, 256];
/** How far along its slider, either way, a parameter is swept. */
const SWEEP_SHARE = 0.25;

/** Ready-made nodes for examples, by id. A wire that names no output means that node's first output. */
export interface StockNodes {
  nodes: Nodes;
  /** By wire kind, the ids of the nodes to wire to the first, second… input of that kind. */
  feeds: Partial<Record<WireKind, readonly string[]>>;
  /** By wire kind, the id of the node that makes such an output visible. */
  viewers: Partial<Record<WireKind, string>>;
}

export interface ExampleRecipe {
  /** The example's caption. */
  says?: string;
  /** The id of the node to show, if the usual viewer will not do. */
  shows?: string;
  /** Each is merged over the stock node of the same id. If the subject is not listed, it gets the default wiring. */
  nodes?: Record<string, Partial<PatchNode>>;
  /** Other sections that the example needs, such as presets. */
  patch?: Partial<Patch>;
}

export function exampleOf(type: string, catalog: Catalog, stock: StockNodes, recipe: ExampleRecipe = {}): Patch {
  const patch: Patch = { ...emptyPatch(), stage: STAGE, ...structuredClone(recipe.patch) };
  const headerOf = (node: PatchNode | undefined): Definition | undefined => node && definitionFor(patch, catalog, node);
  const all: Nodes = { ...stock.nodes, [SUBJECT]: { type } };
  const header = headerOf({ type, ...recipe.nodes?.[SUBJECT] }) as Definition;
  const defaults = recipe.nodes?.[SUBJECT] ? {} : defaultWiring(header, stock);
  for (const [id, overrides] of [...Object.entries(defaults), ...Object.entries(recipe.nodes ?? {})])
    all[id] = mergeNode(all[id], overrides);

  const [mainOutput] = Object.values(header.outputs);
  const firstSource = splitWire(Object.values(all[SUBJECT]?.inputs ?? {})[0] ?? '').node;
  // For a node with no outputs, its first wired input is shown.
  const sourceOutput = Object.values(headerOf(all[firstSource])?.outputs ?? {})[0];
  const viewer = stock.viewers[(mainOutput ?? sourceOutput)?.kind ?? 'any'];
  const observed =
    mainOutput || header.shows || header.annotation || header.boundary || header.isSubpatch ? SUBJECT : firstSource;
  const shown = recipe.shows ?? (viewer === SUBJECT ? observed : (viewer ?? SUBJECT));
  const isPicture = Object.values(headerOf(all[shown])?.outputs ?? {})[0]?.kind === 'field';
  if (isPicture) all[SCREEN] = mergeNode(all[SCREEN], { inputs: { source: shown } });

  const wireOf = (wire: string): string => {
    const id = wire === SUBJECT && !mainOutput ? observed : wire;
    return id.includes('.') ? id : `${id}.${Object.keys(headerOf(all[id])?.outputs ?? {})[0]}`;
  };
  const wiresOf = (id: string): [string, string][] =>
    Object.entries(all[id]?.inputs ?? {}).map(([name, wire]) => [name, wireOf(wire)]);
  const sources = (id: string): string[] => wiresOf(id).map(([, wire]) => splitWire(wire).node);
  for (const id of postOrder([isPicture ? SCREEN : shown, SUBJECT], sources)) {
    const node = all[id] as PatchNode;
    patch.nodes[id] = node.inputs ? { ...node, inputs: Object.fromEntries(wiresOf(id)) } : node;
  }
  dropUnused(patch);
  return patch;
}

function mergeNode(node: PatchNode | undefined, overrides: Partial<PatchNode>): PatchNode {
  const merged = { type: '', ...node, ...overrides };
  if (node?.params && overrides.params) merged.params = { ...node.params, ...overrides.params };
  if (node?.inputs && overrides.inputs) merged.inputs = { ...node.inputs, ...overrides.inputs };
  return merged;
}

/**
 * Wires a stock node to each socket. A node that changes a picture often does nothing at its defaults, so its first
 * number is swept.
 */
function defaultWiring(header: Definition, { feeds }: StockNodes): Record<string, Partial<PatchNode>> {
  const values = valuesOf({}, header);
  const ports = Object.entries(header.inputs).filter(([, port]) => !port.with && applies(port, values));
  const hasGpuOutput = Object.values(header.outputs).some(({ kind }) => onGpu(kind));
  const inputs: Record<string, string> = {};
  const used: Set<string> = new Set();
  for (const [name, port] of ports) {
    const kind = port.socket && !(hasGpuOutput && port.kind === 'number') ? socketKind(port) : undefined;
    const feed = kind && feeds[kind]?.find((id) => !used.has(id));
    if (feed) used.add((inputs[name] = feed));
  }
  const [name, knob] = ports.find(([, port]) => port.kind === 'number' && !port.clock) ?? [];
  const hasFieldInput = ports.some(([input, { kind }]) => kind === 'field' && inputs[input]);
  if (!name || knob?.kind !== 'number' || !hasFieldInput || !hasGpuOutput)
    return used.size > 0 ? { [SUBJECT]: { inputs } } : {};
  const [low, high] = [-SWEEP_SHARE, SWEEP_SHARE].map((share) =>
    valueAt(clamp(placeOf(knob.default, knob) + share, 0, 1), knob),
  );
  return { [SUBJECT]: { inputs: { ...inputs, [name]: SWEEP } }, [SWEEP]: { params: { low, high } } };
}
