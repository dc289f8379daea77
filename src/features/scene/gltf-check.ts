// What a glTF file must be before anything is made from it: whole, within limits, and in need of no extension that is lacking.
import { quote } from '../../core/node/params';
import { megabytes } from '../../core/patch/limits';
import { Refusal } from '../../core/patch/refusal';
import { checkLimit } from './parts';

const MAX_MODEL_BYTES = 256 * 1024 ** 2;
export const MAX_MODEL_PIXELS = 2 * 8192 ** 2;
/** The total over all accessors. A sparse or compressed accessor can claim far more than the file holds. */
const MAX_ELEMENTS = 40_000_000;

const TRANSFORM_LENGTHS = { translation: 3, rotation: 4, scale: 3, matrix: 16 };

export const DRACO = 'KHR_draco_mesh_compression';
export const KTX2 = 'KHR_texture_basisu';
export const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';

const KNOWN_EXTENSIONS = new RegExp(
  `^(${DRACO}|${KTX2}|${SPECULAR_GLOSSINESS}|(EXT|KHR)_meshopt_compression|EXT_(mesh_gpu_instancing|texture_(webp|avif)|materials_bump)|` +
    'KHR_(lights_punctual|mesh_quantization|texture_transform|materials_(anisotropy|clearcoat|dispersion|emissive_strength|ior|iridescence|sheen|specular|transmission|unlit|volume)))$',
);

export interface Gltf {
  asset?: { version?: unknown };
  materials?: GltfMaterial[];
  extensionsUsed?: string[];
  extensionsRequired?: string[];
  buffers?: { uri?: unknown; byteLength?: number }[];
  bufferViews?: { extensions?: Record<string, { count?: number; byteStride?: number }> }[];
  images?: { uri?: unknown }[];
  accessors?: { count?: number; type?: unknown }[];
  meshes?: { primitives?: unknown[] }[];
  nodes?: ({ children?: number[]; mesh?: number } & Partial<Record<keyof typeof TRANSFORM_LENGTHS, unknown>>)[];
  scenes?: { nodes?: number[] }[];
}

export interface GltfMaterial {
  pbrMetallicRoughness?: object;
  extensions?: Record<string, Record<string, unknown>>;
}

export function checkBytes(bytes: number): void {
  if (!(bytes <= MAX_MODEL_BYTES))
    throw new Refusal(`It takes ${megabytes(bytes)}, and a model may take ${megabytes(MAX_MODEL_BYTES)}.`);
}

/** The legacy reading shows what it can of a file that needs an unknown extension. */
export function checkGltf(gltf: Gltf, isLegacy = false): void {
  const { accessors = [], bufferViews = [], nodes = [], meshes = [], scenes = [] } = gltf;
  if (String(gltf.asset?.version).startsWith('1')) throw new Refusal('It is glTF 1. Export it as glTF 2.');
  const lacking = gltf.extensionsRequired?.find((extension) => !KNOWN_EXTENSIONS.test(extension));
  if (lacking && !isLegacy)
    throw new Refusal(`It needs the extension ${quote(lacking)}, which Fieldwork lacks. Export it without that.`);
  const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + Math.abs(amount), 0);
  const compressed = bufferViews.flatMap(({ extensions = {} }) => Object.values(extensions));
  checkBytes(sum(compressed.map(({ count = 0, byteStride = 0 }) => count * byteStride)));
  if (!(sum(accessors.map(({ count = 0 }) => count)) <= MAX_ELEMENTS))
    throw new Refusal(`It has more than ${MAX_ELEMENTS.toLocaleString('en')} vertex values, which is too many.`);
  checkLimit('parts', nodes.length + sum(nodes.map(({ mesh }) => meshes[mesh ?? -1]?.primitives?.length ?? 0)));
  checkLimit('parts', sum(scenes.map((scene) => scene.nodes?.length ?? 0)));

  if (!isLegacy) checkValues(gltf);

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

function checkValues({ accessors = [], nodes = [] }: Gltf): void {
  const untyped = accessors.findIndex(({ type }) => !/^(SCALAR|(VEC|MAT)[234])$/.test(String(type)));
  if (untyped >= 0)
    throw new Refusal(`It is damaged: its accessor ${untyped} needs a type such as "SCALAR" or "VEC3".`);
  for (const [index, node] of nodes.entries()) {
    for (const [name, length] of Object.entries(TRANSFORM_LENGTHS)) {
      const value = node[name as keyof typeof TRANSFORM_LENGTHS];
      if (value !== undefined && !(Array.isArray(value) && value.length === length && value.every(Number.isFinite)))
        throw new Refusal(`It is damaged: the ${name} of its node ${index} is not ${length} numbers.`);
    }
  }
}
