// Turns glTF's retired specular-glossiness materials into those that three reads.
import { CanvasTexture, type MeshPhysicalMaterial } from 'three';
import { SPECULAR_GLOSSINESS, type GltfMaterial } from '../gltf-check';

/** With so high an index of refraction, the specular colour alone says how much is reflected, as it did before. */
const MIRROR_INDEX = 1000;

/** Returns whether the material was of that kind. */
export function toMetalRough(material: GltfMaterial): boolean {
  const { [SPECULAR_GLOSSINESS]: old, ...extensions } = material.extensions ?? {};
  if (!old) return false;
  const { diffuseFactor, diffuseTexture, specularFactor, glossinessFactor = 1, specularGlossinessTexture } = old;
  material.pbrMetallicRoughness = {
    baseColorFactor: diffuseFactor,
    baseColorTexture: diffuseTexture,
    metallicFactor: 0,
    roughnessFactor: 1 - Number(glossinessFactor),
  };
  material.extensions = {
    ...extensions,
    KHR_materials_ior: { ior: MIRROR_INDEX },
    KHR_materials_specular: { specularColorFactor: specularFactor, specularColorTexture: specularGlossinessTexture },
  };
  return true;
}

/** Glossiness lies in the alpha of the specular texture, whereas three reads roughness from green. */
export function addRoughnessMap(material: MeshPhysicalMaterial): void {
  const specular = material.specularColorMap;
  if (!specular || 'isCompressedTexture' in specular) return;
  const image = specular.image as ImageBitmap;
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  const glossiness = 1 - material.roughness;
  for (let at = 0; at < pixels.data.length; at += 4) {
    pixels.data[at + 1] = 255 - glossiness * (pixels.data[at + 3] as number);
    pixels.data[at + 3] = 255;
  }
  context.putImageData(pixels, 0, 0);
  const { wrapS, wrapT, flipY, channel } = specular;
  material.roughnessMap = Object.assign(new CanvasTexture(context.canvas), { wrapS, wrapT, flipY, channel });
  material.roughness = 1;
}
