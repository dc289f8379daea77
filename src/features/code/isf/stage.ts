import { link } from '../../../core/node/prefixed-names';
// One stage of an ISF shader, fragment or vertex, with what a host declares for it.
import { confine, type Confined } from '../confine';
import { converted } from '../convert';
import { weigh } from '../inlined-size';
import { isRoutine, isVariable, outline, type Variable } from '../outline';
import { withWholePowers } from '../powers';
import { preprocess } from '../preprocess';
import { CodeError } from '../tokens';

const DEFINED = `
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
  /** The global that holds its colour once its entry has run. */
  result: string;
}

/** The type of a global that the host gives, and its value, in which `@name` is another such global. */
export type ShaderGlobal = readonly [type: string, value: string];

/** `hosted` has the type of each name that the host gives. The shader's own declaration of one is dropped, since the host makes its own. */
export function readStage(
  code: string,
  input: 'code' | 'vertex',
  entry: string,
  hosted: ReadonlyMap<string, string>,
): ShaderStage {
  try {
    const isStored = ({ qualifiers }: Variable, storage: RegExp): boolean =>
      qualifiers.some((one) => storage.test(one));
    const items = outline(withWholePowers(preprocess(code, DEFINED))).filter(
      (item) => !(isVariable(item) && hosted.has(item.name.text) && isStored(item, /^(uniform|varying|in|out)$/)),
    );
    if (!items.filter(isRoutine).some(({ name }) => name === entry))
      throw new CodeError(`It needs a function void ${entry}().`);
    weigh(items, entry);
    const way = input === 'vertex' ? 'out' : 'in';
    const shared = (variable: Variable): string | undefined =>
      isStored(variable, new RegExp(`^(varying|${way})$`))
        ? `${isStored(variable, /^flat$/) ? '@0flat ' : ''}${way}`
        : undefined;
    const output = items.filter(isVariable).find((variable) => isStored(variable, /^out$/));
    return {
      ...confine(
        converted(items, (name) => hosted.get(name)),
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
 * The declarations of the globals that the stage uses, its own text, and the statements that must come before its
 * entry. Each global is asked for only if it is used, so that nothing else becomes a uniform.
 */
export function linkStage(
  stage: ShaderStage,
  prefix: string,
  globalOf: (name: string) => ShaderGlobal | undefined,
  samplerOf: (name: string) => string | undefined,
): { globals: string; text: string; start: string; linked(glsl: string): string } {
  const globals: string[] = [];
  const statements: string[] = [];
  const seen: Set<string> = new Set();
  const need = (name: string, as = name): void => {
    const [type, value] = (!seen.has(as) && globalOf(name)) || [];
    seen.add(as);
    if (!value) return;
    // What a global is made from is the host's, even where the shader has taken that name for something else.
    const made = value.replace(/@(\w+)/g, (_, other: string) => (need(other, `0_${other}`), `@0_${other}`));
    globals.push(`${type} @${as};`);
    statements.push(`@${as} = ${made};`);
  };
  for (const name of stage.used) if (!stage.declared.has(name)) need(name);
  const linked = (glsl: string): string =>
    link(glsl, prefix, (name) => (stage.declared.has(name) ? undefined : (samplerOf(name) ?? PROVIDED.get(name))));
  return {
    globals: linked(globals.join('\n')),
    text: linked(stage.text),
    start: linked([...statements, stage.start].join('\n')),
    linked,
  };
}
