// Pairs up scatters of dots over one population, such as its footprints and its picture. Most of a small dot's cost lies
// in setting it up, so one draw into both targets costs little more than either alone.
import type { Size } from '../node/definition';
import { fuse, type CostModel } from './cost-model';
import type { DraftPass } from './cut';
import { verticesPerMark, type MarksDomain } from './domain';
import { emit } from './emit';
import type { LoweredKernel } from './lower';
import { reads, type Drawing, type MergedScatter } from './plan';
import type { Term } from './term';

interface Dots {
  term: Term;
  domain: MarksDomain;
  population: Term;
  widthInput: string;
}

interface MergeOptions {
  stage: Size;
  costModel: CostModel;
}

/** Returns the passes, in running order, with each pair side by side and its first holding the `merged` pass. */
export function mergeScatters(
  ordered: readonly DraftPass[],
  kernels: readonly LoweredKernel[],
  options: MergeOptions,
): DraftPass[] {
  const unpaired = new Map<Drawing, Dots | undefined>(kernels.map((kernel) => [kernel.pass.drawing, dotsOf(kernel)]));
  const scatters = ordered.filter(({ drawing }) => unpaired.get(drawing));
  let passes = [...ordered];
  for (const [index, first] of scatters.entries()) {
    for (const second of scatters.slice(index + 1)) {
      const [a, b] = [first, second].map(({ drawing }) => unpaired.get(drawing));
      if (!a || !b || a.population !== b.population || String(a.domain.size) !== String(b.domain.size)) continue;
      const moved = sideBySide(passes, first, second);
      const merged = moved && mergedPass(first, second, a, b, options);
      if (!merged) continue;
      passes = moved.map((pass) => (pass === first ? { ...first, merged } : pass));
      for (const { drawing } of [first, second]) unpaired.delete(drawing);
    }
  }
  return passes;
}

function dotsOf({ shading, dotWidth }: LoweredKernel): Dots | undefined {
  if (!dotWidth || shading?.domain.kind !== 'marks') return undefined;
  const { term, domain } = shading;
  const population = term.elsewhere.find(([input]) => input === term.over)?.[1];
  const isPlain = domain.shape === 'dot' && !domain.solid && verticesPerMark(domain) === 1 && !term.here.has(dotWidth);
  return population && isPlain ? { term, domain, population, widthInput: dotWidth } : undefined;
}

/** Moves `second` up behind `first`, and its node's earlier passes up before both. Returns nothing if that would matter. */
function sideBySide(passes: readonly DraftPass[], first: DraftPass, second: DraftPass): DraftPass[] | undefined {
  const [from, to] = [first, second].map((pass) => passes.indexOf(pass)) as [number, number];
  if (from > to || first.schedule !== second.schedule) return undefined;
  const span = passes.slice(from, to + 1);
  const moved = span.filter(({ group }) => group === second.group);
  const passed = span.filter(({ group }) => group !== second.group);
  const feeds = (writer: DraftPass, reader: DraftPass): boolean => reads(reader).includes(writer.target ?? '');
  if (moved.some((pass) => passed.some((other) => feeds(pass, other) || feeds(other, pass)))) return undefined;
  return [...passes.slice(0, from), ...moved.slice(0, -1), first, second, ...passed.slice(1), ...passes.slice(to + 1)];
}

function mergedPass(
  first: DraftPass,
  second: DraftPass,
  a: Dots,
  b: Dots,
  { stage, costModel }: MergeOptions,
): MergedScatter | undefined {
  const fusion = { fused: [...new Set([b, a].flatMap(({ term }) => fuse(term).fused))], cutInputs: [] };
  if (costModel.exceededLimit(costModel.estimate(fusion))) return undefined;
  const domain = { ...a.domain, hasTwoDots: true };
  return {
    ...first,
    ...emit({ root: a.term, ...fusion }, { stage, domain, second: b.term, cutBufferKey: String }),
    needs: [],
    secondTarget: second.target,
    widths: { inputs: [a, b].map(({ term, widthInput }) => [term.node.id, widthInput]), pixels: domain.size[1] / 2 },
  };
}
