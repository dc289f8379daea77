// A scene's camera as uniforms, for a node that follows rays of its own.
import type { Scene } from '../../core/node/scene';
import type { Vector } from '../../core/node/values';
import { cameraIn } from './cameras';
import { unscaled, RADIANS, column, addScaled } from './matrices';

export const CAMERA_UNIFORMS = { eye: 'vec3', right: 'vec3', up: 'vec3', forward: 'vec3' } as const;
export type CameraUniform = keyof typeof CAMERA_UNIFORMS;

/** `right` and `up` reach one field unit across the picture, one unit ahead. */
export function cameraUniforms(scene: Scene): Record<CameraUniform, Vector> {
  const { matrix, lens } = cameraIn(scene);
  const pose = unscaled(matrix);
  const axis = (index: number, length: number): Vector => addScaled([0, 0, 0], column(pose, index), length);
  const reach = Math.tan((lens / 2) * RADIANS);
  return { eye: column(pose, 3), right: axis(0, reach), up: axis(1, reach), forward: axis(2, -1) };
}

/** GLSL for the direction that is seen at a `vec2` position on the stage. */
export function rayThrough({ right, up, forward }: Record<CameraUniform, string>, position: string): string {
  return `normalize(${forward} + mat2x3(${right}, ${up}) * (${position}))`;
}
