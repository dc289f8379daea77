// One stage of an ISF shader, fragment or vertex, with what a host declares for it.
import { addPrefixes, ESCAPE_SUFFIX } from '../../../core/node/prefixed-names';
import { confine, type Confined } from '../confine';
import { withExplicitCasts } from '../convert';
import { measureInlinedSize } from '../inlined-size';
import { modernised } from '../old-glsl';
import { isFunction, isVariable, outline, nameOf, type Variable, type Item } from '../outline';
import { withWholePowers } from '../powers';
import { preprocess } from '../preprocess';
import { CodeError, tokenize } from '../tokens';

const ISF_MACROS = `
#define IMG_THIS_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
#define IMG_THIS_NORM_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit
#define HW_PERFORMANCE 0`;

/** These keep their names. */
const PROVIDED = /^(discard|gl_Position)$/;
/** Code that may read a cube map gets its own versions of these. */
const TEXTURE_FUNCTIONS = ['texture', 'textureLod', 'textureGrad', 'textureSize'];

export interface ShaderStage extends Confined {
  /** The global that holds the output colour once the entry point has run. */
  result: string;
  /** The samplers that the code declares and its host does not know. */
  unknownSamplers: readonly string[];
}

export interface StageOptions {
  /** The text input that holds the code. A vertex stage's is `vertex`. */
  input: string;
  entry: string;
  /** The type of each global that the host supplies. The shader's own declarations of those are dropped. */
  hostTypes: ReadonlyMap<string, string>;
  /** Further directives. */
  prelude?: string;
  /** The code is just the body of the entry point. */
  isBody?: boolean;
  readsCubes?: boolean;
}

export function itemsOfStage(
  code: string,
  { entry, hostTypes, prelude = '', isBody }: Omit<StageOptions, 'input'>,
): Item[] {
  const tokens = preprocess(code, `${ISF_MACROS}\n${prelude}`);
  const line = tokens.at(-1)?.line ?? 1;
  const whole = isBody ? [...tokenize(`void ${entry}() {`), ...tokens, { text: '}', line }] : tokens;
  return outline(withWholePowers(modernised(whole, hostTypes.keys())));
}

/** The type and value of a global that the host supplies. In the value, `@name` refers to another such global. */
export type ShaderGlobal = readonly [type: string, value: string];

export function readStage(code: string, options: StageOptions): ShaderStage {
  const { input, entry, hostTypes, readsCubes } = options;
  const hostType = (name: string): string | undefined => hostTypes.get(name.replace(ESCAPE_SUFFIX, ''));
  try {
    const hasQualifier = ({ qualifiers }: Variable, storage: RegExp): boolean =>
      qualifiers.some((qualifier) => storage.test(qualifier));
    const isSupplied = (item: Item): item is Variable =>
      isVariable(item) &&
      hasQualifier(item, /^(uniform|varying|in|out)$/) &&
      (hostType(item.name.text) !== undefined || item.type[0]?.text === 'sampler2D');
    const all = itemsOfStage(code, options);
    const items = all.filter((item) => !isSupplied(item));
    if (!items.filter(isFunction).some(({ name }) => name === entry))
      throw new CodeError(`It needs a function void ${entry}().`);
    measureInlinedSize(items, entry);
    const direction = input === 'vertex' ? 'out' : 'in';
    const shared = (variable: Variable): string | undefined =>
      hasQualifier(variable, new RegExp(`^(varying|${direction})$`))
        ? `${hasQualifier(variable, /^flat$/) ? '@0flat ' : ''}${direction}`
        : undefined;
    const output = items.filter(isVariable).find((variable) => hasQualifier(variable, /^out$/));
    return {
      ...confine(withExplicitCasts(items, hostType), { shared, callable: readsCubes ? TEXTURE_FUNCTIONS : [] }),
      unknownSamplers: all
        .filter(isSupplied)
        .map(nameOf)
        .filter((name) => hostType(name) === undefined),
      result: output?.name.text ?? 'gl_FragColor',
    };
  } catch (error) {
    if (error instanceof CodeError) error.input = input;
    throw error;
  }
}

/**
 * Returns the declarations of the host's globals that the stage uses, the stage's text, and the statements that must
 * run before its entry point. `globalOf` is asked only for globals in use, so that nothing else becomes a uniform.
 */
export function linkStage(
  stage: ShaderStage,
  prefix: string,
  globalOf: (name: string) => ShaderGlobal | undefined,
  samplerOf: (name: string) => string | undefined,
): {
  globals: string;
  text: string;
  initialisation: string;
  names: Record<string, string>;
  linked(glsl: string): string;
} {
  const globals: string[] = [];
  const statements: string[] = [];
  const seen: Set<string> = new Set();
  const declareGlobal = (name: string, alias = name): void => {
    const [type, value] = (!seen.has(alias) && globalOf(name.replace(ESCAPE_SUFFIX, ''))) || [];
    seen.add(alias);
    if (!value) return;
    // A global's value refers to the host's globals, even where the shader has reused their names.
    const resolved = value.replace(
      /@(\w+)/g,
      (_, other: string) => (declareGlobal(other, `0_${other}`), `@0_${other}`),
    );
    globals.push(`${type} @${alias};`);
    statements.push(`@${alias} = ${resolved};`);
  };
  for (const name of stage.used) if (!stage.declared.has(name)) declareGlobal(name);
  const provided = (name: string): string | undefined =>
    samplerOf(name.replace(ESCAPE_SUFFIX, '')) ?? PROVIDED.exec(name)?.[0];
  const linked = (glsl: string): string =>
    addPrefixes(glsl, prefix, (name) => (stage.declared.has(name) ? undefined : provided(name)));
  return {
    globals: linked(globals.join('\n')),
    text: linked(stage.text),
    initialisation: linked([...statements, stage.initialisation].join('\n')),
    names: Object.fromEntries([...stage.used].flatMap((name) => (provided(name) ? [[provided(name), name]] : []))),
    linked,
  };
}

/**
 * Marks a library's `own_` names as the artist's, so that a driver's errors use the names that the artist wrote. A name
 * that the code declares for itself is left to it.
 */
export function libraryFor({ declared }: ShaderStage, ...libraries: string[]): string {
  return libraries
    .join('\n')
    .replace(/\bown_(\w+)/g, (_, name: string) => (declared.has(name) ? `@0_${name}` : `@${name}`));
}
