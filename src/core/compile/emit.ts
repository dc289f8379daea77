// Writes one piece as a program. Names come from node types and their order in the piece, never from
// ids, so equal structures give equal text and share a program.
import finiteGlsl from '../../../shaders/finite.glsl?raw';
import pointsGlsl from '../../../shaders/points.glsl?raw';
import preludeGlsl from '../../../shaders/prelude.glsl?raw';
import texturesGlsl from '../../../shaders/textures.glsl?raw';
import type { Size } from '../node/definition';
import { calledElsewhere, fuse } from './cost-model';
import { templateOf, coversTarget, isGrid, preamble, type Domain } from './domain';
import { NOTHING_HOISTED, hoist } from './hoist';
import type { Piece } from './partition';
import type { Binding, Pass } from './plan';
import { postOrder } from './post-order';
import { writeBody, type Term, type WrittenBody } from './term';

export interface EmitOptions {
  stage: Size;
  domain: Domain;

  /** The key of the buffer in which an earlier piece left a term. */
  heldIn(term: Term): string;
}

export type Shader = Pick<Pass, 'nodes' | 'source' | 'bindings' | 'spans'>;

/** What a term gives, what its callers pass, and how the rest of its arguments follow from that. */
const SORTS: Record<Term['sort'], { gives: string; takes: string; begins: string[] }> = {
  field: { gives: 'vec4', takes: 'vec3 p', begins: [] },
  points: { gives: 'Point', takes: 'int index', begins: ['Point point = nobody();', 'vec3 p = point.position;'] },
  rule: { gives: 'Point', takes: 'int index, Point point', begins: ['vec3 p = point.position;'] },
  mark: { gives: 'Mark', takes: '', begins: [] },
};

export function emit({ root, fused, held }: Piece, canvas: EmitOptions): Shader {
  const wandering = new Set(calledElsewhere(fused));
  const inProgram = new Set([...fused, ...wandering]);
  const sources = (term: Term): Term[] => [...term.here.values(), ...term.elsewhere.map(([, source]) => source)];
  const terms = postOrder([root], (term) => sources(term).filter((source) => inProgram.has(source)));
  const names = new Namer([...held, ...terms]);

  const writings = new Map<Term, WrittenBody>();
  for (const term of terms) {
    const moved = new Map(term.elsewhere);
    const sampler = (input: string): string => `${names.term(moved.get(input) as Term)}_at`;
    const pixels = isGrid(canvas.domain) && !wandering.has(term) ? canvas.domain.size : undefined;
    const given = { prefix: names.node(term), body: names.term(term), sampler, pixels };
    writings.set(term, writeBody(term.node, term, term.buffers, given));
  }

  const uniforms = new Map<string, Binding>();
  if (canvas.domain.kind === 'pixels' && canvas.domain.at) uniforms.set(canvas.domain.at.uniform, canvas.domain.at);
  for (const term of held) {
    const uniform = `${names.term(term)}_held`;
    uniforms.set(uniform, {
      uniform,
      type: 'sampler2D',
      node: term.node.id,
      source: 'buffer',
      name: canvas.heldIn(term),
    });
  }
  for (const writing of writings.values())
    for (const uniform of writing.uniforms) uniforms.set(uniform.uniform, uniform);

  const hoisted = coversTarget(canvas.domain) ? hoist(writings) : NOTHING_HOISTED;
  const call = (term: Term): string => {
    const values = writings.get(term)?.here.map(({ input, from }) => from(names.term(term.here.get(input) as Term)));
    return `${names.term(term)}_of(${[term.sort === 'field' ? 'p' : 'p, index, point', ...(values ?? [])].join(', ')})`;
  };
  /** Each term once, in a local, however many read it. */
  const locals = (list: readonly Term[]): string[] =>
    list
      .filter((term) => !hoisted.terms.includes(term))
      .map((term) => `${SORTS[term.sort].gives} ${names.term(term)} = ${call(term)};`);

  const lines: string[] = [];
  const spans: Shader['spans'][number][] = [];
  const add = (text: string, author?: Term, input?: string): void => {
    const from = lines.length + 1;
    lines.push(...text.trimEnd().split('\n'));
    if (author) spans.push({ node: author.node.id, from, to: lines.length, ...(input && { input }) });
    lines.push('');
  };

  const bindings = [
    ...uniforms.values(),
    ...((canvas.domain.kind === 'pixels' && canvas.domain.correctionCode?.bindings) || []),
  ];
  const frame = templateOf(canvas.domain, bindings, {
    subject: writings.get(root)?.subject ?? '',
    handed: [
      ...hoisted.handed.map((term) => `vec4 ${names.term(term)}`),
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
  add(preamble(canvas.stage, canvas.domain));
  const addLibraries = (users: readonly Term[], but?: string): void => {
    for (const library of new Set(users.flatMap((term) => term.node.definition.uses))) {
      const user = users.find((term) => term.node.definition.uses.includes(library));
      if (library !== but) add(library, user);
    }
  };
  const addFunction = (term: Term): void => {
    const { here, statements } = writings.get(term) as WrittenBody;
    const given = term.sort === 'field' ? 'const vec3 p' : 'const vec3 p, int index, Point point';
    const parameters = [given, ...here.map((argument) => `${argument.type} ${argument.name}`)];
    add(`${SORTS[term.sort].gives} ${names.term(term)}_of(${parameters.join(', ')}) {\n${indent(statements)}\n}`, term);
  };

  const inPlace = [...writings.values()].flatMap(({ invariants }) => invariants);
  for (const it of inPlace) if (!hoisted.invariants.has(it)) add(`#define ${it.name} (${it.glsl})`);
  add(frame.opening);
  if (frame.handOver) {
    for (const { glsl, input, vertex } of writings.get(root)?.declarations ?? []) if (vertex) add(glsl, root, input);
    if (hoisted.vectors > 0) add(preludeGlsl);
    addLibraries([...hoisted.terms, ...hoisted.invariants.values()]);
    for (const term of hoisted.terms) addFunction(term);
    add(
      frame.handOver([
        ...(hoisted.terms.length > 0 ? ['vec3 p = vec3(0.0);'] : []),
        ...hoisted.terms.map(
          (term) => `${hoisted.handed.includes(term) ? '' : 'vec4 '}${names.term(term)} = ${call(term)};`,
        ),
        ...[...hoisted.invariants.keys()].map(({ name, glsl }) => `${name} = ${glsl};`),
      ]),
    );
  }
  add(preludeGlsl);
  if (terms.some(({ node }) => node.definition.buffers ?? node.definition.pictures.length > 0)) add(texturesGlsl);
  const guards = hasPoints || (canvas.domain.kind === 'pixels' && canvas.domain.guarded);
  if (guards || terms.some(({ node }) => node.definition.uses.includes(finiteGlsl))) add(finiteGlsl);
  if (hasPoints) add(pointsGlsl);
  addLibraries(terms, finiteGlsl);
  add(frame.declarations);

  const sampledElsewhere = new Set(terms.flatMap((term) => term.elsewhere.map(([, source]) => source)));
  for (const [term, { declarations }] of writings) {
    for (const { glsl, input, vertex } of declarations) if (!vertex) add(glsl, term, input);
    const name = names.term(term);
    const { gives, takes, begins } = SORTS[term.sort];
    if (!hoisted.terms.includes(term)) addFunction(term);
    if (!sampledElsewhere.has(term)) continue;
    add(block(`${gives} ${name}_at(${takes})`, [...begins, ...locals(fuse(term).fused), `return ${name};`]));
  }

  const fetched = held.map(
    (term) => `vec4 ${names.term(term)} = texelFetch(${names.term(term)}_held, ivec2(gl_FragCoord.xy), 0);`,
  );
  add(block('void main()', [...frame.first, ...fetched, ...locals(fused), ...frame.last(names.term(root))]));
  add(frame.closing);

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

/** Calls the second noise node of a piece `noise2`, and its terms `noise2` or `noise2Name`. */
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
    const word = isOutput ? term.name : `write${capital(term.name)}`;
    return this.node(term) + (word === 'out' ? '' : capital(word));
  }
}

function capital(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
