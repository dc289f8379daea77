// Work that is the same for every pixel moves to the vertex stage, which runs three times a pass.
import { VECTORS } from './cost-model';
import { wordsOf, type Invariant, type Term, type WrittenBody } from './term';

/** Every device hands 15 vectors from one stage to the next, and packing wastes a few. */
const HANDED_VECTORS = 12;

export interface Hoisted {
  /** The terms that are worked out there, upstream first. */
  terms: Term[];
  /** Those of them whose colour the pixels are handed. */
  handed: Term[];
  /** Those that they are handed too, with their terms. Any others are worked out where they stand. */
  invariants: Map<Invariant, Term>;
  vectors: number;
}

export const NOTHING_HOISTED: Hoisted = { terms: [], handed: [], invariants: new Map(), vectors: 0 };

/** `writings` holds the terms of one program, upstream first. Its last is the kernel. */
export function hoist(writings: ReadonlyMap<Term, WrittenBody>): Hoisted {
  const all = [...writings.keys()];
  const even = new Set<Term>();
  for (const term of all.slice(0, -1))
    if (isEven(term, writings.get(term) as WrittenBody) && [...term.here.values()].every((source) => even.has(source)))
      even.add(term);
  const uneven = all.filter((term) => !even.has(term));
  const read = new Set(uneven.flatMap(({ here, elsewhere }) => [...here.values(), ...elsewhere.map(([, at]) => at)]));
  const handed = [...even].filter((term) => read.has(term));
  const fits = handed.length <= HANDED_VECTORS;

  let vectors = fits ? handed.length : 0;
  const invariants: Hoisted['invariants'] = new Map();
  for (const term of fits ? uneven : all) {
    for (const invariant of writings.get(term)?.invariants ?? []) {
      if (vectors + VECTORS[invariant.type] > HANDED_VECTORS) continue;
      vectors += VECTORS[invariant.type];
      invariants.set(invariant, term);
    }
  }
  return { ...(fits ? { terms: [...even], handed } : NOTHING_HOISTED), invariants, vectors };
}

/** Its own code makes no use of where it is. */
function isEven({ sort }: Term, { statements, declarations, elsewhere, uniforms }: WrittenBody): boolean {
  return (
    sort === 'field' &&
    declarations.length + elsewhere.length === 0 &&
    uniforms.every(({ type }) => VECTORS[type] > 0) &&
    !wordsOf(statements).some((word) => word === 'p' || word === 'gl_FragCoord')
  );
}
