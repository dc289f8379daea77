// Decides where the field that a kernel samples is cut into passes of its own.
// A cut stores floats at the kernel's own pixels, so it never changes the picture.
import { fuse, type Fusion, type CostModel } from './cost-model';
import type { Pass, Reason } from './plan';
import { postOrder } from './post-order';
import type { Term } from './term';

/** A branch up to this cost is cheaper to evaluate needlessly than to store and read back. */
const SKIPPABLE_COST = 4;
/** A still field is worth storing if it costs this much more than a line of arithmetic for each node, as noise does. */
const STILL_COST = 5;

export interface PartitionOptions {
  costModel: CostModel;
  /** The nodes that do not move. Without them, nothing is cut for being still. */
  still?: ReadonlySet<string>;
  /** Asks for a cut after a node, wherever one is possible. */
  forceCut?: (node: string) => boolean;
}

export interface Piece extends Fusion {
  root: Term;
  /** Absent for the kernel itself. */
  cut?: Cut;
}

export interface Cut {
  reason: Reason;
  gate?: Pass['gate'];
}

/** Returns the pieces in the order in which they run. The kernel's own is last. */
export function partition(kernel: Term, { costModel, still, forceCut }: PartitionOptions): Piece[] {
  if (kernel.sort !== 'field') return [{ root: kernel, ...fuse(kernel) }];
  // A sum is always cut, and each of its parts is then partitioned as a kernel would be.
  const terms = postOrder([kernel], (term) => (term.parts ? [] : term.here.values()));
  const nonSums = terms.filter(({ parts }) => !parts);
  const cuts = new Map<Term, Cut>();
  const isCut = (term: Term): boolean => cuts.has(term);

  for (const term of terms) if (term !== kernel && forceCut?.(term.node.id)) cuts.set(term, { reason: 'forced' });
  for (const term of still ? costlyStillFields(nonSums, still, costModel) : []) cuts.set(term, { reason: 'still' });
  for (const [term, gate] of skippableBranches(nonSums, costModel)) cuts.set(term, { reason: 'skippable', gate });
  for (const term of terms) if (term.parts) cuts.set(term, { reason: 'sum' });

  // A cut adds a texture to every piece that reads it, even one that fitted before, so look again until all fit.
  for (let previousCount = -1; previousCount !== cuts.size;) {
    previousCount = cuts.size;
    for (const term of nonSums) {
      for (;;) {
        const fusion = fuse(term, isCut);
        const reason = costModel.exceededLimit(costModel.estimate(fusion));
        const best = reason && bestCut(term, fusion, isCut, costModel);
        if (!best) break;
        cuts.set(best, { reason });
      }
    }
  }
  return terms
    .filter((term) => term === kernel || isCut(term))
    .map((root) => ({ root, cut: cuts.get(root), ...fuse(root, isCut) }));
}

/** Returns the term whose cut leaves the lightest program, or nothing if most of the cost is the root's own. */
function bestCut(root: Term, fusion: Fusion, isCut: (term: Term) => boolean, costModel: CostModel): Term | undefined {
  const load = costModel.estimate(fusion);
  const rootOnly = costModel.estimate(fuse(root, () => true));
  if (costModel.exceededLimit(load) === 'size' && load.cost - rootOnly.cost < rootOnly.cost / 2) return undefined;
  let best: Term | undefined;
  let least = Infinity;
  for (const candidate of fusion.fused.slice(0, -1)) {
    const utilisation = costModel.utilisation(
      costModel.estimate(fuse(root, (term) => term === candidate || isCut(term))),
    );
    if (utilisation <= least) {
      best = candidate;
      least = utilisation;
    }
  }
  return best;
}

/** Finds the costly still fields that a moving one reads. A pass of their own is drawn once, and then kept. */
function costlyStillFields(terms: readonly Term[], still: ReadonlySet<string>, costModel: CostModel): Term[] {
  const isStill = ({ node }: Term): boolean => still.has(node.id);
  const read = new Set(terms.flatMap((term) => (isStill(term) ? [] : [...term.here.values()].filter(isStill))));
  return [...read].filter((term) => {
    const fused = fuse(term).fused.filter((each) => !readsBuffer(each));
    return costModel.estimate({ fused, cutInputs: [] }).cost - fused.length >= STILL_COST;
  });
}

function readsBuffer({ uniforms }: Term): boolean {
  return uniforms.some(({ source }) => source === 'buffer');
}

/** Finds the branches that are worth skipping: those read by a single input, which can say when it is not needed. */
function skippableBranches(terms: readonly Term[], costModel: CostModel): Map<Term, Pass['gate']> {
  const readerCounts = new Map<Term, number>();
  for (const term of terms)
    for (const source of term.here.values()) readerCounts.set(source, (readerCounts.get(source) ?? 0) + 1);
  const gates = new Map<Term, Pass['gate']>();
  for (const { node, here } of terms) {
    for (const [input, source] of here) {
      const port = node.definition.inputs[input];
      if (port?.kind !== 'field' || !port.needed || node.definition.addends || readerCounts.get(source) !== 1) continue;
      const branch = fuse(source, (term) => gates.has(term));
      const hasPasses = branch.fused.some(readsBuffer);
      const load = costModel.estimate(branch);
      if (hasPasses || load.cost > SKIPPABLE_COST || load.samplers > 1) gates.set(source, { node: node.id, input });
    }
  }
  return gates;
}
