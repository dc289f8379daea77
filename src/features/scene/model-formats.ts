// The formats of models, and the other files that a model names.
import { quote } from '../../core/node/params';
import { decodeText } from '../../core/patch/decode-text';
import { Refusal, messageOf } from '../../core/patch/refusal';
import type { Gltf } from './gltf-check';

export type ModelFormat = 'glb' | 'gltf' | 'obj' | 'stl' | 'ply';

export const MOST_PARTS = 1000;
export const STL_HEADER_BYTES = 84;
const STL_TRIANGLE_BYTES = 50;
const GLB_JSON_AT = 20;

/** `text` is the start of the file. A binary STL has no signature, and is told by `isBinaryStl`. */
export function modelFormatOf(text: string): ModelFormat | undefined {
  if (text.startsWith('glTF')) return 'glb';
  if (/^\s*\{/.test(text)) return /"asset"\s*:\s*\{|"(bufferViews|accessors)"\s*:/.test(text) ? 'gltf' : undefined;
  if (/^ply\s/i.test(text)) return 'ply';
  if (/^\s*solid\b/i.test(text) && /\bfacet\b/i.test(text)) return 'stl';
  return /^[ \t]*v[ \t]+[-+]?\.?\d\S*[ \t]+[-+]?\.?\d/m.test(text) ? 'obj' : undefined;
}

/** Its header counts its triangles, and the file is exactly as long as those make it. */
export function isBinaryStl(start: Uint8Array, size: number): boolean {
  if (size <= STL_HEADER_BYTES) return false;
  const triangles = new DataView(start.buffer, start.byteOffset).getUint32(STL_HEADER_BYTES - 4, true);
  return size === STL_HEADER_BYTES + STL_TRIANGLE_BYTES * triangles;
}

export function gltfJsonOf(bytes: Uint8Array): Gltf {
  const isBinary = decodeText(bytes.subarray(0, 4)) === 'glTF';
  const length = isBinary ? new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true) : 0;
  return JSON.parse(decodeText(isBinary ? bytes.subarray(GLB_JSON_AT, GLB_JSON_AT + length) : bytes)) as Gltf;
}

/** A glTF file writes the names of others as URIs, though some exporters forget to. */
export function fileNameOfUri(uri: string): string {
  return uri.replace(/(%[0-9a-f]{2})+/gi, (escaped) => decodeURIComponent(escaped));
}

export function filesNamedBy({ buffers = [], images = [] }: Gltf): string[] {
  return [...buffers, ...images].flatMap(({ uri }) =>
    typeof uri === 'string' && !uri.startsWith('data:') ? fileNameOfUri(uri) : [],
  );
}

export function materialFilesOf(obj: string): string[] {
  return [...new Set(Array.from(obj.matchAll(/^[ \t]*mtllib[ \t]+(.+)/gm), ([, name = '']) => name.trim()))];
}

/** The textures that are used are those for colour, normals and opacity. Options may come before a name. */
export const TEXTURE_LINE =
  /^[ \t]*(map_kd|map_d|map_ke|norm)[ \t]+(?:-[a-z]+(?:[ \t]+(?:[-\d.]+|on|off)(?=\s))*[ \t]+)*(.+)/gim;

export function textureFilesOf(mtl: string): string[] {
  return [...new Set(Array.from(mtl.matchAll(TEXTURE_LINE), (match) => (match[2] ?? '').trim()))];
}

/** The entry of a model's zip that holds the file of this name. */
export function entryOf(name: string): string {
  return `parts/${encodeURIComponent(name)}`;
}

export function modelRefusal(name: string, error: unknown): Refusal {
  const cause = messageOf(error).replace(/^THREE\.\w+: /, '');
  return new Refusal(
    error instanceof Refusal
      ? `${name}: ${cause}`
      : `${name} is damaged, or is not a model that Fieldwork reads: ${cause}`,
  );
}

export function missingPart(name: string): Refusal {
  return new Refusal(`It needs the file ${quote(name)}, and a model fetches nothing. Give that together with it.`);
}
