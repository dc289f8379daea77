// Rewrites an artist's GLSL so that it stays inside its node, and each statement on its own line.
// A name that is the node's own is marked `@name` until `link` learns what the node is called. Those that we add
// begin with a digit, as the artist's cannot.
import { CODE_LIMITS } from './limits';
import { isRoutine, isVariable, nameOf, type Item, type Variable } from './outline';
import { closing, isName, split, textOf, type Token } from './tokens';
import { BUILT_IN, KEYWORD, TYPE } from './words';

export interface Confined {
  /** Line for line with the source. */
  text: string;
  /** The names of its functions, globals and structs. */
  declared: ReadonlySet<string>;
  /** Every name that it mentions. */
  used: ReadonlySet<string>;
  /** Statements that give its globals their first values. They run before each call of its entry. */
  start: string;
}

export interface Confinement {
  /** Functions that the host declares, even if GLSL has one of that name. */
  callable?: readonly string[];
  /** The storage of a global that the two stages share. */
  shared?(variable: Variable): string | undefined;
}

/** A loop that plainly ends within this many turns is left for the driver to unroll. */
const PLAIN_TURNS = 64;

export function confine(items: readonly Item[], { callable = [], shared }: Confinement = {}): Confined {
  const functions = new Set([...callable, ...items.filter(isRoutine).map(nameOf)]);
  const constants = new Set(items.filter((item) => !isRoutine(item) && !isVariable(item)).map(nameOf));
  const isGlsl = (tokens: readonly Token[], at: number): boolean => {
    const { text = '' } = tokens[at] ?? {};
    if (!isName(tokens[at]) || tokens[at - 1]?.text === '.' || TYPE.test(text) || KEYWORD.test(text)) return true;
    return tokens[at + 1]?.text === '(' && BUILT_IN.test(text) && !functions.has(text);
  };

  const starts = [`@0turns = ${CODE_LIMITS.turns};`];
  const tokens = items.flatMap((item): Token[] => {
    if (!isVariable(item)) return bounded(item.tokens, functions);
    const { name, qualifiers, type, size, value } = item;
    const ours = (text: string, { line } = name): Token[] => text.split(' ').map((word) => ({ text: word, line }));
    const declaration = [...type, name, ...size];
    const storage = shared?.(item);
    if (storage) return [...ours(storage, type[0]), ...declaration, ...ours(';')];
    if (!value) return [...declaration, ...ours(';')];
    const isConstant = value.every(({ text }, at) => isGlsl(value, at) || constants.has(text));
    const stays = isConstant && qualifiers.includes('const');
    if (stays) constants.add(name.text);
    if (stays || textOf(declaration).includes('[ ]'))
      return [...(stays ? ours('const', type[0]) : []), ...declaration, ...ours('='), ...value, ...ours(';')];
    // WebGL wants a global's first value to be constant, and desktop shaders often work it out from their inputs.
    const start = `@0start${starts.length}`;
    starts.push(`${start}();`);
    return [...declaration, ...ours(`; void ${start} ( ) { ${name.text} =`), ...value, ...ours('; }')];
  });

  const members = membersOf(tokens);
  const used = new Set<string>();
  let text = 'int @0turns;';
  let line = 1;
  for (const [at, token] of tokens.entries()) {
    const isOwn = !isGlsl(tokens, at) && !members.has(at);
    if (isOwn) used.add(token.text);
    const gap = token.line > line ? '\n'.repeat(token.line - line) : ' ';
    text += gap + (isOwn ? `@${token.text}` : token.text === '@0flat' ? 'flat' : token.text);
    line = Math.max(line, token.line);
  }
  return { text, used, declared: new Set(items.map(nameOf)), start: starts.join('\n') };
}

/** Where the members of structs are declared. They keep their names, as they do after a dot. */
function membersOf(tokens: readonly Token[]): Set<number> {
  const members = new Set<number>();
  for (const [start, { text }] of tokens.entries()) {
    if (text !== 'struct' || tokens[start + 2]?.text !== '{') continue;
    for (let at = start + 3, end = closing(tokens, start + 2); at < end; at++) {
      if (tokens[at]?.text === '[') at = closing(tokens, at);
      else if (!/^[{;]$/.test(tokens[at - 1]?.text ?? '')) members.add(at);
    }
  }
  return members;
}

/** Makes every loop count its turns, so that a half-typed one cannot hang the GPU. */
function bounded(tokens: readonly Token[], functions: ReadonlySet<string>): Token[] {
  const before = new Map<number, string>();
  for (const [at, { text }] of tokens.entries()) {
    if ((text !== 'for' && text !== 'while') || tokens[at + 1]?.text !== '(') continue;
    const end = closing(tokens, at + 1);
    const parts = split(tokens.slice(at + 2, end), ';');
    if (isPlain(tokens, parts, end, functions)) continue;
    const [first = [], condition = []] = text === 'for' ? parts : [[], ...parts];
    const from = at + 2 + (text === 'for' ? first.length + 1 : 0);
    before.set(from, condition.length > 0 ? '@0turns -- > 0 && (' : '@0turns -- > 0');
    if (condition.length > 0) before.set(from + condition.length, ')');
  }
  return tokens.flatMap((token, at) => [
    ...(before.get(at)?.split(' ') ?? []).map((text) => ({ text, line: token.line })),
    token,
  ]);
}

/** Counts up by one to a small number, with no loop in its body or behind a call, and only reads its counter. */
function isPlain(
  tokens: readonly Token[],
  header: readonly Token[][],
  end: number,
  functions: ReadonlySet<string>,
): boolean {
  const [, counter, to] =
    /^int (\w+) = (?:- )?\d;\1 <=? (\d+);(?:\1 \+\+|\+\+ \1)$/.exec(header.map(textOf).join(';')) ?? [];
  if (!counter || Number(to) > PLAIN_TURNS || tokens[end + 1]?.text !== '{') return false;
  return tokens.slice(end + 1, closing(tokens, end + 1)).every(({ text }, at, body) => {
    if (text !== counter) return text !== 'for' && text !== 'while' && !functions.has(text);
    return /^(float \( \w+ \)|\S+ \[ \w+ \])$/.test(textOf(body.slice(Math.max(0, at - 2), at + 2)));
  });
}
