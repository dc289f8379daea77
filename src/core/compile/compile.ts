// Patch to plan. Pure: it needs no DOM and no GL, and never throws for a patch that was read successfully.
import type { Catalog } from '../node/definition';
import type { Values } from '../node/values';
import { splitWire, type Patch } from '../patch/schema';
import { DEFAULT_STAGE } from '../patch/sections';
import { allocate } from './allocate';
import { check, markReadOutputs, type CodeStatus } from './check';
import { CostModel } from './cost-model';
import type { Diagnostic } from './diagnostics';
import { flatten, type FlatPatch } from './flatten';
import { findOutputs, breakLoops, orderLive } from './order';
import type { OutputCorrection } from './output-correction';
import { buildPasses } from './passes';
import { MINIMUM_LIMITS, type DeviceLimits, type Plan, type CheckedNode, type Graph } from './plan';
import { stillNodes } from './still-nodes';
import { trace } from './trace';

export type ExtraOutputs = (graph: Graph, flat: FlatPatch) => CheckedNode[];

export interface CompileOptions {
  limits?: DeviceLimits;
  /** Nodes that are known not to work, by id, with the reason. Each passes its input through unchanged. */
  faults?: ReadonlyMap<string, string>;
  code?: CodeStatus;
  /** What running nodes have reported that their buffers need (see `Process.needs`), by identity. */
  needs?: ReadonlyMap<string, Values>;
  correction?: OutputCorrection;
  /** Outputs, as `id.output`, whose nodes run even if nothing reads them. */
  watched?: readonly string[];
  /**
   * Each returns further outputs to add to the graph, such as a view of a node that nothing else reads. One that has the
   * id of a node takes its place.
   */
  extraOutputs?: ReadonlyMap<string, ExtraOutputs>;
  /** Asks for a cut after a node, wherever one is possible. For measuring and testing fusion. */
  forceCut?: (node: string) => boolean;
}

export function compile(patch: Patch, catalog: Catalog, options: CompileOptions = {}): Plan {
  const { limits = MINIMUM_LIMITS, faults = new Map<string, string>(), forceCut, correction } = options;
  const stage = patch.stage ?? DEFAULT_STAGE;
  const costModel = new CostModel(limits);
  const flat = flatten(patch, catalog);
  const diagnostics = [...flat.diagnostics];
  const report = (diagnostic: Diagnostic): void => void diagnostics.push(diagnostic);

  const graph = check(flat, catalog, report, options.code, patch.loop);
  for (const extraOutputs of options.extraOutputs?.values() ?? []) {
    for (const node of extraOutputs(graph, flat)) graph.set(node.id, node);
    markReadOutputs(graph);
  }
  breakLoops(graph, report);
  const watched = (options.watched ?? []).map((wire) => splitWire(flat.sourceOf(wire) ?? '').node);
  const outputs = findOutputs(graph, new Set([...watched, patch.tempo?.sound]));
  const live = orderLive(graph, outputs);
  const traced = trace(live, { stage, limits, costModel, faults, needs: options.needs, report });
  const still = stillNodes(traced);
  const passOptions = { stage, limits, costModel, still, forceCut, correction, mergesScatters: true };
  const { passes, buffers } = buildPasses(traced, outputs, passOptions);
  allocate(passes, buffers);

  return {
    patch,
    flat,
    stage,
    screen: correction?.size ?? stage,
    graph,
    live: live.map(({ id }) => id),
    passes,
    buffers,
    diagnostics,
  };
}
