// A GLSL preprocessor. Macros are expanded here, since in the driver they would leak into other nodes' code.
import { calculate } from './arithmetic';
import { CODE_LIMITS } from './limits';
import { CodeError, checkPunctuation, isName, split, depthChange, tokenize, type Token } from './tokens';

interface Macro {
  parameters?: string[];
  body: Token[];
}

/** `within` lists the macros whose expansion produced the token. They are not applied to it again. */
type Expanded = Token & { within?: readonly string[] };

const PREDEFINED = '#define GL_ES 1\n#define GL_FRAGMENT_PRECISION_HIGH 1\n#define __VERSION__ 300\n';
const IGNORED = ['', 'version', 'extension', 'pragma', 'line'];
/** Limits expansion by the source's length, so that a patch full of short, explosive macros is refused quickly. */
const TOKENS_PER_CHARACTER = 50;

/** `prelude` holds further directives, which come before the source and do not shift its line numbers. */
export function preprocess(source: string, prelude = ''): Token[] {
  const expander = new Expander(Math.min(CODE_LIMITS.tokens, TOKENS_PER_CHARACTER * source.length));
  const { macros } = expander;
  const branches: { line: number; taken: boolean; active: boolean }[] = [];
  const output: Token[][] = [];
  let pending: Token[] = [];
  for (const tokens of linesOf([...tokenize(`${PREDEFINED}${prelude}\n`), ...tokenize(source)])) {
    const branch = branches.at(-1);
    const active = branch?.active ?? true;
    if (tokens[0]?.text !== '#') {
      if (active) for (const token of tokens) pending.push(token);
      continue;
    }
    output.push(expander.expand(pending));
    pending = [];
    const [{ line }, { text: directive = '' } = {}, ...rest] = tokens;
    const name = rest[0]?.text ?? '';
    if (directive === 'if' || directive === 'ifdef' || directive === 'ifndef') {
      const isTrue =
        active && (directive === 'if' ? expander.isTrue(rest, line) : macros.has(name) === (directive === 'ifdef'));
      branches.push({ line, taken: isTrue || !active, active: isTrue });
    } else if (directive === 'elif' || directive === 'else' || directive === 'endif') {
      if (!branch) throw new CodeError(`This #${directive} has no #if.`, line);
      branch.active = !branch.taken && (directive !== 'elif' || expander.isTrue(rest, line));
      branch.taken ||= branch.active;
      if (directive === 'endif') branches.pop();
    } else if (!active || IGNORED.includes(directive)) continue;
    else if (directive === 'define') macros.set(name, macroOf(rest, line));
    else if (directive === 'undef') macros.delete(name);
    else if (directive === 'error') throw new CodeError(`#error ${name.slice(0, 80)}`, line);
    else if (directive === 'include')
      throw new CodeError('#include names a file of another program. Paste that file’s text here instead.', line);
    else throw new CodeError(`There is no directive #${directive.slice(0, 40)}.`, line);
  }
  if (branches.length > 0) throw new CodeError('This #if has no #endif.', branches.at(-1)?.line);
  const tokens = [...output, expander.expand(pending)].flat();
  checkPunctuation(tokens);
  return tokens;
}

function linesOf(tokens: readonly Token[]): Token[][] {
  const lines: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === '\n') lines.push([]);
    else lines.at(-1)?.push(token);
  }
  return lines;
}

function macroOf([name, ...body]: readonly Token[], line: number): Macro {
  if (!isName(name)) throw new CodeError('#define needs a name.', line);
  if (body[0]?.text !== '(' || !body[0].joined) return { body };
  const end = body.findIndex(({ text }) => text === ')');
  if (end < 0) throw new CodeError('This ( is never closed.', line);
  const parameters = body.slice(1, end).flatMap(({ text }) => (text === ',' ? [] : text));
  return { parameters, body: body.slice(end + 1) };
}

class Expander {
  readonly macros = new Map<string, Macro>();
  #budget: number;

  constructor(budget: number) {
    this.#budget = budget;
  }

  isTrue(condition: readonly Token[], line: number): boolean {
    if (condition.length === 0) throw new CodeError('#if needs a condition.', line);
    const resolved: Token[] = [];
    for (let at = 0; at < condition.length; at++) {
      const token = condition[at] as Token;
      const bracketed = Number(condition[at + 1]?.text === '(');
      const testedName = token.text === 'defined' && (condition[at + 1 + bracketed]?.text ?? '');
      resolved.push(testedName === false ? token : { text: this.macros.has(testedName) ? '1' : '0', line });
      if (testedName !== false) at += 1 + 2 * bracketed;
    }
    return calculate(this.expand(resolved), () => 0, true) !== 0;
  }

  /** A macro's expansion takes the line number of its use. */
  expand(tokens: readonly Expanded[], depth = 0): Expanded[] {
    const remaining: Expanded[] = tokens.toReversed();
    const output: Expanded[] = [];
    for (let token = remaining.pop(); token; token = remaining.pop()) {
      const { text, line, within: outer = [] } = token;
      const macro = this.macros.get(text);
      if (!macro || outer.includes(text) || (macro.parameters && remaining.at(-1)?.text !== '(')) {
        output.push(text === '__LINE__' ? { text: String(line), line } : token);
        continue;
      }
      if (depth + outer.length > CODE_LIMITS.nesting)
        throw new CodeError(`Macros are nested more than ${CODE_LIMITS.nesting} deep.`, line);
      const args = macro.parameters ? argumentsOf(token, macro.parameters.length, remaining) : [];
      this.#spend(args.flat().length, line);
      const values = args.map((argument) => this.expand(argument, depth + 1));
      const within = [...outer, text];
      const result: Expanded[] = [];
      for (const [at, part] of macro.body.entries()) {
        const index = macro.parameters?.indexOf(part.text) ?? -1;
        const [joinsPrevious, joinsNext] = [-1, 1].map((side) => macro.body[at + side]?.text === '##');
        const parts: Expanded[] =
          part.text === '##' ? [] : ((joinsPrevious || joinsNext ? args : values)[index] ?? [part]);
        this.#spend(1 + parts.length, line);
        for (const [nth, next] of parts.entries()) {
          const before = joinsPrevious && nth === 0 ? (result.pop()?.text ?? '') : '';
          this.#spend(before.length, line);
          const [joined, extra] = before ? tokenize(before + next.text) : [next];
          if (!joined || extra) throw new CodeError('## must make one word or sign.', line);
          result.push({ text: joined.text, line, within: next.within?.includes(next.text) ? next.within : within });
        }
      }
      for (const next of result.toReversed()) remaining.push(next);
    }
    return output;
  }

  #spend(tokens: number, line: number): void {
    if ((this.#budget -= tokens) < 0) throw new CodeError('Its macros expand to too much code.', line);
  }
}

/** Pops a macro call's arguments from `remaining`, which holds the tokens to come in reverse order. */
function argumentsOf({ text, line }: Token, count: number, remaining: Expanded[]): Expanded[][] {
  const taken: Expanded[] = [];
  for (let depth = 0; taken.length === 0 || depth > 0;) {
    const token = remaining.pop();
    if (!token) throw new CodeError('This ( is never closed.', line);
    depth += depthChange(token);
    taken.push(token);
  }
  const args = count === 0 && taken.length === 2 ? [] : split(taken.slice(1, -1), ',');
  if (args.length !== count) throw new CodeError(`${text} takes ${count}, and is given ${args.length}.`, line);
  return args;
}
