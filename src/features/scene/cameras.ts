// Camera defaults, ports and projection, shared by the nodes, the renderer and the physics hand.
import { number, type NumberPort } from '../../core/node/ports';
import type { Matrix, Scene } from '../../core/node/scene';
import type { Vector } from '../../core/node/values';
import type { SceneCamera } from './description';
import { RADIANS, transformPoint, transformMatrix } from './matrices';
import { sceneOf } from './parts';
import { worldOf } from './world';

/** The clipping planes: nothing nearer than the first or further than the second is drawn. */
export const NEAR_PLANE = 0.05;
export const FAR_PLANE = 2000;

const DEFAULT_LENS = 40;
/** From here, the plane z = 0 exactly fills the stage. */
export const DEFAULT_CAMERA_POSITION: Vector = [0, 0, 1 / Math.tan((DEFAULT_LENS / 2) * RADIANS)];
const DEFAULT_CAMERA: SceneCamera = {
  is: 'camera',
  matrix: transformMatrix(DEFAULT_CAMERA_POSITION, [0, 0, 0]),
  lens: DEFAULT_LENS,
  id: 1,
  within: [],
};

export function lens(initial = DEFAULT_LENS): NumberPort {
  const doc = 'How much it sees, from the bottom of the picture to the top.';
  return number(doc, { default: initial, unit: '°', min: 1, max: 170, slider: [10, 120], rate: 'uniform' });
}

export function idPort(doc: string, initial: number): NumberPort {
  return number(doc, { default: initial, min: 0, max: 1e6, slider: [0, 100], integer: true, rate: 'uniform' });
}

export function cameraScene(matrix: Matrix, degrees: number, id: number): Scene {
  return sceneOf({ is: 'camera', matrix, lens: degrees, id, within: [] });
}

/** The first camera in any of the scenes, or else the default camera. */
export function cameraIn(...scenes: readonly Scene[]): SceneCamera {
  return scenes.map((scene) => worldOf(scene).camera).find(Boolean) ?? DEFAULT_CAMERA;
}

/** The point in space that is seen at a position on the stage, `depth` in front of the camera. */
export function unproject({ matrix, lens: degrees }: SceneCamera, [x, y]: Vector, depth: number): Vector {
  const halfHeight = depth * Math.tan((degrees / 2) * RADIANS);
  return transformPoint(matrix, [x * halfHeight, y * halfHeight, -depth]);
}
