// What a glTF file must be before anything is made from it: whole, within limits, and in need of no other file.
import { quote } from '../../../core/node/params';
import { megabytes } from '../../../core/patch/limits';
import { Refusal } from '../../../core/patch/refusal';
import { hold } from '../parts';

const MODEL_BYTES = 256 * 1024 ** 2;
export const MODEL_PIXELS = 2 * 8192 ** 2;
/** In all of its accessors. One that is sparse or compressed can claim far more than the file holds. */
const MOST_ELEMENTS = 40_000_000;

/** Their decoders run in workers made from text, which the page's policy forbids. */
const UNREAD: Readonly<Record<string, string>> = { KHR_draco_mesh_compression: 'Draco', KHR_texture_basisu: 'KTX2' };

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
  if (!(bytes <= MODEL_BYTES))
    throw new Refusal(`It takes ${megabytes(bytes)}, and a model may take ${megabytes(MODEL_BYTES)}.`);
}

export function checkGltf(gltf: Gltf): void {
  const { buffers = [], images = [], accessors = [], bufferViews = [], nodes = [], meshes = [], scenes = [] } = gltf;
  for (const [extension, name] of Object.entries(UNREAD)) {
    if (gltf.extensionsRequired?.includes(extension))
      throw new Refusal(`It is compressed with ${name}. Export it without compression, or with meshopt.`);
  }
  // What it can do without, it has a plain copy of.
  gltf.extensionsUsed = gltf.extensionsUsed?.filter((extension) => !Object.hasOwn(UNREAD, extension));
  for (const { uri } of [...buffers, ...images]) {
    if (uri !== undefined && !/^data:[^,]*;base64,/.test(String(uri)))
      throw new Refusal(`It needs another file, ${quote(uri)}, and a model fetches nothing. Export it as one .glb.`);
  }
  const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + Math.abs(amount), 0);
  const packed = bufferViews.flatMap(({ extensions = {} }) => Object.values(extensions));
  checkBytes(sum(packed.map(({ count = 0, byteStride = 0 }) => count * byteStride)));
  if (!(sum(accessors.map(({ count = 0 }) => count)) <= MOST_ELEMENTS))
    throw new Refusal(`It has more than ${MOST_ELEMENTS.toLocaleString('en')} vertex values, which is too many.`);
  hold('parts', nodes.length + sum(nodes.map(({ mesh }) => meshes[mesh ?? -1]?.primitives?.length ?? 0)));
  hold('parts', sum(scenes.map((scene) => scene.nodes?.length ?? 0)));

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
      hold('nesting', ++depth);
    }
  }
}
