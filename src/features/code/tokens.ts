// GLSL as words and signs that remember their lines.
import { quote } from '../../core/node/params';
import { CODE_LIMITS } from './limits';

export interface Token {
  text: string;
  line: number;
  /** No space stands before it. */
  joined?: boolean;
}

/** A fault in the artist's own text. */
export class CodeError extends Error {
  /** The text input that holds it. */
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

export function withPlainLines(source: string): string {
  return source.replace(/\r\n?/g, '\n');
}

/** Comments are left out. The end of a line is a token, since it ends a directive. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let joined = false;
  for (const [text, blank] of withPlainLines(source).matchAll(TOKEN)) {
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
export function stepOf({ text }: Token): number {
  return Number(/^[([{]$/.test(text)) - Number(/^[)\]}]$/.test(text));
}

/** The index of the bracket that closes the one at `opening`. */
export function closing(tokens: readonly Token[], opening: number): number {
  let at = opening;
  let depth = 0;
  while (at < tokens.length && (depth += stepOf(tokens[at] as Token)) > 0) at++;
  return at;
}

/** Splits at each `sign` that lies outside all brackets. */
export function split(tokens: readonly Token[], sign: string): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += stepOf(token);
    if (depth === 0 && token.text === sign) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** Code that passes holds no directive or stray sign, and cannot close a bracket of ours or leave one open. */
export function checkSigns(tokens: readonly Token[]): void {
  const open: Token[] = [];
  for (const token of tokens) {
    const { text, line } = token;
    if (!/^[-\w+*/%<>=!&|^~?:;,.()[\]{}]+$/.test(text)) throw new CodeError(`${quote(text)} has no place here.`, line);
    if (stepOf(token) > 0 && open.push(token) > CODE_LIMITS.nesting)
      throw new CodeError(`Brackets are nested more than ${CODE_LIMITS.nesting} deep.`, line);
    if (stepOf(token) >= 0) continue;
    const last = open.pop();
    if (CLOSERS[last?.text ?? ''] === text) continue;
    throw last && last.text !== '{' ? unclosed(last) : new CodeError(`This ${text} closes nothing.`, line);
  }
  if (open.length > 0) throw unclosed(open.pop() as Token);
}

function unclosed({ text, line }: Token): CodeError {
  return new CodeError(`This ${text} is never closed.`, line);
}
