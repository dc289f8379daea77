// Turns an artist's function of position into a node's body, which fuses like any other.
import noise from '../../../shaders/noise.glsl?raw';
import ownCode from '../../../shaders/own-code.glsl?raw';
import ownNoise from '../../../shaders/own-noise.glsl?raw';
import type { Sample } from '../../core/node/define';
import type { Body, Definition } from '../../core/node/definition';
import { addPrefixes } from '../../core/node/prefixed-names';
import { confine } from './confine';
import { withExplicitCasts } from './convert';
import type { DeclaredInput } from './declared';
import { measureInlinedSize } from './inlined-size';
import { isFunction, type Item, type GlslFunction } from './outline';
import { CodeError, closingIndex, isName, type Token } from './tokens';

/** The names that the code may use without declaring them, each mapped to its name in Fieldwork's GLSL. */
export const PROVIDED: ReadonlyMap<string, string> = new Map([
  ...['PI', 'TAU', 'STAGE', 'PIXEL', 'luma', 'level', 'premultiply', 'unpremultiply', 'colourOf'].map(
    (name) => [name, name] as const,
  ),
  ['noise', 'plainNoise'],
]);

/** In the compiler's units of cost. A node above MAX_COST still compiles, in a pass of its own if possible. */
const TOKENS_PER_COST = 60;
const NOISE_COST = 4;
const MAX_COST = 64;
/** The compiler refuses a field that is sampled this often, so there is no use in counting further. */
const MAX_CALLS = 500;

/** `inputs` is keyed by port name. `clock` names the port that supplies `t`. */
export function fusedBody(
  sourceItems: readonly Item[],
  inputs: ReadonlyMap<string, DeclaredInput>,
  clock: string,
): Pick<Definition, 'bodies' | 'uses' | 'cost'> {
  const fields = [...inputs.values()].flatMap(({ name, type }) => (type === 'field' ? name : []));
  const types = new Map([...inputs.values()].map(({ name, type }) => [name, type]));
  const items = withExplicitCasts(sourceItems, (name) => types.get(name)).map((item) =>
    isFunction(item) && item.name === 'main' ? withSharedSamples(item, sourceItems, fields) : item,
  );
  const { text, declared, used, initialisation } = confine(items, { callable: fields });
  const taken = new Set([...declared, ...[...inputs.values()].map(({ name }) => name)]);
  if (used.has('discard')) {
    const line = text.slice(0, text.indexOf('@discard')).split('\n').length;
    throw new CodeError('A field cannot discard. Return vec4(0.0), which is transparent.', line);
  }
  const usesNoise = used.has('noise') && !taken.has('noise');
  const { tokens, calls } = measureInlinedSize(items, 'main', usesNoise ? [...fields, 'noise'] : fields);

  const out: Body = (args, resources) => {
    const globals: string[] = [];
    const statements: string[] = [];
    const defineGlobal = (type: string, name: string, value: unknown): void => {
      globals.push(`${type} @${name};`);
      statements.push(`@${name} = ${type}(${value});`);
    };
    if (used.has('t') && !taken.has('t')) defineGlobal('float', 't', args[clock]);
    for (const [port, { name, type }] of inputs) {
      if (type !== 'field') {
        if (used.has(name)) defineGlobal(type, name, args[port]);
        continue;
      }
      const sample = args[port] as Sample;
      if (text.includes(`@0here_${name} `)) defineGlobal('vec4', `0here_${name}`, sample('p'));
      if (!used.has(name)) continue;
      // Each call counts towards the size of the program.
      for (let remaining = Math.min(MAX_CALLS, calls.get(name) ?? 0); remaining > 1; remaining--) sample('at');
      globals.push(`vec4 @${name}(vec3 at) { return ${sample('at')}; }`);
      globals.push(`vec4 @${name}(vec2 at) { return @${name}(vec3(at, 0.0)); }`);
    }
    const linked = (glsl: string): string =>
      addPrefixes(glsl, resources.prefix, (name) => (taken.has(name) ? undefined : PROVIDED.get(name)));
    resources.declare({ glsl: linked(globals.join('\n')) });
    resources.declare({ glsl: linked(text), input: 'code' });
    return linked([...statements, initialisation, 'return colourOf(@main(p));'].join('\n'));
  };
  const cost = Math.ceil(tokens / TOKENS_PER_COST) + (usesNoise ? NOISE_COST * (calls.get('noise') ?? 0) : 0);
  return { bodies: { out }, uses: usesNoise ? [ownCode, noise, ownNoise] : [ownCode], cost: Math.min(MAX_COST, cost) };
}

/**
 * Replaces each `field(p)` in `main` with a value that is sampled once, provided that `p` is never changed. The
 * compiler can share such a sample with other readers, and can cut the pass there.
 */
function withSharedSamples(main: GlslFunction, items: readonly Item[], fields: readonly string[]): GlslFunction {
  const position = main.parameters.at(-1)?.text;
  const hasOutParameters = items.some(
    (item) => isFunction(item) && item.tokens.some(({ text }) => /^(out|inout|modf)$/.test(text)),
  );
  if (hasOutParameters || main.body.some(({ text }, at) => text === position && isWritten(main.body, at))) return main;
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

/** Whether the name at this index is assigned to, incremented, decremented or declared again. */
function isWritten(tokens: readonly Token[], at: number): boolean {
  let first = at;
  let last = at;
  for (;;) {
    const next = tokens[last + 1]?.text;
    if (next === '.') last += 2;
    else if (next === '[') last = closingIndex(tokens, last + 1);
    else if (next === ')' && tokens[first - 1]?.text === '(' && !isName(tokens[first - 2])) {
      first--;
      last++;
    } else break;
  }
  const before = tokens[first - 1];
  const after = tokens[last + 1]?.text ?? '';
  const declares = (isName(before) && before?.text !== 'return') || (before?.text === ',' && after === ';');
  return declares || /^(\+\+|--)$/.test(before?.text ?? '') || /^(\+\+|--|[-+*/]?=)$/.test(after);
}
