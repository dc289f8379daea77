// GLSL leaves the power of a negative number undefined, yet desktop drivers multiply out a small whole one, and
// shaders count on that.
import { closing, isName, split, type Token } from './tokens';
import { BUILT_IN, TYPE } from './words';

const WHOLE = /^([2-9])(\.0*)?$/;

export function withWholePowers(tokens: readonly Token[]): readonly Token[] {
  const declares = (at: number): boolean => TYPE.test(tokens[at - 1]?.text ?? '') && tokens[at + 1]?.text === '(';
  if (tokens.some(({ text }, at) => /^(pow|abs|sign)$/.test(text) && declares(at))) return tokens;
  const parts = tokens.map((token) => [token]);
  for (const [at, { text, line }] of tokens.entries()) {
    if (text !== 'pow' || tokens[at + 1]?.text !== '(') continue;
    const end = closing(tokens, at + 1);
    const [base = [], [exponent, more] = []] = split(tokens.slice(at + 2, end), ',');
    const power = more ? NaN : Number(WHOLE.exec(exponent?.text ?? '')?.[1]);
    const signs = (...all: string[]): Token[] => all.map((sign) => ({ text: sign, line }));
    // An odd power needs its base twice, so that must have no effects.
    if (!power || (power % 2 === 1 && !base.every(isHarmless))) continue;
    parts[at + 1]?.push(...signs('abs', '('));
    parts[at + 2 + base.length]?.unshift(...signs(')'));
    if (power % 2 === 0) continue;
    parts[at] = [...signs('(', 'sign', '('), ...base.map((token) => ({ ...token, line })), ...signs(')', '*', 'pow')];
    parts[end]?.push(...signs(')'));
  }
  return parts.flat();
}

function isHarmless(token: Token, at: number, all: readonly Token[]): boolean {
  const { text } = token;
  const calls = isName(token) && all[at + 1]?.text === '(';
  return calls ? text !== 'pow' && (BUILT_IN.test(text) || TYPE.test(text)) : !/^(\+\+|--|[-+*/]?=)$/.test(text);
}
