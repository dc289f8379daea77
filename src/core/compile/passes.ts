// From traced nodes to passes and their buffers. The plan and every preview are built this way.
import { cutPasses, type CutOptions } from './cut';
import { lowerKernels, type LowerOptions } from './lower';
import type { CheckedNode, Plan } from './plan';
import { prunePasses, schedulePasses } from './schedule';
import type { TracedNode } from './trace';

export function buildPasses(
  traced: ReadonlyMap<string, TracedNode>,
  outputs: readonly CheckedNode[],
  options: LowerOptions & CutOptions,
): Pick<Plan, 'passes' | 'buffers'> {
  const kernels = lowerKernels(traced, options);
  const drafts = cutPasses(kernels, traced, options);
  const needed = prunePasses(drafts, outputs);
  return { passes: schedulePasses(needed), buffers: new Map(needed.buffers.map((buffer) => [buffer.key, buffer])) };
}
