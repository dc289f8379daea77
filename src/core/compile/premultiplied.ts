// Fields carry straight alpha, so a node that blends ends by dividing by alpha, and the next often begins by multiplying
// by it again. Where that is so, the premultiplied colour is handed on directly, and a driver drops the division.
import type { Term, WrittenBody } from './term';

/**
 * Rewrites the bodies of those `terms` that can give or take a premultiplied colour. Returns the terms whose function
 * now gives one, which callers have to unpremultiply.
 */
export function handOnPremultiplied(bodies: Map<Term, WrittenBody>, terms: readonly Term[]): Set<Term> {
  const givers = new Set<Term>();
  const eligible = new Set(terms);
  for (const term of terms) {
    const body = bodies.get(term) as WrittenBody;
    for (const { input, name, type } of body.here) {
      const source = term.here.get(input) as Term;
      const port = term.node.definition.inputs[input];
      if (type !== 'vec4' || (port && port.kind !== 'field') || !eligible.has(source)) continue;
      const argument = `${name}_premultiplied`;
      const statements = body.statements.replaceAll(new RegExp(`\\bpremultiply\\(${name}\\)`, 'g'), argument);
      if (statements === body.statements || !(givers.has(source) || dropDivision(bodies.get(source) as WrittenBody)))
        continue;
      givers.add(source);
      body.statements = statements;
      body.here = [
        ...body.here,
        { input, name: argument, type, from: (local) => `withoutHiddenColour(${local}_premultiplied)` },
      ];
    }
  }
  return givers;
}

/** Takes `unpremultiply` from the body's only `return`, if that is all of what it returns. Returns whether it did. */
function dropDivision(body: WrittenBody): boolean {
  const [before, returned = '', ...more] = body.statements.split(/\breturn\b/);
  const inner = /^\s*unpremultiply\(([^;]*)\);\s*$/.exec(returned)?.[1];
  let depth = 0;
  const isOneCall = [...(inner ?? ')')].every(
    (letter) => (depth += Number(letter === '(') - Number(letter === ')')) >= 0,
  );
  if (more.length > 0 || !isOneCall) return false;
  body.statements = `${before}return ${inner};`;
  return true;
}
