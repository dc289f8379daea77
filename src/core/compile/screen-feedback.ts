// Where one field feeds both the screen and a feedback node, it is evaluated only once: the pass that stores it also
// draws the screen. The screen's own pass then only shows what is stored, for when the fader moves between steps.
import { calledElsewhere, fuse } from './cost-model';
import { isGrid, type Domain } from './domain';
import { readerOf } from './held-inputs';
import type { LoweredKernel } from './lower';
import type { Piece } from './partition';
import type { Term } from './term';
import type { TracedNode } from './trace';

export interface ScreenFeedback {
  /** The kernel that stores the field. */
  commit: Term;
  /** The screen's domain, for a pass that also stores. */
  domain: Domain;
  /** The screen's only piece, rewritten to read the feedback buffer. */
  screenPiece: Piece;
  /** Extends the commit's own piece, so that it gives the screen's colour besides what is `stored`. */
  withScreen(piece: Piece): Piece & { stored: Term };
}

/** `pieces` are those of the screen's kernel. Returns nothing where the shortcut does not apply. */
export function feedbackOnScreen(
  { domain }: NonNullable<LoweredKernel['shading']>,
  pieces: readonly Piece[],
  traced: ReadonlyMap<string, TracedNode>,
): ScreenFeedback | undefined {
  const { root, fused } = pieces.at(-1) as Piece;
  const [[input, source] = [], ...others] = root.here;
  if (input === undefined || others.length + root.elsewhere.length > 0) return undefined;
  // Behind any other cut, the loop might be in a skippable branch, and must then pause while that is skipped.
  if (domain.kind !== 'pixels' || !isGrid(domain) || pieces.some(({ cut }) => cut && cut.reason !== 'still'))
    return undefined;
  const showing = (term: Term): Term => ({ ...root, here: new Map([[input, term]]) });
  for (const { node } of [...fused, ...calledElsewhere(fused)]) {
    for (const each of traced.get(node.id)?.kernels ?? []) {
      if (!each.term || !each.commits) continue;
      const { kernel, term } = each;
      if (!('copies' in kernel) || !kernel.copies || term.here.get(kernel.copies) !== source) continue;
      if (String(term.buffers[kernel.writes]?.size) !== String(domain.size)) continue;

      const shown = showing(readerOf(term));
      return {
        commit: term,
        domain: { ...domain, alsoStores: true },
        screenPiece: { root: shown, ...fuse(shown) },
        withScreen: (piece) => {
          const stored = applying('finite', 'stored', piece.root);
          const read = applying('unpremultiply', 'read', stored);
          const both = showing(read);
          return { root: both, stored, fused: [...piece.fused, stored, read, both], cutInputs: piece.cutInputs };
        },
      };
    }
  }
  return undefined;
}

/** Returns a term of the same node that passes another's result through a GLSL function. */
function applying(glslFunction: string, name: string, source: Term): Term {
  const body: Term['body'] = (_, { sum }) => `${glslFunction}(${sum('given')})`;
  return { ...source, name, body, here: new Map([['given', source]]), uniforms: [] };
}
