// The inputs of code that cannot be read as a whole, so that a typo hides no knob, not even that of its own line.
import { declaredOf } from './declared';
import { CODE_LIMITS } from './limits';
import { isVariable, outline, type Variable } from './outline';
import { tokenize } from './tokens';

const TYPES = ['float', 'int', 'bool', 'vec2', 'vec3', 'vec4', 'field'];
const ANY_TYPE = new RegExp(`(${TYPES.join('|')})`);

export function salvagedInputs(lines: readonly string[]): Variable[] {
  const found = lines.flatMap((text, index) => {
    for (const reading of readingsOf(text)) {
      try {
        const items = outline(tokenize(reading).map((token) => ({ ...token, line: index + 1 })));
        const variables = items.filter(isVariable).filter(({ qualifiers }) => qualifiers.includes('uniform'));
        if (variables.length > 0) return variables.filter((variable) => declaredOf(variable));
      } catch {
        // The next reading assumes less.
      }
    }
    return [];
  });
  return [...new Map(found.map((variable) => [variable.name.text, variable])).values()].slice(0, CODE_LIMITS.inputs);
}

/** What a line may have been meant to say, the most likely first. */
function readingsOf(line: string): string[] {
  const code = line.replace(/\/\/.*/, '');
  const [head = ''] = /^\s*(?:[A-Za-z_]\w*\b\s*(?!\())+/.exec(code.slice(0, 1000)) ?? [];
  const wordsOf = (text: string): string[] =>
    text.match(/\w+/g)?.filter((word) => !/^(low|medium|high)p$/.test(word)) ?? [];
  // A space may be missing on either side of the type.
  const [first = '', written = '', name] = wordsOf(wordsOf(head).length > 2 ? head : head.replace(ANY_TYPE, ' $1 '));
  if (!name || mistakes(first, 'uniform') > 2) return [];
  const value = code.slice(head.length).replace(/^=+|;.*/g, '');
  // A constructor says the type again.
  const type = TYPES.includes(written) ? written : (/vec[234]/.exec(value)?.[0] ?? nearestType(written));
  const numbers = value.replace(/vec[234]/, '').match(/-?(?:\d+\.?\d*|\.\d+)/g) ?? ['0'];
  const start = `uniform ${type} ${name}`;
  return [code, `${start} = ${value};`, `${start} = ${type}(${numbers.join(', ')});`];
}

function nearestType(word: string): string {
  return TYPES.toSorted((a, b) => mistakes(word, a) - mistakes(word, b))[0] as string;
}

/** How many letters either word has that the other lacks, in whatever order. */
function mistakes(word: string, meant: string): number {
  const left = meant.split('');
  const extra = word.split('').filter((letter) => !left.includes(letter) || !left.splice(left.indexOf(letter), 1));
  return extra.length + left.length;
}
