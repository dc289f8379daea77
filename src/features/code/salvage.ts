// Recovers the inputs of code that does not parse, so that a typo hides no knob, not even the one on its own line.
import { declaredInputOf } from './declared';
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
        if (variables.length > 0) return variables.filter((variable) => declaredInputOf(variable));
      } catch {
        // Try the next reading, which relies less on what was typed.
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
  if (!name || letterDistance(first, 'uniform') > 2) return [];
  const value = code.slice(head.length).replace(/^=+|;.*/g, '');
  // If the type is misspelt, a constructor in the value may still name it.
  const type = TYPES.includes(written) ? written : (/vec[234]/.exec(value)?.[0] ?? nearestType(written));
  const numbers = value.replace(/vec[234]/, '').match(/-?(?:\d+\.?\d*|\.\d+)/g) ?? ['0'];
  const start = `uniform ${type} ${name}`;
  return [code, `${start} = ${value};`, `${start} = ${type}(${numbers.join(', ')});`];
}

function nearestType(word: string): string {
  return TYPES.toSorted((a, b) => letterDistance(word, a) - letterDistance(word, b))[0] as string;
}

/** How many letters either word has that the other lacks, in whatever order. */
function letterDistance(word: string, meant: string): number {
  const unmatched = meant.split('');
  const extra = word
    .split('')
    .filter((letter) => !unmatched.includes(letter) || !unmatched.splice(unmatched.indexOf(letter), 1));
  return extra.length + unmatched.length;
}
