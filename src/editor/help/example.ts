// A node's example: the one that is written for it, or else one that follows from its header. Pure.
import { definitionFor } from '../../core/compile/definitions';
import { postOrder } from '../../core/compile/post-order';
import type { Catalog, Definition } from '../../core/node/definition';
import { placeOf, valueAt } from '../../core/node/slider';
import { clamp, onGpu, type WireKind } from '../../core/node/values';
import { applies, socketKind } from '../../core/node/wiring';
import { dropUnused } from '../../core/patch/edits';
import { emptyPatch, splitWire, type Nodes, type Pair, type Patch, type PatchNode } from '../../core/patch/schema';
import { valuesOf } from '../cards';

/** The id of the node that an example is about. */
export const SUBJECT = 'it';
/** The stock's oscillator for a parameter, and its output. */
const SWEEP = 'sweep';
const SCREEN = 'screen';
/** Small, so that an example never holds up the open patch. */
const STAGE: Pair = [512, 256];
/** How far along its slider, either way, a parameter is swept. */
const SWEEP_SHARE = 0.25;

/** Ready-made nodes by id. A wire without an output means that node's first. */
export interface StockNodes {
  nodes: Nodes;
  /** What is wired to the first, second… input of each kind. */
  feeds: Partial<Record<WireKind, readonly string[]>>;
  /** What makes each kind of output visible. */
  viewers: Partial<Record<WireKind, string>>;
}

export interface ExampleRecipe {
  says?: string;
  /** The node that is seen, if the usual viewer will not do. */
  shows?: string;
  /** Each is laid over the stock's node of that id. Without the subject, the rule wires it. */
  nodes?: Record<string, Partial<PatchNode>>;
  /** Other sections that it needs, such as presets. */
  patch?: Partial<Patch>;
}

export function exampleOf(type: string, catalog: Catalog, stock: StockNodes, recipe: ExampleRecipe = {}): Patch {
  const patch: Patch = { ...emptyPatch(), stage: STAGE, ...structuredClone(recipe.patch) };
  const headerOf = (node: PatchNode | undefined): Definition | undefined => node && definitionFor(patch, catalog, node);
  const all: Nodes = { ...stock.nodes, [SUBJECT]: { type } };
  const header = headerOf({ type, ...recipe.nodes?.[SUBJECT] }) as Definition;
  const ruled = recipe.nodes?.[SUBJECT] ? {} : byRule(header, stock);
  for (const [id, over] of [...Object.entries(ruled), ...Object.entries(recipe.nodes ?? {})])
    all[id] = liveValuesOf(all[id], over);

  const [main] = Object.values(header.outputs);
  const fed = splitWire(Object.values(all[SUBJECT]?.inputs ?? {})[0] ?? '').node;
  // Of a node that gives nothing, what it is given is shown.
  const given = Object.values(headerOf(all[fed])?.outputs ?? {})[0];
  const viewer = stock.viewers[(main ?? given)?.kind ?? 'any'];
  const watched = main || header.shows || header.annotation || header.boundary || header.isSubpatch ? SUBJECT : fed;
  const shown = recipe.shows ?? (viewer === SUBJECT ? watched : (viewer ?? SUBJECT));
  const isPicture = Object.values(headerOf(all[shown])?.outputs ?? {})[0]?.kind === 'field';
  if (isPicture) all[SCREEN] = liveValuesOf(all[SCREEN], { inputs: { source: shown } });

  const wireOf = (wire: string): string => {
    const id = wire === SUBJECT && !main ? watched : wire;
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

function liveValuesOf(node: PatchNode | undefined, over: Partial<PatchNode>): PatchNode {
  const whole = { type: '', ...node, ...over };
  if (node?.params && over.params) whole.params = { ...node.params, ...over.params };
  if (node?.inputs && over.inputs) whole.inputs = { ...node.inputs, ...over.inputs };
  return whole;
}

/** Feeds each socket. A node that changes a picture often does nothing at its defaults, so its first number is swept. */
function byRule(header: Definition, { feeds }: StockNodes): Record<string, Partial<PatchNode>> {
  const values = valuesOf({}, header);
  const ports = Object.entries(header.inputs).filter(([, port]) => !port.with && applies(port, values));
  const drawn = Object.values(header.outputs).some(({ kind }) => onGpu(kind));
  const inputs: Record<string, string> = {};
  const used: Set<string> = new Set();
  for (const [name, port] of ports) {
    const kind = port.socket && !(drawn && port.kind === 'number') ? socketKind(port) : undefined;
    const feed = kind && feeds[kind]?.find((id) => !used.has(id));
    if (feed) used.add((inputs[name] = feed));
  }
  const [name, knob] = ports.find(([, port]) => port.kind === 'number' && !port.clock) ?? [];
  const changes = ports.some(([input, { kind }]) => kind === 'field' && inputs[input]);
  if (!name || knob?.kind !== 'number' || !changes || !drawn) return used.size > 0 ? { [SUBJECT]: { inputs } } : {};
  const [low, high] = [-SWEEP_SHARE, SWEEP_SHARE].map((share) =>
    valueAt(clamp(placeOf(knob.default, knob) + share, 0, 1), knob),
  );
  return { [SUBJECT]: { inputs: { ...inputs, [name]: SWEEP } }, [SWEEP]: { params: { low, high } } };
}
