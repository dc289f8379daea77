// Makes small whole powers of negative numbers work, as desktop drivers do, though GLSL leaves them undefined.
import { closingIndex, isName, split, type Token } from './tokens';
import { BUILT_IN, TYPE } from './words';

const SMALL_INTEGER = /^([2-9])(\.0*)?$/;

export function withWholePowers(tokens: readonly Token[]): readonly Token[] {
  const declares = (at: number): boolean => TYPE.test(tokens[at - 1]?.text ?? '') && tokens[at + 1]?.text === '(';
  if (tokens.some(({ text }, at) => /^(pow|abs|sign)$/.test(text) && declares(at))) return tokens;
  const parts = tokens.map((token) => [token]);
  for (const [at, { text, line }] of tokens.entries()) {
    if (text !== 'pow' || tokens[at + 1]?.text !== '(') continue;
    const end = closingIndex(tokens, at + 1);
    const [base = [], [exponent, extra] = []] = split(tokens.slice(at + 2, end), ',');
    const power = extra ? NaN : Number(SMALL_INTEGER.exec(exponent?.text ?? '')?.[1]);
    const generated = (...words: string[]): Token[] => words.map((word) => ({ text: word, line }));
    // An odd power evaluates its base twice, so the base must have no side effects.
    if (!power || (power % 2 === 1 && !base.every(isPure))) continue;
    parts[at + 1]?.push(...generated('abs', '('));
    parts[at + 2 + base.length]?.unshift(...generated(')'));
    if (power % 2 === 0) continue;
    parts[at] = [
      ...generated('(', 'sign', '('),
      ...base.map((token) => ({ ...token, line })),
      ...generated(')', '*', 'pow'),
    ];
    parts[end]?.push(...generated(')'));
  }
  return parts.flat();
}

function isPure(token: Token, at: number, all: readonly Token[]): boolean {
  const { text } = token;
  const calls = isName(token) && all[at + 1]?.text === '(';
  return calls ? text !== 'pow' && (BUILT_IN.test(text) || TYPE.test(text)) : !/^(\+\+|--|[-+*/]?=)$/.test(text);
}
