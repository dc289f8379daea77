// A cube map as a stack of six pictures, with a kernel for each face.
import type { Body, Kernel } from '../../core/node/definition';
import type { Values } from '../../core/node/values';

export const CUBE_FACES = 6;
/** The side of a face that is made from a panorama. */
export const PANORAMA_FACE = 512;

/** What a node's `step` must return, so that its kernels know which face each writes. */
export const FACE_LAYERS: Values = Object.fromEntries(
  Array.from({ length: CUBE_FACES }, (_, face) => [`0face${face}`, face]),
);

export function faceKernels(writes: string, bodyOf: (face: number) => Body): Kernel[] {
  return Array.from({ length: CUBE_FACES }, (_, face) => ({
    writes,
    optional: true,
    layer: `0face${face}`,
    glsl: bodyOf(face),
  }));
}

/** The position on the stage that a face's pixel shows, if the stage holds a panorama. */
export function panoramaPosition(face: number): string {
  return `panoramaPlace(cubeDirection(${face}, stageUv(p)))`;
}
