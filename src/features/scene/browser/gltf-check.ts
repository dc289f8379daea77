// What a glTF file must be before anything is made from it: whole, within limits, and in need of no other file.
import { quote } from '../../../core/node/params';
import { megabytes } from '../../../core/patch/limits';
import { Refusal } from '../../../core/patch/refusal';
import { checkLimit } from '../parts';

const MAX_MODEL_BYTES = 256 * 1024 ** 2;
export const MAX_MODEL_PIXELS = 2 * 8192 ** 2;
/** The total over all accessors. A sparse or compressed accessor can claim far more than the file holds. */
const MAX_ELEMENTS = 40_000_000;

/** These extensions' decoders run in workers made from text, which the content security policy forbids. */
const UNSUPPORTED: Readonly<Record<string, string>> = {
  KHR_draco_mesh_compression: 'Draco',
  KHR_texture_basisu: 'KTX2',
};

export interface Gltf {
  extensionsUsed?: string[];
  extensionsRequired?: string[];
  buffers?: { uri?: unknown; byteLength?: number }[];
  bufferViews?: { extensions?: Record<string, { count?: number; byteStride?: number }> }[];
  images?: { uri?: unknown }[];
  accessors?: { count?: number }[];
  meshes?: { primitives?: unknown[] }[];
  nodes?: { children?: number[]; mesh?: number }[];
  scenes?: { nodes?: number[] }[];
}

export function checkBytes(bytes: number): void {
  if (!(bytes <= MAX_MODEL_BYTES))
    throw new Refusal(`It takes ${megabytes(bytes)}, and a model may take ${megabytes(MAX_MODEL_BYTES)}.`);
}

export function checkGltf(gltf: Gltf): void {
  const { buffers = [], images = [], accessors = [], bufferViews = [], nodes = [], meshes = [], scenes = [] } = gltf;
  for (const [extension, name] of Object.entries(UNSUPPORTED)) {
    if (gltf.extensionsRequired?.includes(extension))
      throw new Refusal(`It is compressed with ${name}. Export it without compression, or with meshopt.`);
  }
  // For an extension that is used but not required, the file also holds uncompressed data.
  gltf.extensionsUsed = gltf.extensionsUsed?.filter((extension) => !Object.hasOwn(UNSUPPORTED, extension));
  for (const { uri } of [...buffers, ...images]) {
    if (uri !== undefined && !/^data:[^,]*;base64,/.test(String(uri)))
      throw new Refusal(`It needs another file, ${quote(uri)}, and a model fetches nothing. Export it as one .glb.`);
  }
  const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + Math.abs(amount), 0);
  const compressed = bufferViews.flatMap(({ extensions = {} }) => Object.values(extensions));
  checkBytes(sum(compressed.map(({ count = 0, byteStride = 0 }) => count * byteStride)));
  if (!(sum(accessors.map(({ count = 0 }) => count)) <= MAX_ELEMENTS))
    throw new Refusal(`It has more than ${MAX_ELEMENTS.toLocaleString('en')} vertex values, which is too many.`);
  checkLimit('parts', nodes.length + sum(nodes.map(({ mesh }) => meshes[mesh ?? -1]?.primitives?.length ?? 0)));
  checkLimit('parts', sum(scenes.map((scene) => scene.nodes?.length ?? 0)));

  const parents = new Map<number, number>();
  for (const [index, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents.has(Number(child))) throw new Refusal(`It is damaged: its node ${quote(child)} has two parents.`);
      parents.set(Number(child), index);
    }
  }
  for (const start of parents.keys()) {
    let depth = 0;
    for (let node = parents.get(start); node !== undefined; node = parents.get(node)) {
      if (node === start) throw new Refusal(`It is damaged: its node ${start} lies within itself.`);
      checkLimit('nesting', ++depth);
    }
  }
}
