// Lets an artist's function overload a built-in one, as desktop GLSL does. WebGL forbids that, so the artist's function
// is renamed, and under that name the built-in's other signatures are declared too.
import type { GlslFunction } from './outline';
import { split } from './tokens';
import { BUILT_IN, KEYWORD } from './words';

/** The names of the built-ins that have each signature. F is a float or a vector, I their int forms, and M a matrix. */
const SIGNATURES: Readonly<Record<string, RegExp>> = {
  'F F':
    /^(radians|degrees|a?(sin|cos|tan)h?|(exp|log)2?|(inverse)?sqrt|abs|sign|floor|trunc|round(Even)?|ceil|fract|normalize|fwidth|dFd[xy])$/,
  'F F F': /^(atan|pow|mod|min|max|step|reflect)$/,
  'F F float': /^(mod|min|max)$/,
  'F float F': /^step$/,
  'F F F F': /^(clamp|mix|smoothstep|faceforward)$/,
  'F F float float': /^clamp$/,
  'F F F float': /^(mix|refract)$/,
  'F float float F': /^smoothstep$/,
  'float F': /^length$/,
  'float F F': /^(dot|distance)$/,
  'vec3 vec3 vec3': /^cross$/,
  'I I': /^(abs|sign)$/,
  'I I I': /^(min|max)$/,
  'I I I I': /^clamp$/,
  'M M': /^(inverse|transpose)$/,
  'float M': /^determinant$/,
  'vec4 sampler2D vec2': /^texture$/,
  'vec4 sampler2D vec2 float': /^texture(Lod)?$/,
};
const FAMILIES: Readonly<Record<string, readonly string[]>> = {
  F: ['float', 'vec2', 'vec3', 'vec4'],
  I: ['int', 'ivec2', 'ivec3', 'ivec4'],
  M: ['mat2', 'mat3', 'mat4'],
};

/** Returns one line of GLSL, in which the artist's names are marked with `@`. */
export function builtInOverloads(functions: readonly GlslFunction[]): string {
  const overloading = functions.filter(({ name }) => BUILT_IN.test(name));
  const typesOf = ({ parameters }: GlslFunction): string[] =>
    split(parameters, ',').map((tokens) => tokens.find(({ text }) => !KEYWORD.test(text))?.text ?? '');
  const declared = new Set(overloading.map((each) => `${each.name}(${typesOf(each)})`));
  const lines: string[] = [];
  for (const name of new Set(overloading.map((each) => each.name))) {
    for (const [signature] of Object.entries(SIGNATURES).filter(([, names]) => names.test(name))) {
      for (const member of FAMILIES[/[FIM]/.exec(signature)?.[0] ?? ''] ?? ['']) {
        const [result, ...types] = signature.replace(/[FIM]/g, member).split(' ');
        if (declared.has(`${name}(${types})`)) continue;
        declared.add(`${name}(${types})`);
        lines.push(
          `${result} @${name}(${types.map((type, at) => `${type} a${at}`)}) { return ${name}(${types.map((_, at) => `a${at}`)}); }`,
        );
      }
    }
  }
  return lines.join(' ');
}
