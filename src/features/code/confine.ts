// Rewrites an artist's GLSL so that it cannot reach outside its node, keeping each statement on its source line.
// The node's own names are marked `@name` until `addPrefixes` knows the node's prefix. Generated names begin with a digit,
// so they cannot clash with the artist's.
import { CODE_LIMITS } from './limits';
import { isFunction, isVariable, nameOf, type Item, type Variable } from './outline';
import { builtInOverloads } from './overloads';
import { closingIndex, isName, split, textOf, type Token } from './tokens';
import { BUILT_IN, KEYWORD, TYPE } from './words';

export interface Confined {
  /** Line for line with the source. */
  text: string;
  /** The names of the code's functions, globals and structs. */
  declared: ReadonlySet<string>;
  /** Every name that the code mentions, other than GLSL's own. */
  used: ReadonlySet<string>;
  /** Statements that initialise the globals. They must run before each call of the entry point. */
  initialisation: string;
}

interface ConfineOptions {
  /** Functions that the host declares, even if GLSL has one of that name. */
  callable?: readonly string[];
  /** Returns the storage qualifier of a global that the vertex and fragment stages share. */
  shared?(variable: Variable): string | undefined;
}

/** A simple loop of at most this many iterations gets no guard, so that the driver can unroll it. */
const MAX_UNGUARDED_ITERATIONS = 64;

export function confine(items: readonly Item[], { callable = [], shared }: ConfineOptions = {}): Confined {
  const functions = new Set([...callable, ...items.filter(isFunction).map(nameOf)]);
  const constants = new Set(items.filter((item) => !isFunction(item) && !isVariable(item)).map(nameOf));
  const isGlsl = (tokens: readonly Token[], at: number): boolean => {
    const { text = '' } = tokens[at] ?? {};
    if (!isName(tokens[at]) || tokens[at - 1]?.text === '.' || TYPE.test(text) || KEYWORD.test(text)) return true;
    return tokens[at + 1]?.text === '(' && BUILT_IN.test(text) && !functions.has(text);
  };

  const initialisers = [`@0turns = ${CODE_LIMITS.iterations};`];
  const tokens = items.flatMap((item): Token[] => {
    if (!isVariable(item)) return withLoopGuards(item.tokens, functions);
    const { name, qualifiers, type, size, value } = item;
    const generated = (text: string, { line } = name): Token[] => text.split(' ').map((word) => ({ text: word, line }));
    const declaration = [...type, name, ...size];
    const storage = shared?.(item);
    if (storage) return [...generated(storage, type[0]), ...declaration, ...generated(';')];
    if (!value) return [...declaration, ...generated(';')];
    const isConstant = value.every(({ text }, at) => isGlsl(value, at) || constants.has(text));
    const staysConstant = isConstant && qualifiers.includes('const');
    if (staysConstant) constants.add(name.text);
    if (staysConstant || textOf(declaration).includes('[ ]'))
      return [
        ...(staysConstant ? generated('const', type[0]) : []),
        ...declaration,
        ...generated('='),
        ...value,
        ...generated(';'),
      ];
    // WebGL requires a constant initialiser for a global, but desktop shaders often compute one from their inputs.
    const initialiser = `@0start${initialisers.length}`;
    initialisers.push(`${initialiser}();`);
    return [...declaration, ...generated(`; void ${initialiser} ( ) { ${name.text} =`), ...value, ...generated('; }')];
  });

  const members = memberIndices(tokens);
  const used = new Set<string>();
  let text = `int @0turns;${builtInOverloads(items.filter(isFunction))}`;
  let line = 1;
  for (const [at, token] of tokens.entries()) {
    const isOwn = !isGlsl(tokens, at) && !members.has(at);
    if (isOwn) used.add(token.text);
    const gap = token.line > line ? '\n'.repeat(token.line - line) : ' ';
    text += gap + (isOwn ? `@${token.text}` : token.text === '@0flat' ? 'flat' : token.text);
    line = Math.max(line, token.line);
  }
  return { text, used, declared: new Set(items.map(nameOf)), initialisation: initialisers.join('\n') };
}

/** The token indices at which struct members are declared. Members get no prefix, here or after a dot. */
function memberIndices(tokens: readonly Token[]): Set<number> {
  const members = new Set<number>();
  for (const [start, { text }] of tokens.entries()) {
    if (text !== 'struct' || tokens[start + 2]?.text !== '{') continue;
    for (let at = start + 3, end = closingIndex(tokens, start + 2); at < end; at++) {
      if (tokens[at]?.text === '[') at = closingIndex(tokens, at);
      else if (!/^[{;]$/.test(tokens[at - 1]?.text ?? '')) members.add(at);
    }
  }
  return members;
}

/** Makes loops count down a shared budget of iterations, so that a half-typed loop cannot hang the GPU. */
function withLoopGuards(tokens: readonly Token[], functions: ReadonlySet<string>): Token[] {
  const insertions = new Map<number, string>();
  for (const [at, { text }] of tokens.entries()) {
    if ((text !== 'for' && text !== 'while') || tokens[at + 1]?.text !== '(') continue;
    const end = closingIndex(tokens, at + 1);
    const parts = split(tokens.slice(at + 2, end), ';');
    if (isSimpleLoop(tokens, parts, end, functions)) continue;
    const [first = [], condition = []] = text === 'for' ? parts : [[], ...parts];
    const from = at + 2 + (text === 'for' ? first.length + 1 : 0);
    insertions.set(from, condition.length > 0 ? '@0turns -- > 0 && (' : '@0turns -- > 0');
    if (condition.length > 0) insertions.set(from + condition.length, ')');
  }
  return tokens.flatMap((token, at) => [
    ...(insertions.get(at)?.split(' ') ?? []).map((text) => ({ text, line: token.line })),
    token,
  ]);
}

/**
 * Whether a loop counts up by one to a small number, only reads its counter, and has no inner loop or call that could
 * hide one.
 */
function isSimpleLoop(
  tokens: readonly Token[],
  header: readonly Token[][],
  end: number,
  functions: ReadonlySet<string>,
): boolean {
  const [, counter, to] =
    /^int (\w+) = (?:- )?\d;\1 <=? (\d+);(?:\1 \+\+|\+\+ \1)$/.exec(header.map(textOf).join(';')) ?? [];
  if (!counter || Number(to) > MAX_UNGUARDED_ITERATIONS || tokens[end + 1]?.text !== '{') return false;
  return tokens.slice(end + 1, closingIndex(tokens, end + 1)).every(({ text }, at, body) => {
    if (text !== counter) return text !== 'for' && text !== 'while' && !functions.has(text);
    return /^(float \( \w+ \)|\S+ \[ \w+ \])$/.test(textOf(body.slice(Math.max(0, at - 2), at + 2)));
  });
}
