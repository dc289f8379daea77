// Writes one piece as a program. Names come from node types and their order in the piece, never from
// ids, so equal structures give equal text and share a program.
import finiteGlsl from '../../../shaders/finite.glsl?raw';
import pointsGlsl from '../../../shaders/points.glsl?raw';
import preludeGlsl from '../../../shaders/prelude.glsl?raw';
import texturesGlsl from '../../../shaders/textures.glsl?raw';
import type { Size, Declaration } from '../node/definition';
import { calledElsewhere, fuse } from './cost-model';
import { templateOf, coversTarget, isGrid, preamble, type Domain } from './domain';
import { NOTHING_HOISTED, hoist } from './hoist';
import type { Piece } from './partition';
import type { Binding, Pass } from './plan';
import { postOrder } from './post-order';
import { handOnPremultiplied } from './premultiplied';
import { writeBody, type Term, type WrittenBody } from './term';

interface EmitOptions {
  stage: Size;
  domain: Domain;
  /** For a pass with two targets: the term, among those that are fused, which gives the second result. */
  second?: Term;
  /** Returns the key of the buffer in which an earlier piece stored a term that was cut. */
  cutBufferKey(term: Term): string;
}

export type Shader = Pick<Pass, 'nodes' | 'source' | 'bindings' | 'spans'>;

/** For each sort of term: its return type, the parameters that callers pass, and the locals derived from those. */
const SIGNATURES: Record<Term['sort'], { returnType: string; parameterList: string; derivedLocals: string[] }> = {
  field: { returnType: 'vec4', parameterList: 'vec3 p', derivedLocals: [] },
  points: {
    returnType: 'Point',
    parameterList: 'int index',
    derivedLocals: ['Point point = nobody();', 'vec3 p = point.position;'],
  },
  rule: { returnType: 'Point', parameterList: 'int index, Point point', derivedLocals: ['vec3 p = point.position;'] },
  mark: { returnType: 'Mark', parameterList: '', derivedLocals: [] },
};

export function emit({ root, fused, cutInputs }: Piece, { stage, domain, second, cutBufferKey }: EmitOptions): Shader {
  const evaluatedElsewhere = new Set(calledElsewhere(fused));
  const inProgram = new Set([...fused, ...evaluatedElsewhere]);
  const sources = (term: Term): Term[] => [...term.here.values(), ...term.elsewhere.map(([, source]) => source)];
  const terms = postOrder(second ? [second, root] : [root], (term) =>
    sources(term).filter((source) => inProgram.has(source)),
  );
  const names = new Namer([...cutInputs, ...terms]);

  const bodies = new Map<Term, WrittenBody>();
  for (const term of terms) {
    const sourcesElsewhere = new Map(term.elsewhere);
    const sampler = (input: string): string => `${names.term(sourcesElsewhere.get(input) as Term)}_at`;
    const pixels = isGrid(domain) && !evaluatedElsewhere.has(term) ? domain.size : undefined;
    const glslNames = { prefix: names.node(term), body: names.term(term), sampler, pixels };
    bodies.set(term, writeBody(term.node, term, term.buffers, glslNames));
  }

  const uniforms = new Map<string, Binding>();
  const own = domain.kind === 'pixels' ? domain.positions : domain.kind === 'marks' ? domain.picture : undefined;
  if (own) uniforms.set(own.uniform, own);
  for (const term of cutInputs) {
    const uniform = `${names.term(term)}_held`;
    uniforms.set(uniform, {
      uniform,
      type: 'sampler2D',
      node: term.node.id,
      source: 'buffer',
      name: cutBufferKey(term),
    });
  }
  for (const written of bodies.values()) for (const uniform of written.uniforms) uniforms.set(uniform.uniform, uniform);

  const hoisted = coversTarget(domain) ? hoist(bodies) : NOTHING_HOISTED;
  const premultiplied = handOnPremultiplied(
    bodies,
    terms.filter((term) => !hoisted.terms.includes(term) && !cutInputs.includes(term)),
  );
  const call = (term: Term): string => {
    const values = bodies.get(term)?.here.map(({ input, from }) => from(names.term(term.here.get(input) as Term)));
    return `${names.term(term)}_of(${[term.sort === 'field' ? 'p' : 'p, index, point', ...(values ?? [])].join(', ')})`;
  };
  /** Evaluates each term once, into a local, however many others read it. */
  const locals = (list: readonly Term[]): string[] =>
    list
      .filter((term) => !hoisted.terms.includes(term))
      .flatMap((term) => {
        const name = names.term(term);
        return premultiplied.has(term)
          ? [`vec4 ${name}_premultiplied = ${call(term)};`, `vec4 ${name} = unpremultiply(${name}_premultiplied);`]
          : `${SIGNATURES[term.sort].returnType} ${name} = ${call(term)};`;
      });

  const lines: string[] = [];
  const spans: Shader['spans'][number][] = [];
  const add = (text: string, owner?: Term, { input, names: userNames }: Partial<Declaration> = {}): void => {
    const from = lines.length + 1;
    lines.push(...text.trimEnd().split('\n'));
    if (owner)
      spans.push({
        node: owner.node.id,
        from,
        to: lines.length,
        ...(input && { input }),
        ...(userNames && { names: userNames }),
      });
    lines.push('');
  };

  const bindings = [...uniforms.values(), ...((domain.kind === 'pixels' && domain.correctionCode?.bindings) || [])];
  const template = templateOf(domain, bindings, {
    sourcePoint: bodies.get(root)?.sourcePoint ?? '',
    varyings: [
      ...hoisted.varyings.map((term) => `vec4 ${names.term(term)}`),
      ...[...hoisted.invariants.keys()].map(({ type, name }) => `${type} ${name}`),
    ],
  });
  const hasPoints = terms.some(
    ({
      node: {
        definition: { inputs, outputs },
      },
    }) =>
      [...Object.values(inputs), ...Object.values(outputs)].some(({ kind }) => kind === 'points' || kind === 'rule'),
  );
  add(preamble(stage, domain));
  const addLibraries = (users: readonly Term[], except?: string): void => {
    for (const library of new Set(users.flatMap((term) => term.node.definition.uses))) {
      const user = users.find((term) => term.node.definition.uses.includes(library));
      if (library !== except) add(library, user);
    }
  };
  const addFunction = (term: Term): void => {
    const { here, statements } = bodies.get(term) as WrittenBody;
    const leading = term.sort === 'field' ? 'const vec3 p' : 'const vec3 p, int index, Point point';
    const parameters = [leading, ...here.map((argument) => `${argument.type} ${argument.name}`)];
    add(
      `${SIGNATURES[term.sort].returnType} ${names.term(term)}_of(${parameters.join(', ')}) {\n${indent(statements)}\n}`,
      term,
    );
  };

  const allInvariants = [...bodies.values()].flatMap(({ invariants }) => invariants);
  for (const invariant of allInvariants)
    if (!hoisted.invariants.has(invariant)) add(`#define ${invariant.name} (${invariant.glsl})`);
  add(template.opening);
  if (template.endVertexStage) {
    for (const each of bodies.get(root)?.declarations ?? []) if (each.vertex) add(each.glsl, root, each);
    if (hoisted.vectors > 0) add(preludeGlsl);
    addLibraries([...hoisted.terms, ...hoisted.invariants.values()]);
    for (const term of hoisted.terms) addFunction(term);
    add(
      template.endVertexStage([
        ...(hoisted.terms.length > 0 ? ['vec3 p = vec3(0.0);'] : []),
        ...hoisted.terms.map(
          (term) => `${hoisted.varyings.includes(term) ? '' : 'vec4 '}${names.term(term)} = ${call(term)};`,
        ),
        ...[...hoisted.invariants.keys()].map(({ name, glsl }) => `${name} = ${glsl};`),
      ]),
    );
  }
  add(preludeGlsl);
  if (terms.some(({ node }) => node.definition.buffers ?? node.definition.pictures.length > 0)) add(texturesGlsl);
  const needsFinite = hasPoints || (domain.kind === 'pixels' && (domain.guardsNaN || domain.alsoStores));
  if (needsFinite || terms.some(({ node }) => node.definition.uses.includes(finiteGlsl))) add(finiteGlsl);
  if (hasPoints) add(pointsGlsl);
  addLibraries(terms, finiteGlsl);
  add(template.declarations);

  const sampledElsewhere = new Set(terms.flatMap((term) => term.elsewhere.map(([, source]) => source)));
  for (const [term, { declarations }] of bodies) {
    for (const each of declarations) if (!each.vertex) add(each.glsl, term, each);
    const name = names.term(term);
    const { returnType, parameterList, derivedLocals } = SIGNATURES[term.sort];
    if (!hoisted.terms.includes(term)) addFunction(term);
    if (!sampledElsewhere.has(term)) continue;
    add(
      block(`${returnType} ${name}_at(${parameterList})`, [
        ...derivedLocals,
        ...locals(fuse(term).fused),
        `return ${name};`,
      ]),
    );
  }

  const fetched = cutInputs.map(
    (term) => `vec4 ${names.term(term)} = texelFetch(${names.term(term)}_held, ivec2(gl_FragCoord.xy), 0);`,
  );
  add(
    block('void main()', [
      ...template.prologue,
      ...fetched,
      ...locals(fused),
      ...template.epilogue(names.term(root), second && names.term(second)),
    ]),
  );
  add(template.closing);

  return {
    nodes: [...new Set(terms.map((term) => term.node.id))],
    source: lines.join('\n'),
    bindings,
    spans,
  };
}

function block(head: string, statements: readonly string[]): string {
  return [`${head} {`, ...statements.map((statement) => `  ${statement}`), '}'].join('\n');
}

/** Moves a body from its indentation in a TypeScript file to that of a GLSL function. */
function indent(statements: string): string {
  const lines = statements.split('\n').filter((line) => line.trim() !== '');
  const margin = lines[0]?.search(/\S/) ?? 0;
  return lines.map((line) => `  ${line.slice(Math.min(margin, line.search(/\S/)))}`).join('\n');
}

/**
 * Gives terms their GLSL names. The second noise node of a piece is `noise2`, and its terms are `noise2` or
 * `noise2Name`.
 */
class Namer {
  readonly #nodes = new Map<string, string>();

  constructor(terms: readonly Term[]) {
    const counts = new Map<string, number>();
    for (const { node } of terms) {
      if (this.#nodes.has(node.id)) continue;
      const stem = node.type
        .replace(/.*\//, '')
        .replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())
        .replace(/\d$/, '$&x');
      counts.set(stem, (counts.get(stem) ?? 0) + 1);
      this.#nodes.set(node.id, `${stem}${counts.get(stem)}`);
    }
  }

  node(term: Term): string {
    return this.#nodes.get(term.node.id) ?? '';
  }

  term(term: Term): string {
    const isOutput = term.body === term.node.definition.bodies[term.name] || !(term.name in term.buffers);
    const word = isOutput ? term.name : `write${capitalise(term.name)}`;
    return this.node(term) + (word === 'out' ? '' : capitalise(word));
  }
}

function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
