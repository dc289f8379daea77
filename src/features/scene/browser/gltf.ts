// Reads a glTF file with three's loader, which is allowed to fetch nothing but the file's own contents.
import { fromBase64 } from 'lib0/buffer';
import { LoadingManager } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import type { Model } from '../description';
import { checkBytes, checkGltf, type Gltf } from './gltf-check';
import { modelOf } from './gltf-model';

export async function readModel(bytes: Uint8Array, name: string): Promise<Model> {
  try {
    checkBytes(bytes.length);
    if (bytes.length === 0) throw new Refusal('It is empty.');
    return modelOf(await parse(bytes));
  } catch (error) {
    const cause = messageOf(error).replace(/^THREE\.\w+: /, '');
    throw new Refusal(
      error instanceof Refusal ? `${name}: ${cause}` : `${name} is damaged, or is not a glTF 2 model: ${cause}`,
    );
  }
}

async function parse(bytes: Uint8Array): Promise<GLTF> {
  const blobUrls: string[] = [];
  let textureFailed = false;
  const manager = new LoadingManager(undefined, undefined, () => (textureFailed = true));
  // The content security policy forbids fetching a data: URL, so each becomes a blob.
  manager.setURLModifier((url) => {
    if (url.startsWith('blob:')) return url;
    const [, type, base64] = /^data:([^,]*);base64,(.*)$/s.exec(url) ?? [];
    if (base64 === undefined) throw new Refusal('It needs another file, and a model fetches nothing.');
    blobUrls.push(URL.createObjectURL(new Blob([fromBase64(base64)], { type })));
    return blobUrls.at(-1) as string;
  });
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    checkGltf(parser.json as Gltf);
    return { name: 'limits' };
  });
  try {
    const gltf = await loader.parseAsync(bytes.slice().buffer, '');
    if (textureFailed) throw new Refusal('One of its textures is not a picture that this browser can read.');
    return gltf;
  } finally {
    for (const url of blobUrls) URL.revokeObjectURL(url);
  }
}
