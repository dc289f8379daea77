// Turns each kernel into a pass, preceded by a pass for whatever has to be cut from it.
import { append } from '../collections';
import type { Size, BufferSpec } from '../node/definition';
import { withTermsAtPositions } from './at-positions';
import type { CostModel } from './cost-model';
import { isGrid, type Domain } from './domain';
import { emit, type Shader } from './emit';
import { withHeldInputs } from './held-inputs';
import { FILL, type LoweredKernel } from './lower';
import { partition, type Piece, type Cut } from './partition';
import { reads, type PlannedBuffer, type Pass } from './plan';
import { sceneShader } from './scenes';
import { feedbackOnScreen } from './screen-feedback';
import { bufferKey, type Term } from './term';
import type { TracedNode } from './trace';

/** A pass that has not been scheduled yet. */
export type DraftPass = Omit<Pass, 'needs'>;

/** Passes, each after those that are cut from it, and the buffers that they write. */
export interface Drafts {
  passes: DraftPass[];
  buffers: PlannedBuffer[];
}

export interface CutOptions {
  stage: Size;
  costModel: CostModel;
  /** Asks for a cut after a node, wherever one is possible. */
  forceCut?: (node: string) => boolean;
}

/** Where a term is evaluated. `scope` makes the keys of the buffers that are cut from it unique. */
interface Placement {
  scope: string;
  domain: Domain;
  schedule: Pass['schedule'];
}

export function cutPasses(
  kernels: readonly LoweredKernel[],
  traced: ReadonlyMap<string, TracedNode>,
  options: CutOptions,
): Drafts {
  const all: Drafts = { passes: [], buffers: [] };
  const shownFeedbackNodes = new Set<string>();
  const byOwner = new Map<TracedNode, LoweredKernel[]>();
  for (const kernel of kernels) append(byOwner, kernel.owner, kernel);
  for (const owner of traced.values()) {
    const passes = (byOwner.get(owner) ?? []).map((kernel, index) => {
      const { pass, cuts, feedbackNode } = cutKernel(kernel, `${owner.node.id}.${index}`, traced, options);
      all.passes.push(...cuts.passes, pass);
      all.buffers.push(...cuts.buffers);
      if (feedbackNode !== undefined) shownFeedbackNodes.add(feedbackNode);
      return pass;
    });
    all.buffers.push(...buffersOf(owner, passes));
  }
  const commitsShownFeedback = ({ schedule, node }: DraftPass): boolean =>
    schedule === 'commit' && shownFeedbackNodes.has(node);
  return {
    ...all,
    passes: all.passes.map((pass) => (commitsShownFeedback(pass) ? { ...pass, showsFeedback: true } : pass)),
  };
}

/** `feedbackNode` is the node whose feedback buffer the screen shows directly, if there is one. */
function cutKernel(
  { owner, shading, pass }: LoweredKernel,
  scope: string,
  traced: ReadonlyMap<string, TracedNode>,
  options: CutOptions,
): { pass: DraftPass; cuts: Drafts; feedbackNode?: string } {
  if (!shading) return { pass: { ...pass, ...sceneShader(owner.node, traced) }, cuts: { passes: [], buffers: [] } };
  const { term, domain } = shading;
  const hasPositions = domain.kind === 'pixels' && domain.positions && !domain.isOnStage;
  const root = isGrid(domain)
    ? withHeldInputs(term, domain.size, traced)
    : hasPositions
      ? withTermsAtPositions(term)
      : term;
  const pieces = partition(root, options.costModel, options.forceCut);
  const feedback =
    pass.target === undefined && isGrid(domain) ? feedbackOnScreen(pieces, domain.size, traced) : undefined;
  const { shader, cuts } = emitPieces(
    feedback ? [feedback.piece] : pieces,
    { scope, domain, schedule: pass.schedule },
    options,
  );
  return {
    pass: { ...pass, ...shader, ...(feedback && { showsFeedback: true }) },
    cuts,
    feedbackNode: feedback?.feedbackNode,
  };
}

/** Returns the shader of the last piece, and the passes and buffers of the earlier ones. */
function emitPieces(
  pieces: readonly Piece[],
  { scope, domain, schedule }: Placement,
  options: CutOptions,
): { shader: Shader; cuts: Drafts } {
  const { stage, costModel, forceCut } = options;
  const cutBufferKey = (term: Term): string => `${bufferKey(term.node, term.name)}/${scope}`;
  const cutDomain =
    domain.kind === 'pixels'
      ? { ...domain, guardsNaN: false, dithers: false, hasVertexStage: false, correctionCode: domain.cutCorrectionCode }
      : domain;
  const cuts: Drafts = { passes: [], buffers: [] };
  for (const piece of pieces.slice(0, -1)) {
    const { parts } = piece.root;
    const node = piece.root.node.id;
    const key = cutBufferKey(piece.root);
    const common = { ...(piece.cut as Cut), node, group: key, schedule, target: key, drawing: FILL };
    if (!parts) cuts.passes.push({ ...common, ...emit(piece, { stage, domain: cutDomain, cutBufferKey }) });
    for (const [index, part] of parts?.entries() ?? []) {
      const placement = { scope: `${key}.${index}`, domain: cutDomain, schedule };
      const inner = emitPieces(partition(part, costModel, forceCut), placement, options);
      const addend =
        index > 0 && ({ drawing: { kind: 'fill', adds: true }, gate: { node, input: part.name } } as const);
      cuts.passes.push(...inner.cuts.passes, { ...common, ...inner.shader, ...addend });
      cuts.buffers.push(...inner.cuts.buffers);
    }
    const spec: BufferSpec = { size: domain.size, precision: 'float', filter: 'nearest', blended: parts !== undefined };
    cuts.buffers.push({ key, node, group: key, spec, doubled: false, slot: 0 });
  }
  return { shader: emit(pieces.at(-1) as Piece, { stage, domain, cutBufferKey }), cuts };
}

function buffersOf({ node, buffers }: TracedNode, passes: readonly DraftPass[]): PlannedBuffer[] {
  return Object.entries(buffers).map(([name, spec]) => {
    const key = bufferKey(node, name);
    const doubled = passes.some(
      (pass) => pass.target === key && (pass.schedule === 'commit' || reads(pass).includes(key)),
    );
    return { key, node: node.id, group: node.id, spec, doubled, slot: 0 };
  });
}
