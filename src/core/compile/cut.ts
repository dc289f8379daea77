// Turns each kernel into a pass, preceded by a pass for whatever has to be cut from it.
import { append } from '../collections';
import { SCREEN, type Size, type BufferSpec } from '../node/definition';
import { withTermsAtPositions } from './at-positions';
import { isGrid, type Domain } from './domain';
import { emit, type Shader } from './emit';
import { withHeldInputs } from './held-inputs';
import { FILL, type LoweredKernel } from './lower';
import { partition, type Piece, type Cut, type PartitionOptions } from './partition';
import { reads, type PlannedBuffer, type Pass } from './plan';
import { sceneShader } from './scenes';
import { feedbackOnScreen, type ScreenFeedback } from './screen-feedback';
import { bufferKey, type Term } from './term';
import type { TracedNode } from './trace';

/** A pass that has not been scheduled yet. */
export type DraftPass = Omit<Pass, 'needs'>;

/** Passes, each after those that are cut from it, and the buffers that they write. */
export interface Drafts {
  passes: DraftPass[];
  buffers: PlannedBuffer[];
}

export interface CutOptions extends PartitionOptions {
  stage: Size;
}

type Shading = NonNullable<LoweredKernel['shading']>;

/** Where a term is evaluated. `scope` makes the keys of the buffers that are cut from it unique. */
interface Placement {
  scope: string;
  domain: Domain;
  schedule: Pass['schedule'];
  /** Set for the commit that also draws the screen. */
  feedback?: ScreenFeedback;
}

export function cutPasses(
  kernels: readonly LoweredKernel[],
  traced: ReadonlyMap<string, TracedNode>,
  options: CutOptions,
): Drafts {
  const all: Drafts = { passes: [], buffers: [] };
  const screen = kernels.find(({ pass }) => pass.target === undefined)?.shading;
  const screenPieces = screen && piecesOf(screen, traced, options);
  const feedback = screenPieces && feedbackOnScreen(screen, screenPieces, traced);
  const piecesFor = (shading: Shading): Piece[] => {
    if (shading !== screen) return piecesOf(shading, traced, options);
    return feedback ? [feedback.screenPiece] : (screenPieces as Piece[]);
  };
  const byOwner = new Map<TracedNode, LoweredKernel[]>();
  for (const kernel of kernels) append(byOwner, kernel.owner, kernel);
  for (const owner of traced.values()) {
    const passes = (byOwner.get(owner) ?? []).map((kernel, index) => {
      const { pass, cuts } = cutKernel(kernel, piecesFor, `${owner.node.id}.${index}`, traced, feedback, options);
      all.passes.push(...cuts.passes, pass);
      all.buffers.push(...cuts.buffers);
      return pass;
    });
    all.buffers.push(...buffersOf(owner, passes));
  }
  return all;
}

function piecesOf({ term, domain }: Shading, traced: ReadonlyMap<string, TracedNode>, options: CutOptions): Piece[] {
  const hasPositions = domain.kind === 'pixels' && domain.positions && !domain.isOnStage;
  const root = isGrid(domain)
    ? withHeldInputs(term, domain.size, traced)
    : hasPositions
      ? withTermsAtPositions(term)
      : term;
  return partition(root, options);
}

function cutKernel(
  { owner, shading, pass }: LoweredKernel,
  piecesFor: (shading: Shading) => Piece[],
  scope: string,
  traced: ReadonlyMap<string, TracedNode>,
  feedback: ScreenFeedback | undefined,
  options: CutOptions,
): { pass: DraftPass; cuts: Drafts } {
  if (!shading) return { pass: { ...pass, ...sceneShader(owner.node, traced) }, cuts: { passes: [], buffers: [] } };
  const showsStored = feedback && pass.target === undefined;
  const drawsScreen = feedback?.commit === shading.term;
  const { shader, cuts } = emitPieces(
    piecesFor(shading),
    { scope, domain: shading.domain, schedule: pass.schedule, feedback: drawsScreen ? feedback : undefined },
    options,
  );
  const flags = {
    ...((showsStored || drawsScreen) && { showsFeedback: true }),
    ...(drawsScreen && { secondTarget: SCREEN }),
  };
  return { pass: { ...pass, ...shader, ...flags }, cuts };
}

/** Returns the shader of the last piece, and the passes and buffers of the earlier ones. */
function emitPieces(
  pieces: readonly Piece[],
  { scope, domain, schedule, feedback }: Placement,
  options: CutOptions,
): { shader: Shader; cuts: Drafts } {
  const { stage } = options;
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
      const inner = emitPieces(partition(part, options), placement, options);
      const addend =
        index > 0 && ({ drawing: { kind: 'fill', adds: true }, gate: { node, input: part.name } } as const);
      cuts.passes.push(...inner.cuts.passes, { ...common, ...inner.shader, ...addend });
      cuts.buffers.push(...inner.cuts.buffers);
    }
    const spec: BufferSpec = { size: domain.size, precision: 'float', filter: 'nearest', blended: parts !== undefined };
    cuts.buffers.push({ key, node, group: key, spec, doubled: false, slot: 0 });
  }
  const last = pieces.at(-1) as Piece;
  if (!feedback) return { shader: emit(last, { stage, domain, cutBufferKey }), cuts };
  const both = feedback.withScreen(last);
  return { shader: emit(both, { stage, domain: feedback.domain, second: both.stored, cutBufferKey }), cuts };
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
