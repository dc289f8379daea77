// The fast path that avoids compiling, for edits that leave every pass as it is.
import type { Catalog } from '../node/definition';
import { isScreen } from '../node/wiring';
import type { Patch } from '../patch/schema';
import { checkParams, stoppedAtOf } from './check';
import { flatten } from './flatten';
import type { Plan } from './plan';

const same = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Returns the plan with the patch's new values, or nothing if more has changed than values, positions and labels. */
export function updateValues(plan: Plan, patch: Patch, catalog: Catalog): Plan | undefined {
  const before = plan.flat.nodes;
  const flat = flatten(patch, catalog);
  const nodes = Object.entries(flat.nodes);
  if (!same(patch.stage, plan.patch.stage) || nodes.length !== Object.keys(before).length) return undefined;
  if (patch.loop !== plan.patch.loop || !same(flat.diagnostics, plan.flat.diagnostics)) return undefined;
  if (patch.tempo?.sound !== plan.patch.tempo?.sound) return undefined;
  const graph = new Map(plan.graph);
  for (const [id, node] of nodes) {
    const old = before[id];
    if (flat.identities.get(id) !== plan.flat.identities.get(id)) return undefined;
    if (node === old) continue;
    if (node.type !== old?.type || node.bypass !== old.bypass) return undefined;
    // A screen's label is its name, by which other outputs find it.
    if (node.label !== old.label && isScreen(catalog.get(node.type))) return undefined;
    if (!same(node.inputs, old.inputs) || !same(node.beats, old.beats)) return undefined;
    if (same(node.params, old.params) && same(node.depths, old.depths) && node.stoppedAt === old.stoppedAt) continue;
    const checked = graph.get(id);
    if (!checked || String(Object.keys(node.depths ?? {})) !== String(Object.keys(checked.depths))) return undefined;

    // If either the old or the new values have a diagnostic, a full compile has to add or remove it.
    let hasDiagnostic = false;
    const { definition } = checked;
    const report = (): void => void (hasDiagnostic = true);
    checkParams(id, old, definition, report);
    const values = checkParams(id, node, definition, report);
    const sameSettings = Object.entries(definition.inputs).every(
      ([name, { rate }]) => rate !== 'structural' || values[name] === checked.values[name],
    );
    if (hasDiagnostic || !sameSettings) return undefined;
    graph.set(id, { ...checked, values, depths: node.depths ?? {}, stoppedAt: stoppedAtOf(node) });
  }
  return { ...plan, patch, flat, graph };
}
