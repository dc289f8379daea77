// One line of arithmetic on plain numbers. Each letter but t becomes a knob.
import jsep from 'jsep';
import { counted } from '../../core/node/names';
import { quote } from '../../core/node/params';
import { number, output, time, type Ports } from '../../core/node/ports';
import { clamp, eased, wrap, type Values } from '../../core/node/values';
import { messageOf } from '../../core/patch/refusal';
import { catchFault, type CodeDefinition } from './define';
import { CodeError } from './tokens';

type Term = (inputs: Values) => number;
type Operation = (...operands: number[]) => number;

/** Each character can nest a call, and the stack is only so deep. */
const LONGEST_FORMULA = 500;
const MOST_BRACKETS = 64;
/** Stands for a pair of brackets, which the parser would drop. Without them, -a^2 could not be told from (-a)^2. */
const GROUP = '$';

jsep.addBinaryOp('^', 11, true);

const CONSTANTS = new Map(Object.entries({ pi: Math.PI, tau: 2 * Math.PI }));

const UNARY = new Map<string, Operation>(
  Object.entries({ '-': (a: number) => -a, '+': (a: number) => a, '!': (a: number) => Number(!a) }),
);

const BINARY = new Map(
  Object.entries<(a: number, b: number) => number | boolean>({
    '+': (a, b) => a + b,
    '-': (a, b) => a - b,
    '*': (a, b) => a * b,
    '/': (a, b) => (b === 0 ? 0 : a / b),
    '%': (a, b) => (b === 0 ? 0 : wrap(a, b)),
    '^': Math.pow,
    '**': Math.pow,
    '<': (a, b) => a < b,
    '<=': (a, b) => a <= b,
    '>': (a, b) => a > b,
    '>=': (a, b) => a >= b,
    '==': (a, b) => a === b,
    '!=': (a, b) => a !== b,
    '&&': (a, b) => a !== 0 && b !== 0,
    '||': (a, b) => a !== 0 || b !== 0,
  }),
);

const FROM_MATH =
  'abs acos asin atan atan2 ceil cos exp floor hypot log log2 log10 max min pow round sign sin sqrt tan tanh';
/** Each takes as many numbers as it declares. */
const FUNCTIONS = new Map(
  Object.entries<Operation>({
    ...Object.fromEntries(FROM_MATH.split(' ').map((name) => [name, Math[name as keyof Math] as Operation])),
    [GROUP]: (a) => a,
    clamp: (a, low, high) => clamp(a, low, high),
    degrees: (a) => (180 * a) / Math.PI,
    fract: (a) => wrap(a, 1),
    mix: (a, b, share) => a + (b - a) * share,
    mod: (a, b) => (b === 0 ? 0 : wrap(a, b)),
    radians: (a) => (Math.PI * a) / 180,
    smoothstep: (from, to, a) => eased((a - from) / (to - from)),
    step: (edge, a) => Number(a >= edge),
  }),
);
const TAKE_ANY_COUNT = new Set(['min', 'max', 'hypot']);

export function readFormula(code: string, sources: Ports): CodeDefinition {
  const letters = [...new Set(code.slice(0, LONGEST_FORMULA).match(/(?<![\w.])[a-z]\b/gi))]
    .filter((letter) => letter !== 't')
    .toSorted();
  const knobs = letters.map((name) => [
    name,
    {
      ...number(`The ${name} of the formula.`, { default: 1, slider: [-4, 4], socket: true, rate: 'uniform' }),
      title: name,
    },
  ]);
  const ports = (): Ports => ({
    ...sources,
    ...Object.fromEntries(knobs),
    time: { ...time(), doc: 'The t of the formula: the clock, unless a value is wired here.' },
  });
  return {
    outputs: { out: output('number', 'The result. Where there is none, as for the root of -1, it is 0.') },
    bodies: {},
    ...catchFault(ports, () => {
      const term = termOf(parse(code));
      return {
        evaluate(inputs) {
          const out = term(inputs);
          return { out: Number.isFinite(out) ? out : 0 };
        },
      };
    }),
  };
}

function refuse(message: string): never {
  throw new CodeError(message, 1);
}

function parse(code: string): jsep.Expression {
  if (code.trim() === '') refuse('Write a formula, such as a * sin(t) + b.');
  if (code.length > LONGEST_FORMULA) refuse(`A formula has at most ${LONGEST_FORMULA} characters.`);
  let depth = 0;
  for (const letter of code)
    if ((depth += Number(letter === '(') - Number(letter === ')')) > MOST_BRACKETS)
      refuse(`Brackets nest at most ${MOST_BRACKETS} deep.`);
  if (depth !== 0) refuse(`A bracket is not ${depth > 0 ? 'closed' : 'opened'}.`);
  if (/(?<![\w.])[\d.]+(?!e[-+]?\d)\s*[a-z(]|\)\s*[\w(]/i.test(code))
    refuse('Write * between the things that are multiplied.');
  try {
    return jsep(
      code
        .replaceAll('−', '-')
        .replaceAll(/[×·]/g, '*')
        .replaceAll(/(?<!\w\s*)\(/g, `${GROUP}(`),
    );
  } catch (error) {
    return refuse(`${messageOf(error).replace(/ at character \d+$/, '')}.`);
  }
}

function termOf(expression: jsep.Expression): Term {
  const node = expression as jsep.CoreExpression;
  switch (node.type) {
    case 'Literal': {
      const value = typeof node.value === 'string' ? refuse('A formula has numbers, and no text.') : Number(node.value);
      return () => value;
    }
    case 'Identifier': {
      const { name } = node;
      const constant = CONSTANTS.get(name.toLowerCase());
      if (constant) return () => constant;
      if (!/^[a-z]$/i.test(name)) refuse(`${quote(name)} means nothing here. A knob has a single letter.`);
      return (inputs) => inputs[name === 't' ? 'time' : name] as number;
    }
    case 'UnaryExpression':
      return applied(UNARY.get(node.operator) ?? refuse(`A formula has no ${node.operator}.`), [node.argument]);
    case 'BinaryExpression': {
      const left = node.left as jsep.CoreExpression;
      const operation = BINARY.get(node.operator) ?? refuse(`A formula has no ${node.operator}.`);
      // A power binds more tightly than the sign before it.
      if (operation === Math.pow && left.type === 'UnaryExpression')
        return termOf({ ...left, argument: { ...node, left: left.argument } });
      return applied((a, b) => Number(operation(a, b)), [left, node.right]);
    }
    case 'ConditionalExpression':
      return applied((test, yes, no) => (test ? yes : no), [node.test, node.consequent, node.alternate]);
    case 'CallExpression': {
      const name = String(node.callee.name ?? '');
      const known = name.toLowerCase();
      const operation =
        FUNCTIONS.get(known) ??
        refuse(`There is no function ${quote(name)}.${name.length === 1 ? ' Write * to multiply.' : ''}`);
      const { length } = node.arguments;
      if (TAKE_ANY_COUNT.has(known) ? length === 0 : length !== operation.length)
        refuse(
          name === GROUP
            ? 'Brackets hold one value. A decimal point is written as a full stop.'
            : `${name} takes ${counted(operation.length, 'number')}, not ${length}.`,
        );
      return applied(operation, node.arguments);
    }
    default:
      return refuse(
        'A formula is one sum of numbers, letters and functions. A decimal point is written as a full stop.',
      );
  }
}

function applied(operation: Operation, operands: readonly jsep.Expression[]): Term {
  const terms = operands.map(termOf);
  return (inputs) => operation(...terms.map((term) => term(inputs)));
}
