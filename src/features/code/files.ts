// Shader files: how they are told from other text, and the node that each becomes.
import {
  stemOf,
  unopenedKind,
  type FileNode,
  type FileKind,
  type Claim,
  type ReadingContext,
  type FileSample,
} from '../../core/files/kind';
import { LONGEST_CODE } from '../../core/node/params';
import { Refusal } from '../../core/patch/refusal';
import { hasHeader } from './isf/header';
import { readIsfFile } from './isf/import';
import { isPlainShader, wrapsMainImage } from './isf/plain';
import { isShadertoy } from './isf/shadertoy';
import { GLSL_NODE, checkLength, codeOf } from './shader-files';
import { isTabName, readToyTabs, readToyExport } from './shadertoy/import';

export { GLSL_NODE };

const isField = (text: string): boolean => /\b(vec[234]|float)\s+main\s*\(/.test(text);
const isExport = (text: string): boolean => /^\s*[{[]/.test(text) && /"renderpass"\s*:/.test(text);
const isVertexShader = (text: string): boolean =>
  !/gl_Frag/.test(text) && /\bgl_Position\s*=|_vertShaderInit/.test(text);
/** A page, a JSON file or a Markdown note may quote a shader without being one. */
const mayBeCode = (text: string): boolean => !/^\s*[<{[]/.test(text) && !/^```/m.test(text);

function claimShader({ text, path }: FileSample): Claim {
  if (isExport(text)) return 'yes';
  const code = text.slice(0, 3 * LONGEST_CODE);
  if (!mayBeCode(code) || isVertexShader(code)) return undefined;
  if (hasHeader(code) || isShadertoy(code) || isPlainShader(code) || isField(code)) return 'yes';
  // Shadertoy's other tabs have nothing in them that tells them from any code.
  return code && /\.(fs|frag|isf|glsl)$|common\.\w+$/i.test(path) ? 'maybe' : undefined;
}

async function readShaderFile(file: FileSample, context: ReadingContext): Promise<FileNode> {
  const { text, path } = file;
  if (isExport(text)) return readToyExport(file, context);
  checkLength(path, text.length);
  if (hasHeader(text) || (isShadertoy(text) ? wrapsMainImage(text) : isPlainShader(text)))
    return readIsfFile(file, context);
  if (isShadertoy(text) || isTabName(stemOf(path))) return readToyTabs(file, context);
  if (isField(text)) return { node: { type: GLSL_NODE, label: stemOf(path), params: { code: await codeOf(file) } } };
  throw new Refusal(
    `${path} is not an ISF shader, which opens with a JSON comment, and has no mainImage and no main that gives a colour.`,
  );
}

export const codeFiles: readonly FileKind[] = [
  { media: 'shader', noun: 'a shader', claim: claimShader, read: readShaderFile },
  unopenedKind(
    'a vertex shader',
    'Drop it together with its .fs file.',
    ({ text }) => mayBeCode(text) && isVertexShader(text),
  ),
];
