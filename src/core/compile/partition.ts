// Decides where the field that a kernel samples is cut into passes of its own.
// A cut stores floats at the kernel's own pixels, so it never changes the picture.
import { fuse, type Fusion, type CostModel } from './cost-model';
import type { Pass, Reason } from './plan';
import { postOrder } from './post-order';
import type { Term } from './term';

/** A branch this light costs less to evaluate in vain than to store and read back. */
const SKIPPABLE_COST = 4;

export interface Piece extends Fusion {
  root: Term;
  /** Absent for the kernel itself. */
  cut?: Cut;
}

export interface Cut {
  reason: Reason;
  gate?: Pass['gate'];
}

/** The pieces in the order in which they run; the kernel's own is last. */
export function partition(kernel: Term, costModel: CostModel, forced?: (node: string) => boolean): Piece[] {
  if (kernel.sort !== 'field') return [{ root: kernel, ...fuse(kernel) }];
  // A sum is always cut, and each of its parts is then partitioned as a kernel would be.
  const terms = postOrder([kernel], (term) => (term.parts ? [] : term.here.values()));
  const whole = terms.filter(({ parts }) => !parts);
  const cuts = new Map<Term, Cut>();
  const isCut = (term: Term): boolean => cuts.has(term);

  for (const term of terms) if (term !== kernel && forced?.(term.node.id)) cuts.set(term, { reason: 'forced' });
  for (const [term, gate] of skippable(whole, costModel)) cuts.set(term, { reason: 'skippable', gate });
  for (const term of terms) if (term.parts) cuts.set(term, { reason: 'sum' });

  // A cut adds a texture to every piece that reads it, even one that fitted before, so look again until all fit.
  for (let before = -1; before !== cuts.size;) {
    before = cuts.size;
    for (const term of whole) {
      for (;;) {
        const fusion = fuse(term, isCut);
        const reason = costModel.excess(costModel.weigh(fusion));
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

/** The cut that leaves least behind. There is none if what is heavy is the term itself. */
function bestCut(root: Term, fusion: Fusion, isCut: (term: Term) => boolean, costModel: CostModel): Term | undefined {
  const load = costModel.weigh(fusion);
  const alone = costModel.weigh(fuse(root, () => true));
  if (costModel.excess(load) === 'size' && load.cost - alone.cost < alone.cost / 2) return undefined;
  let best: Term | undefined;
  let least = Infinity;
  for (const candidate of fusion.fused.slice(0, -1)) {
    const fullness = costModel.fullness(costModel.weigh(fuse(root, (term) => term === candidate || isCut(term))));
    if (fullness <= least) {
      best = candidate;
      least = fullness;
    }
  }
  return best;
}

/** Branches that one input alone reads, and that the input can say it does not need. */
function skippable(terms: readonly Term[], costModel: CostModel): Map<Term, Pass['gate']> {
  const readers = new Map<Term, number>();
  for (const term of terms)
    for (const source of term.here.values()) readers.set(source, (readers.get(source) ?? 0) + 1);
  const found = new Map<Term, Pass['gate']>();
  for (const { node, here } of terms) {
    for (const [input, source] of here) {
      const port = node.definition.inputs[input];
      if (port?.kind !== 'field' || !port.needed || node.definition.addends || readers.get(source) !== 1) continue;
      const branch = fuse(source, (term) => found.has(term));
      const hasPasses = branch.fused.some((term) => term.uniforms.some((uniform) => uniform.source === 'buffer'));
      const load = costModel.weigh(branch);
      if (hasPasses || load.cost > SKIPPABLE_COST || load.samplers > 1) found.set(source, { node: node.id, input });
    }
  }
  return found;
}
