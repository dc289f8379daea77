// Lets the screen show a feedback buffer directly. Where one field feeds both the screen and a feedback node, it is
// then evaluated only once.
import type { Size } from '../node/definition';
import { calledElsewhere, fuse } from './cost-model';
import { readerOf } from './held-inputs';
import type { Piece } from './partition';
import type { TracedNode } from './trace';

/**
 * Returns the screen's only piece, rewritten to read the feedback buffer, and the node that owns that buffer. Returns
 * nothing where the shortcut does not apply.
 */
export function feedbackOnScreen(
  pieces: readonly Piece[],
  size: Size,
  traced: ReadonlyMap<string, TracedNode>,
): { piece: Piece; feedbackNode: string } | undefined {
  const [{ root, fused }, ...cuts] = pieces as [Piece];
  const [[input, source] = [], ...others] = root.here;
  // Behind a cut, the loop might be in a skippable branch, and must then pause while that is skipped.
  if (input === undefined || cuts.length + others.length + root.elsewhere.length > 0) return undefined;
  for (const { node } of [...fused, ...calledElsewhere(fused)]) {
    for (const each of traced.get(node.id)?.kernels ?? []) {
      if (!each.term || !each.commits) continue;
      const { kernel, term } = each;
      if (!('copies' in kernel) || !kernel.copies || term.here.get(kernel.copies) !== source) continue;
      if (String(term.buffers[kernel.writes]?.size) !== String(size)) continue;

      const shown = { ...root, here: new Map([[input, readerOf(term)]]) };
      return { piece: { root: shown, ...fuse(shown) }, feedbackNode: node.id };
    }
  }
  return undefined;
}
