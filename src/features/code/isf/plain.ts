// A fragment shader with no header, as glslsandbox, glslCanvas and twigl run them. Its uniforms say what it needs.
import { ESCAPE_SUFFIX } from '../../../core/node/prefixed-names';
import { componentsOf } from '../declared';
import { isVariable } from '../outline';
import { tokenize, textOf } from '../tokens';
import { headerOf } from './header';
import type { Dialect } from './parsed';
import { itemsOfStage, type ShaderGlobal } from './stage';

const SIZE = '@RENDERSIZE';
/** What a host puts in a uniform, by its name. A value is cut or padded to the type that the code declares. */
const HOST_VALUES: readonly (readonly [name: RegExp, value: string])[] = [
  [/^((u_?|i|f)?(global)?time|t)$/i, '@TIME'],
  [/^((u_?|i|v2)?(resolution|screensize)|r)$/i, `vec4(${SIZE}, 1.0, 1.0)`],
  [/^(u_?|i)mouse$/i, `vec4(@mouse * ${SIZE}, 0.0, 0.0)`],
  [/^m$/, '@mouse'],
  [/^((u_?|i)?frame|f)$/i, '@FRAMEINDEX'],
  [/^(u_delta|iTimeDelta)$/, '@TIMEDELTA'],
  [/^(u_date|iDate)$/, '@DATE'],
  [/^surfaceSize$/, `${SIZE} / ${SIZE}.y`],
];
const BACKBUFFER = /^((u_?)?(backbuffer|prevframe)|b|bb)$/i;
/** In its shorter modes, twigl declares these for the code. */
const TWIGL_UNIFORMS = { r: 'vec2', m: 'vec2', t: 'float', f: 'float', s: 'float' };
const INPUT_TYPES: Readonly<Record<string, string>> = {
  float: 'float',
  int: 'long',
  bool: 'bool',
  vec2: 'point2D',
  vec4: 'color',
  sampler2D: 'image',
  sampler2DArray: 'cube',
};
const MOST_BUFFERS = 8;

const wordsOf = (code: string): Set<string> => new Set(tokenize(code).map(({ text }) => text));

/** The code without its comments, and with a space between any two tokens. */
const bareOf = (code: string): string => textOf(tokenize(code).filter(({ text }) => text !== '\n'));

function isTwiglBody(code: string, words = wordsOf(code)): boolean {
  return words.has('FC') && (words.has('o') || words.has('gl_FragColor')) && !words.has('main') && code.includes(';');
}

export function isPlainShader(code: string): boolean {
  if (!/\bmain\b|\bFC\b/.test(code)) return false;
  const bare = bareOf(code);
  const hasOutput = /\bgl_Frag(Color|Data)\b|\bout (\w+p )?vec4 \w+ ;|\bFC\b/.test(bare);
  return hasOutput && (bare.includes('void main (') || isTwiglBody(code));
}

export function plainDialect(code: string): Dialect {
  const words = wordsOf(code);
  const isBody = isTwiglBody(code, words);
  // glslCanvas runs the code once more for each buffer, with a macro that says which.
  const buffers = [...words]
    .filter((word) => /^(DOUBLE_)?BUFFER_\d$/.test(word))
    .toSorted()
    .slice(0, MOST_BUFFERS);
  const targetOf = (macro: string): string => `u_${macro.startsWith('D') ? 'doubleBuffer' : 'buffer'}${macro.at(-1)}`;
  const isShort = !words.has('uniform') && !words.has('precision');
  const isDeclared = (name: string): boolean => new RegExp(`\\b(float|int|vec\\d) ${name}\\b`).test(bareOf(code));
  const aliases = Object.entries({ FC: 'gl_FragCoord', o: 'gl_FragColor' }).filter(
    ([name]) => isShort && (isBody || !isDeclared(name)),
  );
  const common = aliases.map(([name, meaning]) => `#define ${name} ${meaning}`).join('\n');
  const preludes = [...buffers.map((macro) => `#define ${macro}`), common];
  const variables = preludes.flatMap((prelude) =>
    itemsOfStage(code, { entry: 'main', hostTypes: new Map(), prelude, isBody }).filter(isVariable),
  );
  const typesOf = (qualifier: RegExp): [string, string][] =>
    variables.flatMap(({ name, type, size, qualifiers }) =>
      size.length === 0 && qualifiers.some((word) => qualifier.test(word))
        ? [[name.text.replace(ESCAPE_SUFFIX, ''), textOf(type)] as [string, string]]
        : [],
    );
  const uniforms = new Map(
    isShort ? Object.entries(TWIGL_UNIFORMS).filter(([name]) => words.has(name)) : typesOf(/^uniform$/),
  );
  if (isShort && /\b(texture\w*|texelFetch)\s*\(\s*b\s*,/.test(code)) uniforms.set('b', 'sampler2D');
  const backbuffer = [...uniforms].find(([name, type]) => type === 'sampler2D' && BACKBUFFER.test(name))?.[0];
  const targets = [...buffers.map(targetOf), backbuffer];

  const defaultOf = (name: string): { DEFAULT?: number[] } => {
    const { value } = variables.find((variable) => variable.name.text === name) ?? {};
    const parts = value && componentsOf(value);
    return { DEFAULT: parts?.length === 1 && uniforms.get(name)?.startsWith('vec') ? Array(4).fill(parts[0]) : parts };
  };
  const globals = new Map<string, ShaderGlobal>();
  const inputs = new Map<string, object>();
  const mouse = { TYPE: 'point2D', MIN: 0, MAX: 1, DEFAULT: [0.5, 0.5] };
  for (const [name, type] of typesOf(/^(varying|in)$/)) {
    const place =
      name === 'surfacePosition' ? `(@isf_FragNormCoord - 0.5) * ${SIZE} / ${SIZE}.y` : '@isf_FragNormCoord';
    if (type === 'vec2') globals.set(name, [type, place]);
  }
  for (const [name, type] of uniforms) {
    const image = name.replace(/Resolution$/, '');
    const hostValue =
      uniforms.get(image) === 'sampler2D' && image !== name
        ? `@_${image}_imgSize`
        : HOST_VALUES.find(([names]) => names.test(name))?.[1];
    const value = name.length === 1 && TWIGL_UNIFORMS[name as 'r'] !== type ? undefined : hostValue;
    if (value?.includes('@mouse') || (name === 'mouse' && type === 'vec2')) inputs.set('mouse', mouse);
    if (value && /^(float|int|vec\d)$/.test(type)) globals.set(name, [type, `${type}(${value})`]);
    else if (type === 'vec3') {
      inputs.set(`${name}Colour`, { TYPE: 'color', LABEL: name, ...defaultOf(name) });
      globals.set(name, [type, `@${name}Colour.rgb`]);
    } else if (Object.hasOwn(INPUT_TYPES, type) && !targets.includes(name) && !inputs.has(name))
      inputs.set(name, { TYPE: INPUT_TYPES[type], ...defaultOf(name), ...(type === 'vec2' && { MIN: -1, MAX: 1 }) });
  }
  const header = headerOf({
    DESCRIPTION: 'A fragment shader',
    INPUTS: [...inputs].map(([NAME, input]) => ({ NAME, ...input })),
    PASSES: targets.map((TARGET) => ({ TARGET, PERSISTENT: true, FLOAT: TARGET !== backbuffer })),
  });
  // Of these hosts, only glslCanvas, whose names begin with u_, shows transparency.
  const isOpaque = ![...uniforms.keys()].some((name) => name.startsWith('u_'));
  return { header, entry: 'main', globals: Object.fromEntries(globals), preludes, isOpaque, isTwiglBody: isBody };
}

/** Whether a shader with a `mainImage` also has a `main` of its own that calls it, with uniforms that are not Shadertoy's. */
export function wrapsMainImage(code: string): boolean {
  return isPlainShader(code) && /\buniform (\w+ )+(u_)?(time|resolution)\b/.test(bareOf(code));
}
