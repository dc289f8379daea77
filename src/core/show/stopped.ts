// Keeps in the patch where each moving node stood when it was stopped, so that its look can be saved.
import { stoppedAtOf } from '../compile/check';
import { flatten } from '../compile/flatten';
import type { Catalog } from '../node/definition';
import { readParam } from '../node/params';
import { nodeOf, type Patch, type PatchNode } from '../patch/schema';
import type { Instance } from '../runtime/instance';

/** By identity. */
type Instances = ReadonlyMap<string, Instance>;

/**
 * Returns the phases to store, by node id, after an edit has changed `before` into `after`. An undefined phase is to be
 * removed.
 */
export function phasesToStore(
  before: Patch,
  after: Patch,
  catalog: Catalog,
  instances: Instances,
): Map<string, number | undefined> {
  const flatBefore = flatten(before, catalog);
  const flatAfter = flatten(after, catalog);
  let oldIds: Map<string, string> | undefined;
  const nodeBefore = (id: string, identity: string): PatchNode | undefined => {
    if (flatBefore.identities.get(id) === identity) return flatBefore.nodes[id];
    oldIds ??= new Map([...flatBefore.identities].map(([old, each]) => [each, old]));
    return flatBefore.nodes[oldIds.get(identity) ?? ''];
  };
  const phases = new Map<string, number | undefined>();
  for (const [id, identity] of flatAfter.identities) {
    const node = flatAfter.nodes[id] as PatchNode;
    const old = nodeBefore(id, identity);
    const instance = instances.get(identity);
    if (node === old && !(instance && isAtRest(instance))) continue;
    if (old?.type !== node.type || !hasPhase(node, catalog)) continue;
    const stopped = isStopped(node, catalog);
    const wasStopped = isStopped(old, catalog);
    let phase = stoppedAtOf(old);
    if (stopped && !wasStopped) phase = instance?.storedMotion;
    else if (instance && isAtRest(instance) && (stopped || isDriven(node))) phase = instance.storedOffset;
    else if (wasStopped && !stopped && !isDriven(node)) phase = undefined;
    if ((phase ?? 0) !== (stoppedAtOf(node) ?? 0)) phases.set(id, phase);
  }
  return phases;
}

/** Each instance of a subpatch has its own phases, so those of inner nodes go on the outermost subpatch node. */
export function storePhases(patch: Patch, phases: ReadonlyMap<string, number | undefined>): void {
  for (const [id, phase] of phases) {
    const [outermost = '', ...path] = id.split('/');
    const node = patch.nodes[outermost] as PatchNode;
    if (path.length > 0) {
      const known = Object.entries(typeof node.stoppedAt === 'object' ? node.stoppedAt : {});
      const present = known.filter(([inner]) => nodeOf(patch, `${outermost}/${inner}`));
      node.stoppedAt = { ...Object.fromEntries(present), [path.join('/')]: phase ?? 0 };
    } else if (phase) node.stoppedAt = phase;
    else delete node.stoppedAt;
  }
}

/** The phases of the nodes that a live value or a wire holds still, by identity. */
export function restingPhases(instances: Instances): Record<string, number> {
  const resting = [...instances].filter(([, instance]) => isAtRest(instance));
  return Object.fromEntries(resting.map(([identity, { storedOffset }]) => [identity, storedOffset]));
}

function hasPhase({ type }: PatchNode, catalog: Catalog): boolean {
  const port = catalog.get(type)?.inputs.phase;
  return port?.kind === 'number' && port.period !== undefined;
}

function isStopped({ type, params, inputs }: PatchNode, catalog: Catalog): boolean {
  const port = catalog.get(type)?.inputs.speed;
  return port !== undefined && inputs?.speed === undefined && readParam(port, params?.speed).value === 0;
}

function isDriven({ inputs }: PatchNode): boolean {
  return inputs?.speed !== undefined || inputs?.time !== undefined;
}

/** Whether the clock does not move the node, and the patch alone does not determine its phase. */
function isAtRest({ phase, isStopped: pinned, inputs, node }: Instance): boolean {
  return phase !== undefined && !pinned && (inputs.speed === 0 || node.wires.has('time'));
}
