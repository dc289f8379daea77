// Reads a model with three's loaders, each fetched when it is first needed. They may fetch only the model's own files.
import { fromBase64 } from 'lib0/buffer';
import { LoadingManager, type WebGLRenderer } from 'three';
import { decodeText } from '../../../core/patch/decode-text';
import { LIMITS } from '../../../core/patch/limits';
import { Refusal } from '../../../core/patch/refusal';
import { openZip } from '../../../core/patch/zip';
import type { Model } from '../description';
import { checkBytes } from '../gltf-check';
import {
  entryOf,
  isBinaryStl,
  MOST_PARTS,
  modelRefusal,
  fileNameOfUri,
  modelFormatOf,
  missingPart,
} from '../model-formats';
import { modelOf } from './gltf-model';

export async function readModel(
  content: Uint8Array,
  name: string,
  renderer: WebGLRenderer,
  isLegacy = false,
): Promise<Model> {
  const urls: string[] = [];
  try {
    checkBytes(content.length);
    if (content.length === 0) throw new Refusal('It is empty.');
    const { bytes, parts } = await unpack(content as Uint8Array<ArrayBuffer>, name);
    let textureFailed = false;
    const manager = new LoadingManager(undefined, undefined, () => (textureFailed = true));
    // The content security policy forbids fetching a data: URL, so each becomes a blob.
    manager.setURLModifier((url) => {
      if (url.startsWith('blob:')) return url;
      const [, type, base64] = /^data:([^,]*);base64,(.*)$/s.exec(url) ?? [];
      const part =
        base64 === undefined
          ? (parts.get(entryOf(url)) ?? parts.get(entryOf(fileNameOfUri(url))))
          : new Blob([fromBase64(base64)], { type });
      if (!part) throw missingPart(url);
      urls.push(URL.createObjectURL(part));
      return urls.at(-1) as string;
    });
    const start = decodeText(bytes.subarray(0, LIMITS.patchBytes));
    const format = isBinaryStl(bytes, bytes.length) ? 'stl' : (modelFormatOf(start) ?? 'gltf');
    const loaded =
      format === 'gltf' || format === 'glb'
        ? await (await import('./gltf')).parseGltf(bytes, { manager, renderer, isLegacy, parts })
        : { scene: await (await import('./mesh-formats')).parseMesh(bytes, format, manager, parts), animations: [] };
    if (textureFailed) throw new Refusal('One of its textures is not a picture that this browser can read.');
    return modelOf(loaded);
  } catch (error) {
    throw modelRefusal(name, error);
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
  }
}

/** A zip holds the model first, and then the files that it names. */
async function unpack(
  bytes: Uint8Array<ArrayBuffer>,
  name: string,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; parts: Map<string, Blob> }> {
  const parts = new Map<string, Blob>();
  if (decodeText(bytes.subarray(0, 4)) !== 'PK\x03\x04') return { bytes, parts };
  const zip = await openZip(new Blob([bytes]), name);
  const paths = zip.paths.slice(0, 1 + MOST_PARTS);
  checkBytes(paths.reduce((sum, path) => sum + zip.sizeOf(path), 0));
  for (const path of paths) parts.set(path, await zip.read(path));
  return { bytes: new Uint8Array(await (parts.get(paths[0] ?? '') ?? new Blob()).arrayBuffer()), parts };
}
