// From traced nodes to passes and their buffers. The plan and every preview are built this way.
import { cutPasses, type CutOptions } from './cut';
import { lowerKernels, type LowerOptions } from './lower';
import { mergeScatters } from './merge-scatters';
import type { CheckedNode, Plan } from './plan';
import { linkPasses, prunePasses, schedulePasses } from './schedule';
import type { TracedNode } from './trace';

export function buildPasses(
  traced: ReadonlyMap<string, TracedNode>,
  outputs: readonly CheckedNode[],
  options: LowerOptions & CutOptions & { mergesScatters?: boolean },
): Pick<Plan, 'passes' | 'buffers'> {
  const kernels = lowerKernels(traced, options);
  const drafts = cutPasses(kernels, traced, options);
  const { passes, buffers } = prunePasses(drafts, outputs);
  const scheduled = schedulePasses({ passes, buffers });
  const merged = options.mergesScatters ? mergeScatters(scheduled, kernels, options) : scheduled;
  return {
    passes: linkPasses({ passes: merged, buffers }),
    buffers: new Map(buffers.map((buffer) => [buffer.key, buffer])),
  };
}
