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
  Object.entries(OPERATORS).map(([symbol, [precedence]]) => [symbol, precedence]),
);
const UNARY_PRECEDENCE = 11;
const FUNCTIONS = ['floor', 'ceil', 'round', 'abs', 'sqrt', 'pow', 'log2', 'min', 'max'] as const;

/** Evaluates an expression. With `integer`, a division drops its remainder, as the preprocessor's does. */
export function calculate(
  tokens: readonly Token[],
  valueOf: (name: string) => number | undefined,
  integer = false,
): number {
  let at = 0;
  const fault = (token = tokens[at]): CodeError =>
    new CodeError(token ? `${quote(token.text)} cannot be worked out.` : 'A value is missing.', tokens[0]?.line);
  const accept = (symbol: string): boolean => tokens[at]?.text === symbol && ++at > 0;
  const listToBracket = (depth: number): number[] => {
    const values = [expression(0, depth)];
    while (accept(',')) values.push(expression(0, depth));
    if (!accept(')')) throw fault();
    return values;
  };
  const operand = (depth: number): number => {
    if (depth > CODE_LIMITS.nesting || !tokens[at]) throw fault();
    if (accept('(')) return listToBracket(depth).at(-1) as number;
    if (accept('-')) return -expression(UNARY_PRECEDENCE, depth);
    if (accept('+')) return expression(UNARY_PRECEDENCE, depth);
    if (accept('!')) return Number(!expression(UNARY_PRECEDENCE, depth));
    const token = tokens[at++] as Token;
    const functionName = FUNCTIONS.find((name) => name === token.text);
    if (functionName && accept('(')) return Math[functionName](...(listToBracket(depth) as [number, number]));
    const value = isName(token) ? valueOf(token.text) : Number(token.text.replace(/^(?!0x)(.*)[fu]$/i, '$1'));
    if (value === undefined || (!isName(token) && Number.isNaN(value))) throw fault(token);
    return value;
  };
  const expression = (minPrecedence: number, depth: number): number => {
    let value = operand(depth + 1);
    for (;;) {
      const [precedence = 0, apply] = (!isName(tokens[at]) && OPERATORS[tokens[at]?.text ?? '']) || [];
      if (!apply || precedence <= minPrecedence) return value;
      at++;
      value = Number(apply(value, expression(precedence, depth + 1)));
      if (integer) value = Math.trunc(value);
    }
  };
  const value = expression(0, 0);
  if (at < tokens.length) throw fault();
  return value;
}
