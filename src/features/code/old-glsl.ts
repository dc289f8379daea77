// Rewrites what older and desktop GLSL allow into the words of GLSL ES 3.00.
import { ESCAPE_SUFFIX } from '../../core/node/prefixed-names';
import { textOf, type Token } from './tokens';
import { TYPE } from './words';

/** Words that older shaders use as names, and that have a meaning of their own now. */
const LATER_WORD = /^(case|default|switch|flat|smooth|centroid|layout|noperspective|uint|uvec[234]|mat[234]x[234])$/;
/** The types that stand in for those which Fieldwork holds in another way. */
const SAMPLERS: Readonly<Record<string, string>> = {
  samplerCube: 'sampler2DArray',
  sampler2DRect: 'sampler2D',
  sampler3D: 'sampler2D',
};

/** `hostNames` are declared for the code by its host. */
export function modernised(tokens: readonly Token[], hostNames: Iterable<string>): Token[] {
  const isDeclared = (at: number): boolean =>
    /^[=;,()[]$/.test(tokens[at + 1]?.text ?? '') &&
    (TYPE.test(tokens[at - 1]?.text ?? '') || tokens[at + 1]?.text === '=');
  const declared = tokens.flatMap(({ text }, at) => (LATER_WORD.test(text) && isDeclared(at) ? text : []));
  const escaped = new Set([...declared, ...[...hostNames].filter((name) => LATER_WORD.test(name))]);
  const isFirstOutput = (at: number): boolean =>
    tokens[at]?.text === 'gl_FragData' && textOf(tokens.slice(at + 1, at + 4)) === '[ 0 ]';
  return tokens.flatMap((token, at) => {
    const { text } = token;
    if (isFirstOutput(at - 1) || isFirstOutput(at - 2) || isFirstOutput(at - 3)) return [];
    if (isFirstOutput(at)) return { ...token, text: 'gl_FragColor' };
    if (Object.hasOwn(SAMPLERS, text)) return { ...token, text: SAMPLERS[text] as string };
    return escaped.has(text) ? { ...token, text: text + ESCAPE_SUFFIX } : token;
  });
}
