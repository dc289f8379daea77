// Carries out the directives here, so that no macro of one node's reaches the driver and so another node's code.
import { calculate } from './arithmetic';
import { CODE_LIMITS } from './limits';
import { CodeError, checkSigns, isName, split, stepOf, tokenize, type Token } from './tokens';

interface Macro {
  parameters?: string[];
  body: Token[];
}

/** It came out of these macros, which do not apply to it again. */
type Expanded = Token & { within?: readonly string[] };

const PREDEFINED = '#define GL_ES 1\n#define GL_FRAGMENT_PRECISION_HIGH 1\n#define __VERSION__ 300\n';
const IGNORED = ['', 'version', 'extension', 'pragma', 'line'];
/** So that a patch full of short, explosive macros is refused as quickly as it is read. */
const TOKENS_A_CHARACTER = 50;

/** `defined` is further directives, which come before the source and take none of its lines. */
export function preprocess(source: string, defined = ''): Token[] {
  const expander = new Expander(Math.min(CODE_LIMITS.tokens, TOKENS_A_CHARACTER * source.length));
  const { macros } = expander;
  const branches: { line: number; taken: boolean; active: boolean }[] = [];
  const done: Token[][] = [];
  let waiting: Token[] = [];
  for (const tokens of linesOf([...tokenize(`${PREDEFINED}${defined}\n`), ...tokenize(source)])) {
    const branch = branches.at(-1);
    const active = branch?.active ?? true;
    if (tokens[0]?.text !== '#') {
      if (active) for (const token of tokens) waiting.push(token);
      continue;
    }
    done.push(expander.expand(waiting));
    waiting = [];
    const [{ line }, { text: directive = '' } = {}, ...rest] = tokens;
    const name = rest[0]?.text ?? '';
    if (directive === 'if' || directive === 'ifdef' || directive === 'ifndef') {
      const holds =
        active && (directive === 'if' ? expander.holds(rest, line) : macros.has(name) === (directive === 'ifdef'));
      branches.push({ line, taken: holds || !active, active: holds });
    } else if (directive === 'elif' || directive === 'else' || directive === 'endif') {
      if (!branch) throw new CodeError(`This #${directive} has no #if.`, line);
      branch.active = !branch.taken && (directive !== 'elif' || expander.holds(rest, line));
      branch.taken ||= branch.active;
      if (directive === 'endif') branches.pop();
    } else if (!active || IGNORED.includes(directive)) continue;
    else if (directive === 'define') macros.set(name, macroOf(rest, line));
    else if (directive === 'undef') macros.delete(name);
    else if (directive === 'error') throw new CodeError(`#error ${name.slice(0, 80)}`, line);
    else throw new CodeError(`There is no directive #${directive.slice(0, 40)}.`, line);
  }
  if (branches.length > 0) throw new CodeError('This #if has no #endif.', branches.at(-1)?.line);
  const tokens = [...done, expander.expand(waiting)].flat();
  checkSigns(tokens);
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
  #allowance: number;

  constructor(allowance: number) {
    this.#allowance = allowance;
  }

  holds(condition: readonly Token[], line: number): boolean {
    if (condition.length === 0) throw new CodeError('#if needs a condition.', line);
    const plain: Token[] = [];
    for (let at = 0; at < condition.length; at++) {
      const token = condition[at] as Token;
      const bracketed = Number(condition[at + 1]?.text === '(');
      const asked = token.text === 'defined' && (condition[at + 1 + bracketed]?.text ?? '');
      plain.push(asked === false ? token : { text: this.macros.has(asked) ? '1' : '0', line });
      if (asked !== false) at += 1 + 2 * bracketed;
    }
    return calculate(this.expand(plain), () => 0, true) !== 0;
  }

  /** What a macro gives stands on the line where it is used. */
  expand(tokens: readonly Expanded[], depth = 0): Expanded[] {
    const ahead: Expanded[] = tokens.toReversed();
    const done: Expanded[] = [];
    for (let token = ahead.pop(); token; token = ahead.pop()) {
      const { text, line, within: outer = [] } = token;
      const macro = this.macros.get(text);
      if (!macro || outer.includes(text) || (macro.parameters && ahead.at(-1)?.text !== '(')) {
        done.push(text === '__LINE__' ? { text: String(line), line } : token);
        continue;
      }
      if (depth + outer.length > CODE_LIMITS.nesting)
        throw new CodeError(`Macros are nested more than ${CODE_LIMITS.nesting} deep.`, line);
      const given = macro.parameters ? argumentsOf(token, macro.parameters.length, ahead) : [];
      this.#spend(given.flat().length, line);
      const values = given.map((argument) => this.expand(argument, depth + 1));
      const within = [...outer, text];
      const result: Expanded[] = [];
      for (const [at, part] of macro.body.entries()) {
        const index = macro.parameters?.indexOf(part.text) ?? -1;
        const [pasted, pastes] = [-1, 1].map((side) => macro.body[at + side]?.text === '##');
        const parts: Expanded[] = part.text === '##' ? [] : ((pasted || pastes ? given : values)[index] ?? [part]);
        this.#spend(1 + parts.length, line);
        for (const [nth, next] of parts.entries()) {
          const before = pasted && nth === 0 ? (result.pop()?.text ?? '') : '';
          this.#spend(before.length, line);
          const [whole, extra] = before ? tokenize(before + next.text) : [next];
          if (!whole || extra) throw new CodeError('## must make one word or sign.', line);
          result.push({ text: whole.text, line, within: next.within?.includes(next.text) ? next.within : within });
        }
      }
      for (const next of result.toReversed()) ahead.push(next);
    }
    return done;
  }

  #spend(tokens: number, line: number): void {
    if ((this.#allowance -= tokens) < 0) throw new CodeError('Its macros expand to too much code.', line);
  }
}

/** Takes them off the end of `ahead`. */
function argumentsOf({ text, line }: Token, count: number, ahead: Expanded[]): Expanded[][] {
  const taken: Expanded[] = [];
  for (let depth = 0; taken.length === 0 || depth > 0;) {
    const token = ahead.pop();
    if (!token) throw new CodeError('This ( is never closed.', line);
    depth += stepOf(token);
    taken.push(token);
  }
  const given = count === 0 && taken.length === 2 ? [] : split(taken.slice(1, -1), ',');
  if (given.length !== count) throw new CodeError(`${text} takes ${count}, and is given ${given.length}.`, line);
  return given;
}
