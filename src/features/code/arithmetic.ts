// Arithmetic that is worked out on the CPU: the condition of an #if, a default, the size of an ISF pass.
import { quote } from '../../core/node/params';
import { CODE_LIMITS } from './limits';
import { CodeError, isName, type Token } from './tokens';

type Operator = readonly [precedence: number, apply: (a: number, b: number) => number | boolean];

const OPERATORS: Readonly<Record<string, Operator>> = {
  '||': [1, (a, b) => Boolean(a || b)],
  '^^': [1.5, (a, b) => !a !== !b],
  '&&': [2, (a, b) => Boolean(a && b)],
  '|': [3, (a, b) => a | b],
  '^': [4, (a, b) => a ^ b],
  '&': [5, (a, b) => a & b],
  '==': [6, (a, b) => a === b],
  '!=': [6, (a, b) => a !== b],
  '<': [7, (a, b) => a < b],
  '>': [7, (a, b) => a > b],
  '<=': [7, (a, b) => a <= b],
  '>=': [7, (a, b) => a >= b],
  '<<': [8, (a, b) => a << b],
  '>>': [8, (a, b) => a >> b],
  '+': [9, (a, b) => a + b],
  '-': [9, (a, b) => a - b],
  '*': [10, (a, b) => a * b],
  '/': [10, (a, b) => a / b],
  '%': [10, (a, b) => a % b],
};
export const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  Object.entries(OPERATORS).map(([sign, [precedence]]) => [sign, precedence]),
);
const UNARY = 11;
const FUNCTIONS = ['floor', 'ceil', 'round', 'abs', 'sqrt', 'pow', 'log2', 'min', 'max'] as const;

/** With `whole`, a division drops its remainder, as the preprocessor's does. */
export function calculate(
  tokens: readonly Token[],
  valueOf: (name: string) => number | undefined,
  whole = false,
): number {
  let at = 0;
  const fault = (token = tokens[at]): CodeError =>
    new CodeError(token ? `${quote(token.text)} cannot be worked out.` : 'A value is missing.', tokens[0]?.line);
  const takes = (sign: string): boolean => tokens[at]?.text === sign && ++at > 0;
  const list = (depth: number): number[] => {
    const values = [sum(0, depth)];
    while (takes(',')) values.push(sum(0, depth));
    if (!takes(')')) throw fault();
    return values;
  };
  const operand = (depth: number): number => {
    if (depth > CODE_LIMITS.nesting || !tokens[at]) throw fault();
    if (takes('(')) return list(depth).at(-1) as number;
    if (takes('-')) return -sum(UNARY, depth);
    if (takes('+')) return sum(UNARY, depth);
    if (takes('!')) return Number(!sum(UNARY, depth));
    const token = tokens[at++] as Token;
    const called = FUNCTIONS.find((name) => name === token.text);
    if (called && takes('(')) return Math[called](...(list(depth) as [number, number]));
    const value = isName(token) ? valueOf(token.text) : Number(token.text.replace(/^(?!0x)(.*)[fu]$/i, '$1'));
    if (value === undefined || (!isName(token) && Number.isNaN(value))) throw fault(token);
    return value;
  };
  const sum = (above: number, depth: number): number => {
    let value = operand(depth + 1);
    for (;;) {
      const [precedence = 0, apply] = (!isName(tokens[at]) && OPERATORS[tokens[at]?.text ?? '']) || [];
      if (!apply || precedence <= above) return value;
      at++;
      value = Number(apply(value, sum(precedence, depth + 1)));
      if (whole) value = Math.trunc(value);
    }
  };
  const value = sum(0, 0);
  if (at < tokens.length) throw fault();
  return value;
}
