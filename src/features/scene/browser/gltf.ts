// Parses a glTF file, with the decoders that it needs and no others.
import type { LoadingManager, WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { KTX2, checkGltf, DRACO, type Gltf } from '../gltf-check';
import { gltfJsonOf, entryOf, missingPart, filesNamedBy } from '../model-formats';
import { toMetalRough, addRoughnessMap } from './specular-glossiness';

interface GltfOptions {
  manager: LoadingManager;
  renderer: WebGLRenderer;
  isLegacy: boolean;
  /** The files that came with it, by `entryOf` their names. */
  parts: ReadonlyMap<string, Blob>;
}

export async function parseGltf(bytes: Uint8Array, { manager, renderer, isLegacy, parts }: GltfOptions): Promise<GLTF> {
  const json = gltfJsonOf(bytes);
  checkGltf(json, isLegacy);
  // The loader would pass over a missing texture without a word.
  const missing = filesNamedBy(json).find((name) => !parts.has(entryOf(name)));
  if (missing !== undefined) throw missingPart(missing);
  const needs = (extension: string): boolean => json.extensionsRequired?.includes(extension) ?? false;
  const draco = needs(DRACO) ? new (await import('three/addons/loaders/DRACOLoader.js')).DRACOLoader() : undefined;
  const ktx2 = needs(KTX2) ? await ktx2Loader(manager, renderer) : undefined;
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    const gltf = parser.json as Gltf;
    // For an extension that is used but not required, the file also holds uncompressed data.
    gltf.extensionsUsed = gltf.extensionsUsed?.filter(
      (extension) => needs(extension) || (extension !== DRACO && extension !== KTX2),
    );
    const converted = isLegacy
      ? []
      : (gltf.materials ?? []).flatMap((material, index) => (toMetalRough(material) ? index : []));
    return {
      name: 'specular-glossiness',
      afterRoot: async () => {
        for (const index of converted) addRoughnessMap(await parser.getDependency('material', index));
      },
    };
  });
  if (draco) loader.setDRACOLoader(draco);
  if (ktx2) loader.setKTX2Loader(ktx2);
  try {
    return await loader.parseAsync(bytes.slice().buffer, '');
  } finally {
    draco?.dispose();
    ktx2?.dispose();
  }
}

/** It fetches its transcoder first, since with `manager` it can reach only the model's own files. */
async function ktx2Loader(manager: LoadingManager, renderer: WebGLRenderer): Promise<KTX2Loader> {
  const loader = new (await import('three/addons/loaders/KTX2Loader.js')).KTX2Loader().detectSupport(renderer);
  await loader.init();
  return Object.assign(loader, { manager });
}
