// Work that is the same for every pixel moves to the vertex stage, which runs three times a pass.
import { VECTORS } from './cost-model';
import { wordsOf, type Invariant, type Term, type WrittenBody } from './term';

/** Every device has at least 15 vectors of varyings, and packing wastes a few. */
const MAX_VARYING_VECTORS = 12;

interface Hoisted {
  /** The terms that are evaluated in the vertex stage, upstream first. */
  terms: Term[];
  /** Those of `terms` whose result is passed to the fragment stage. */
  varyings: Term[];
  /** The invariants that are passed on too, each with its term. Any others are evaluated where they are used. */
  invariants: Map<Invariant, Term>;
  /** How many vectors of varyings all of this takes. */
  vectors: number;
}

export const NOTHING_HOISTED: Hoisted = { terms: [], varyings: [], invariants: new Map(), vectors: 0 };

/** `bodies` holds the terms of one program, upstream first, ending with the kernel. */
export function hoist(bodies: ReadonlyMap<Term, WrittenBody>): Hoisted {
  const all = [...bodies.keys()];
  const constant = new Set<Term>();
  for (const term of all.slice(0, -1))
    if (
      ignoresPosition(term, bodies.get(term) as WrittenBody) &&
      [...term.here.values()].every((source) => constant.has(source))
    )
      constant.add(term);
  const perPixel = all.filter((term) => !constant.has(term));
  const readPerPixel = new Set(
    perPixel.flatMap(({ here, elsewhere }) => [...here.values(), ...elsewhere.map(([, source]) => source)]),
  );
  const varyings = [...constant].filter((term) => readPerPixel.has(term));
  const fits = varyings.length <= MAX_VARYING_VECTORS;

  let vectors = fits ? varyings.length : 0;
  const invariants: Hoisted['invariants'] = new Map();
  for (const term of fits ? perPixel : all) {
    for (const invariant of bodies.get(term)?.invariants ?? []) {
      if (vectors + VECTORS[invariant.type] > MAX_VARYING_VECTORS) continue;
      vectors += VECTORS[invariant.type];
      invariants.set(invariant, term);
    }
  }
  return { ...(fits ? { terms: [...constant], varyings } : NOTHING_HOISTED), invariants, vectors };
}

/** Returns whether the term's own code, leaving aside its inputs, gives the same result at every position. */
function ignoresPosition({ sort }: Term, { statements, declarations, elsewhere, uniforms }: WrittenBody): boolean {
  return (
    sort === 'field' &&
    declarations.length + elsewhere.length === 0 &&
    uniforms.every(({ type }) => VECTORS[type] > 0) &&
    !wordsOf(statements).some((word) => word === 'p' || word === 'gl_FragCoord')
  );
}
