// Spares a field from being evaluated twice. A node such as Bloom stores its source as a picture, and its output also
// passes that source on, so that it stays whole in three dimensions. On the stage, the picture serves for both.
import type { Size } from '../node/definition';
import { fuse, calledElsewhere } from './cost-model';
import { writeBody, type Term } from './term';
import type { TracedNode } from './trace';

/** Returns the kernel, with each such output reading the picture, if that has the kernel's own size. */
export function withHeldInputs(kernel: Term, size: Size, traced: ReadonlyMap<string, TracedNode>): Term {
  const rewritten = new Map<Term, Term>();
  const { fused } = fuse(kernel);
  // What is also called at another position has one function for both, so it stays as it is.
  const called = new Set(calledElsewhere(fused));
  for (const term of fused.filter((each) => !called.has(each))) {
    const here = new Map(
      Array.from(term.here, ([input, source]) => {
        const held = term !== kernel && heldInput(term, input, size, traced);
        return [input, held || (rewritten.get(source) ?? source)];
      }),
    );
    if ([...here].some(([input, source]) => source !== term.here.get(input))) rewritten.set(term, { ...term, here });
  }
  return rewritten.get(kernel) ?? kernel;
}

function heldInput(term: Term, input: string, size: Size, traced: ReadonlyMap<string, TracedNode>): Term | undefined {
  const copy = traced.get(term.node.id)?.kernels.find(({ kernel }) => 'copies' in kernel && kernel.copies === input);
  const isUsable = copy?.term && String(term.buffers[copy.kernel.writes]?.size) === String(size);
  return isUsable ? readerOf(copy.term) : undefined;
}

/** Returns a term that gives back what a kernel with `copies` has stored. */
export function readerOf(copy: Term): Term {
  const body: Term['body'] = (_, { buffers }) => `unpremultiply(${buffers[copy.name]?.('p')})`;
  const { uniforms } = writeBody(copy.node, { body, sort: 'field' }, copy.buffers, {
    prefix: '',
    body: '',
    sampler: String,
  });
  return { ...copy, name: 'stored', body, here: new Map(), uniforms };
}
