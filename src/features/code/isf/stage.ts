// One stage of an ISF shader, fragment or vertex, with what a host declares for it.
import { addPrefixes } from '../../../core/node/prefixed-names';
import { confine, type Confined } from '../confine';
import { withExplicitCasts } from '../convert';
import { measureInlinedSize } from '../inlined-size';
import { isFunction, isVariable, outline, type Variable } from '../outline';
import { withWholePowers } from '../powers';
import { preprocess } from '../preprocess';
import { CodeError } from '../tokens';

const ISF_MACROS = `
#define IMG_THIS_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
#define IMG_THIS_NORM_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit
#define HW_PERFORMANCE 0`;

const PROVIDED = new Map([
  ['IMG_NORM_PIXEL', 'isfAt'],
  ['IMG_PIXEL', 'isfAtPixel'],
  ['IMG_SIZE', 'isfSize'],
  ['texture2D', 'texture'],
  ['texture2DLod', 'textureLod'],
  ['texture2DRect', 'isfAtPixel'],
  ...['discard', 'gl_FragCoord', 'gl_Position'].map((word) => [word, word] as const),
]);

export interface ShaderStage extends Confined {
  /** The global that holds the output colour once the entry point has run. */
  result: string;
}

/** The type and value of a global that the host supplies. In the value, `@name` refers to another such global. */
export type ShaderGlobal = readonly [type: string, value: string];

/**
 * `hostTypes` has the type of each global that the host supplies. The shader's own declarations of those are dropped.
 */
export function readStage(
  code: string,
  input: 'code' | 'vertex',
  entry: string,
  hostTypes: ReadonlyMap<string, string>,
): ShaderStage {
  try {
    const hasQualifier = ({ qualifiers }: Variable, storage: RegExp): boolean =>
      qualifiers.some((qualifier) => storage.test(qualifier));
    const items = outline(withWholePowers(preprocess(code, ISF_MACROS))).filter(
      (item) =>
        !(isVariable(item) && hostTypes.has(item.name.text) && hasQualifier(item, /^(uniform|varying|in|out)$/)),
    );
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
      ...confine(
        withExplicitCasts(items, (name) => hostTypes.get(name)),
        { shared },
      ),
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
): { globals: string; text: string; initialisation: string; linked(glsl: string): string } {
  const globals: string[] = [];
  const statements: string[] = [];
  const seen: Set<string> = new Set();
  const declareGlobal = (name: string, alias = name): void => {
    const [type, value] = (!seen.has(alias) && globalOf(name)) || [];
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
  const linked = (glsl: string): string =>
    addPrefixes(glsl, prefix, (name) =>
      stage.declared.has(name) ? undefined : (samplerOf(name) ?? PROVIDED.get(name)),
    );
  return {
    globals: linked(globals.join('\n')),
    text: linked(stage.text),
    initialisation: linked([...statements, stage.initialisation].join('\n')),
    linked,
  };
}
