// How the stage, on which fields and points lie, stands in a scene. Instances lays it the same way.
import { choice, number, type ChoicePort, type NumberPort } from '../../core/node/ports';
import type { Vector } from '../../core/node/values';

type Plane = 'upright' | 'ground';

export function stagePlane(initial: Plane, scale: number): { plane: ChoicePort<Plane>; scale: NumberPort } {
  return {
    plane: choice('The stage stands upright in the scene, or lies on its ground.', ['upright', 'ground'], {
      default: initial,
    }),
    scale: number('How many units of the scene one unit of the stage is.', {
      default: scale,
      min: 0.001,
      slider: [0.1, 60],
      curve: 'log',
      rate: 'uniform',
    }),
  };
}

export function ontoStage([x, y, z]: Vector, plane: Plane, scale: number): Vector {
  return plane === 'ground' ? [x / scale, -z / scale, y / scale] : [x / scale, y / scale, z / scale];
}

export function intoSceneGlsl(position: string, plane: Plane, scale: string): string {
  return `${position}${plane === 'ground' ? '.xzy * vec3(1.0, 1.0, -1.0)' : ''} * ${scale}`;
}
