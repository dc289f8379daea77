// An artist's function of position as a node's body, which fuses as any other does.
import noise from '../../../shaders/noise.glsl?raw';
import ownCode from '../../../shaders/own-code.glsl?raw';
import ownNoise from '../../../shaders/own-noise.glsl?raw';
import type { Sample } from '../../core/node/define';
import type { Body, Definition } from '../../core/node/definition';
import { link } from '../../core/node/prefixed-names';
import { confine } from './confine';
import { converted } from './convert';
import type { Declared } from './declared';
import { weigh } from './inlined-size';
import { isRoutine, type Item, type Routine } from './outline';
import { CodeError, closing, isName, type Token } from './tokens';

/** What the code may use without declaring it, and its name in our GLSL. */
export const PROVIDED: ReadonlyMap<string, string> = new Map([
  ...['PI', 'TAU', 'STAGE', 'PIXEL', 'luma', 'level', 'premultiply', 'unpremultiply', 'colourOf'].map(
    (name) => [name, name] as const,
  ),
  ['noise', 'plainNoise'],
]);

/** In the compiler's measure of cost. A heavier node is still compiled, in a pass to itself where that can be. */
const TOKENS_A_COST = 60;
const NOISE_COST = 4;
const MOST_COST = 64;
/** The compiler refuses a field that is sampled this often, so there is no use in counting further. */
const MOST_CALLS = 500;

/** `inputs` is by port. `clock` gives `t`. */
export function fused(
  written: readonly Item[],
  inputs: ReadonlyMap<string, Declared>,
  clock: string,
): Pick<Definition, 'bodies' | 'uses' | 'cost'> {
  const fields = [...inputs.values()].flatMap(({ name, type }) => (type === 'field' ? name : []));
  const types = new Map([...inputs.values()].map(({ name, type }) => [name, type]));
  const items = converted(written, (name) => types.get(name)).map((item) =>
    isRoutine(item) && item.name === 'main' ? sharing(item, written, fields) : item,
  );
  const { text, declared, used, start } = confine(items, { callable: fields });
  const taken = new Set([...declared, ...[...inputs.values()].map(({ name }) => name)]);
  if (used.has('discard')) {
    const line = text.slice(0, text.indexOf('@discard')).split('\n').length;
    throw new CodeError('A field cannot discard. Return vec4(0.0), which is transparent.', line);
  }
  const noisy = used.has('noise') && !taken.has('noise');
  const { tokens, calls } = weigh(items, 'main', noisy ? [...fields, 'noise'] : fields);

  const out: Body = (given, own) => {
    const globals: string[] = [];
    const statements: string[] = [];
    const hold = (type: string, name: string, value: unknown): void => {
      globals.push(`${type} @${name};`);
      statements.push(`@${name} = ${type}(${value});`);
    };
    if (used.has('t') && !taken.has('t')) hold('float', 't', given[clock]);
    for (const [port, { name, type }] of inputs) {
      if (type !== 'field') {
        if (used.has(name)) hold(type, name, given[port]);
        continue;
      }
      const sample = given[port] as Sample;
      if (text.includes(`@0here_${name} `)) hold('vec4', `0here_${name}`, sample('p'));
      if (!used.has(name)) continue;
      // Each call counts towards the size of the program.
      for (let more = Math.min(MOST_CALLS, calls.get(name) ?? 0); more > 1; more--) sample('at');
      globals.push(`vec4 @${name}(vec3 at) { return ${sample('at')}; }`);
      globals.push(`vec4 @${name}(vec2 at) { return @${name}(vec3(at, 0.0)); }`);
    }
    const linked = (glsl: string): string =>
      link(glsl, own.prefix, (name) => (taken.has(name) ? undefined : PROVIDED.get(name)));
    own.declare({ glsl: linked(globals.join('\n')) });
    own.declare({ glsl: linked(text), input: 'code' });
    return linked([...statements, start, 'return colourOf(@main(p));'].join('\n'));
  };
  const cost = Math.ceil(tokens / TOKENS_A_COST) + (noisy ? NOISE_COST * (calls.get('noise') ?? 0) : 0);
  return { bodies: { out }, uses: noisy ? [ownCode, noise, ownNoise] : [ownCode], cost: Math.min(MOST_COST, cost) };
}

/** A field that `main` reads at its own, unchanged position is shared with other readers, and may be cut. */
function sharing(main: Routine, items: readonly Item[], fields: readonly string[]): Routine {
  const position = main.parameters.at(-1)?.text;
  const handsBack = items.some(
    (item) => isRoutine(item) && item.tokens.some(({ text }) => /^(out|inout|modf)$/.test(text)),
  );
  if (handsBack || main.body.some(({ text }, at) => text === position && isWritten(main.body, at))) return main;
  const replaced = (tokens: readonly Token[]): Token[] => {
    const isRead = (at: number): boolean =>
      fields.includes(tokens[at]?.text ?? '') &&
      ['(', position, ')'].every((text, next) => tokens[at + 1 + next]?.text === text);
    return tokens.flatMap((token, at) =>
      isRead(at)
        ? { ...token, text: `@0here_${token.text}` }
        : [1, 2, 3].some((back) => isRead(at - back))
          ? []
          : token,
    );
  };
  return { ...main, tokens: replaced(main.tokens), body: replaced(main.body) };
}

/** Whether the name at this index is assigned to, stepped, or declared again. */
function isWritten(tokens: readonly Token[], at: number): boolean {
  let first = at;
  let last = at;
  for (;;) {
    const next = tokens[last + 1]?.text;
    if (next === '.') last += 2;
    else if (next === '[') last = closing(tokens, last + 1);
    else if (next === ')' && tokens[first - 1]?.text === '(' && !isName(tokens[first - 2])) {
      first = first - 1;
      last = last + 1;
    } else break;
  }
  const before = tokens[first - 1];
  const after = tokens[last + 1]?.text ?? '';
  const declares = (isName(before) && before?.text !== 'return') || (before?.text === ',' && after === ';');
  return declares || /^(\+\+|--)$/.test(before?.text ?? '') || /^(\+\+|--|[-+*/]?=)$/.test(after);
}
