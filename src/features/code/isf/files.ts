// A shader's files as a node: what the editor does with a drop, and the command line with a path.
import type { Catalog } from '../../../core/node/definition';
import { LONGEST_CODE } from '../../../core/node/params';
import { Refusal } from '../../../core/patch/refusal';
import type { PatchNode } from '../../../core/patch/schema';
import { CodeError, normaliseNewlines } from '../tokens';
import { hasHeader, readHeader, type IsfInput } from './header';
import { fileName, isIsfOrShadertoy } from './shader';

export const GLSL_NODE = 'code/glsl';
const ISF_NODE = 'code/isf';

export const FRAGMENT_EXTENSION = /\.(fs|frag|isf|glsl)$/i;
export const VERTEX = /\.(vs|vert)$/i;

export interface ShaderNode {
  node: PatchNode;
  /** The paths of the images that it imports, by port. */
  imports: Map<string, string>;
  /** The ports that take a picture. */
  images: string[];
  /** The output of a sound node that each port wants. */
  sounds: Map<string, 'waveform' | 'spectrum'>;
}

/** With `bytes`, `length` is a file's size, in which a character takes up to three bytes. */
export function checkLength(name: string, length: number, bytes = false): void {
  if (length > LONGEST_CODE * (bytes ? 3 : 1))
    throw new Refusal(`${name} is too long: a shader has at most ${LONGEST_CODE.toLocaleString('en')} characters.`);
}

/** Faulty code still makes a node, which then shows the line. `name` is the file's name, or undefined for a paste. */
export function shaderNode(catalog: Catalog, name: string | undefined, code: string, vertex = ''): ShaderNode {
  for (const text of [code, vertex]) checkLength(name ?? 'The clipboard', text.length);
  if (!isShader(code))
    throw new Refusal(`${name} is not an ISF shader, which opens with a JSON comment, nor one with a mainImage.`);
  const type = isIsfOrShadertoy(code) ? ISF_NODE : GLSL_NODE;
  const params = {
    code: normaliseNewlines(code),
    ...(vertex && isIsfOrShadertoy(code) && { vertex: normaliseNewlines(vertex) }),
  };
  const label = name
    ? fileName(name).replace(FRAGMENT_EXTENSION, '')
    : isIsfOrShadertoy(code) && !hasHeader(code) && 'Shadertoy';
  const ports = Object.entries(catalog.get(type)?.specialise?.(params).inputs ?? {});
  const portsOf = (kind: string): string[] => ports.flatMap(([port, spec]) => (spec.kind === kind ? port : []));

  // Ports come in the order of the header.
  const { inputs, imported } = headerOrEmpty(code);
  const fields = inputs.filter(({ TYPE }) => /^(image|audio)/.test(TYPE));
  const sounds: ShaderNode['sounds'] = new Map();
  for (const [index, port] of portsOf('field').entries()) {
    const wanted = fields[index]?.TYPE;
    if (wanted === 'audio' || wanted === 'audioFFT') sounds.set(port, wanted === 'audio' ? 'waveform' : 'spectrum');
  }
  return {
    node: { type, ...(label && { label }), params },
    imports: new Map(portsOf('asset').map((port, index) => [port, imported[index]?.PATH ?? ''])),
    images: portsOf('field').filter((port) => !sounds.has(port)),
    sounds,
  };
}

export function isShader(text: string): boolean {
  return isIsfOrShadertoy(text) || /\b(vec[234]|float)\s+main\s*\(/.test(text);
}

function headerOrEmpty(code: string): { inputs: IsfInput[]; imported: { PATH: string }[] } {
  try {
    if (hasHeader(code)) return readHeader(code);
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
  }
  return { inputs: [], imported: [] };
}
