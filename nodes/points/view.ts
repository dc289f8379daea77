import { angle, defineProcess, motion, number, output, points, vector } from '../../src/core/node';
import { cameraScene } from '../../src/features/scene/cameras';
import { RADIANS, multiply, transformMatrix } from '../../src/features/scene/matrices';

const uniform = { rate: 'uniform' } as const;

export default defineProcess({
  doc: 'Gives points as a camera sees them, in perspective, so that they can be drawn or leave footprints.',
  aliases: ['perspective', 'camera 3d', 'orbit', 'project'],
  inputs: {
    points: points('What to look at.'),
    centre: vector('The place that is in the middle of the picture, and in focus.', {
      default: [0, 0, 0],
      slider: [-2, 2],
      ...uniform,
    }),
    angle: angle('How far the camera has walked round it, to the right.', uniform),
    tilt: angle('How far the camera is raised, to look down on it.', { default: 15, slider: [-90, 90], ...uniform }),
    distance: number('How far away the camera is. Nearer is a wider lens: the centre keeps its size.', {
      default: 3,
      min: 0.1,
      slider: [1, 20],
      curve: 'log',
      ...uniform,
    }),
    scale: number('How many times larger the picture becomes.', {
      default: 1,
      min: 0,
      slider: [0.2, 5],
      curve: 'log',
      ...uniform,
    }),
    haze: number('How quickly they fade with distance beyond the centre.', {
      default: 0,
      min: 0,
      slider: [0, 2],
      ...uniform,
    }),
    blur: number('How much they swell and pale away from the focus.', {
      default: 0,
      min: 0,
      slider: [0, 10],
      ...uniform,
    }),
    ...motion({ speed: 0.02, slider: [-0.2, 0.2] }),
  },
  outputs: {
    out: output('points', 'The points as they are seen. Their z is how much nearer than the centre they are.'),
    camera: output('scene', 'The same view as a camera, for a render node or an emitter.', { early: true }),
  },
  cost: 2,
  pointCount: (_, given) => ({ out: given('points') }),
  evaluate: ({ centre, angle: around, phase, tilt, distance, scale }) => {
    const orbit = transformMatrix(centre, [-tilt, around + 360 * phase, 0]);
    const lens = (2 * Math.atan2(1, scale * distance)) / RADIANS;
    return {
      camera: cameraScene(multiply(orbit, transformMatrix([0, 0, distance], [0, 0, 0])), Math.min(lens, 170), 1),
    };
  },
  bodies: {
    out: (inputs) => `
      point = ${inputs.points('index')};
      vec2 turn = turnOf(${inputs.angle} + 360.0 * ${inputs.phase}), tilt = ${inputs.tiltTurn};
      vec3 right = vec3(turn.x, 0.0, -turn.y), back = vec3(turn.y * tilt.x, tilt.y, turn.x * tilt.x);
      mat3 axes = mat3(right, cross(back, right), back);
      vec3 at = (point.position - ${inputs.centre}) * axes, moving = point.velocity * axes;
      float away = ${inputs.distance} - at.z, nearest = 0.1 * ${inputs.distance};
      if (away < nearest) return nobody();
      float scale = ${inputs.scale} * ${inputs.distance} / away, swell = 1.0 + ${inputs.blur} * abs(at.z) / away;
      point.position = vec3(at.xy * scale, at.z);
      point.velocity = scale * vec3(moving.xy + at.xy * moving.z / away, moving.z);
      point.size *= scale * swell;
      point.colour.a *= exp(${inputs.haze} * min(at.z, 0.0)) / (swell * swell);
      return point;`,
  },
});
