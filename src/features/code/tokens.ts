// Splits GLSL into tokens that carry their line numbers, and matches their brackets.
import { quote } from '../../core/node/params';
import { CODE_LIMITS } from './limits';

export interface Token {
  text: string;
  line: number;
  /** No whitespace comes before the token. */
  joined?: boolean;
}

/** A fault in the artist's own text. */
export class CodeError extends Error {
  /** The name of the text input that holds the fault. */
  input = 'code';
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

const TOKEN =
  /(\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|\\\n|[^\S\n]+)|0x\w+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?\w*|\w+|(?:<<|>>|[-+*/%<>=!&|^])=|([-+<>&|^#])\2|[^]/giu;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

export function normaliseNewlines(source: string): string {
  return source.replace(/\r\n?/g, '\n');
}

/** Comments are left out. The end of a line is a token, since it ends a directive. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let joined = false;
  for (const [text, blank] of normaliseNewlines(source).matchAll(TOKEN)) {
    if (blank === undefined) tokens.push({ text, line, joined });
    joined = blank === undefined;
    if (text.includes('\n')) line += text.split('\n').length - 1;
  }
  return tokens;
}

export function isName(token: Token | undefined): boolean {
  return /^[a-z_]/i.test(token?.text ?? '');
}

export function textOf(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

/** How a token changes the depth of brackets. */
export function depthChange({ text }: Token): number {
  return Number(/^[([{]$/.test(text)) - Number(/^[)\]}]$/.test(text));
}

/** The index of the bracket that closes the one at `opening`. */
export function closingIndex(tokens: readonly Token[], opening: number): number {
  let at = opening;
  let depth = 0;
  while (at < tokens.length && (depth += depthChange(tokens[at] as Token)) > 0) at++;
  return at;
}

/** Splits at each `separator` that lies outside all brackets. */
export function split(tokens: readonly Token[], separator: string): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    if (depth === 0 && token.text === separator) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** Throws on a directive, a stray character or an unbalanced bracket, any of which could break the surrounding GLSL. */
export function checkPunctuation(tokens: readonly Token[]): void {
  const open: Token[] = [];
  for (const token of tokens) {
    const { text, line } = token;
    if (!/^[-\w+*/%<>=!&|^~?:;,.()[\]{}]+$/.test(text)) throw new CodeError(`${quote(text)} has no place here.`, line);
    if (depthChange(token) > 0 && open.push(token) > CODE_LIMITS.nesting)
      throw new CodeError(`Brackets are nested more than ${CODE_LIMITS.nesting} deep.`, line);
    if (depthChange(token) >= 0) continue;
    const last = open.pop();
    if (CLOSERS[last?.text ?? ''] === text) continue;
    throw last && last.text !== '{' ? unclosed(last) : new CodeError(`This ${text} closes nothing.`, line);
  }
  if (open.length > 0) throw unclosed(open.pop() as Token);
}

function unclosed({ text, line }: Token): CodeError {
  return new CodeError(`This ${text} is never closed.`, line);
}
