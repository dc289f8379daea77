// A node such as a deck gives a flat picture to most readers, but is whole in space for a kernel that reads it at
// positions of its own, as an LED output does.
import { calledElsewhere } from './cost-model';
import { postOrder } from './post-order';
import type { Term } from './term';

/** Returns the kernel, with each term that it reads at its own position replaced by that term's `atPositions`. */
export function withTermsAtPositions(kernel: Term): Term {
  const terms = postOrder([kernel], (term) => (term.atPositions ?? term).here.values());
  // What is also called at another position has one function for both, so it stays as it is.
  const called = new Set(calledElsewhere(terms));
  const replaced = new Map<Term, Term>();
  const relink = (term: Term): Term =>
    [...term.here.values()].some((source) => replaced.has(source))
      ? {
          ...term,
          here: new Map(Array.from(term.here, ([input, source]) => [input, replaced.get(source) ?? source])),
          parts: term.parts?.map(relink),
        }
      : term;
  for (const term of terms) {
    const next = term.atPositions || !called.has(term) ? relink(term.atPositions ?? term) : term;
    if (next !== term) replaced.set(term, next);
  }
  return replaced.get(kernel) ?? kernel;
}
