import distances from '../../shaders/distances.glsl?raw';
import { choice, defineProcess, number, output, vector, type InputGlsl, type Once } from '../../src/core/node';

const length = { min: 0, slider: [0, 2] } as const;

const ports = {
  shape: choice('Its form. A floor fills all that lies below its centre, and a gyroid is a lattice without end.', [
    'sphere',
    'box',
    'torus',
    'cylinder',
    'capsule',
    'cone',
    'octahedron',
    'floor',
    'gyroid',
  ]),
  radius: number('From its middle, or its axis, to its surface. For a torus, to the middle of its tube.', {
    default: 0.6,
    ...length,
    only: { shape: ['sphere', 'torus', 'cylinder', 'capsule', 'cone', 'octahedron'] },
  }),
  sides: vector('Its width, height and depth.', { default: [1, 1, 1], ...length, only: { shape: ['box'] } }),
  height: number('Its height. A capsule’s round ends come on top of that.', {
    default: 1,
    ...length,
    only: { shape: ['cylinder', 'capsule', 'cone'] },
  }),
  size: number('How far it goes before it repeats.', {
    default: 0.8,
    min: 0.001,
    slider: [0.1, 3],
    curve: 'log',
    only: { shape: ['gyroid'] },
  }),
  thickness: number('The thickness of its tube or its walls.', {
    default: 0.2,
    min: 0,
    slider: [0, 1],
    only: { shape: ['torus', 'gyroid'] },
  }),
  rounding: number('The radius of its edges and corners.', {
    default: 0.03,
    min: 0,
    slider: [0, 0.5],
    only: { shape: ['box', 'cylinder', 'cone', 'octahedron'] },
  }),
  centre: vector('Where its middle is.', { default: [0, 0, 0], slider: [-2, 2] }),
};
type Inputs = InputGlsl<typeof ports>;

/** GLSL for the distance from `q`. Rounding shrinks a solid and then grows it again, so that its faces stay put. */
const GAPS: Record<Inputs['shape'], (inputs: Inputs, once: Once) => string> = {
  sphere: ({ radius }) => `length(q) - ${radius}`,
  box: ({ sides, rounding }, once) =>
    `pastWalls(abs(q) - ${once('vec3', `0.5 * ${sides} - ${rounding}`)}) - ${rounding}`,
  torus: ({ radius, thickness }) => `length(vec2(length(q.xy) - ${radius}, q.z)) - 0.5 * ${thickness}`,
  cylinder: ({ radius, height, rounding }) =>
    `pastWalls(length(q.xz) - ${radius} + ${rounding}, abs(q.y) - 0.5 * ${height} + ${rounding}) - ${rounding}`,
  capsule: ({ radius, height }) => `length(vec3(q.xz, max(abs(q.y) - 0.5 * ${height}, 0.0))) - ${radius}`,
  cone: ({ radius, height, rounding }) =>
    `toCone(vec2(length(q.xz), q.y), max(${radius} - ${rounding}, 0.0), max(0.5 * ${height} - ${rounding}, 0.0)) - ${rounding}`,
  octahedron: ({ radius, rounding }) => `toOctahedron(q, max(${radius} - 1.7320508 * ${rounding}, 0.0)) - ${rounding}`,
  floor: () => 'q.y',
  // The steepest that this sum gets is the root of 3, so it is never more than the true distance.
  gyroid: ({ size, thickness }) =>
    `abs(dot(sin(q * TAU / ${size}), cos(q.yzx * TAU / ${size}))) * ${size} / (TAU * 1.7320508) - 0.5 * ${thickness}`,
};

export default defineProcess({
  doc: 'A solid as a field of distances, to be combined, bent by the space nodes, and drawn by Raymarch or Outline.',
  aliases: ['sdf', 'signed distance', 'primitive', 'sphere', 'box', 'torus', 'gyroid', 'metaball'],
  inputs: ports,
  outputs: {
    out: output('field', 'A brightness of 0.5 on its surface. It falls by 1 for each unit away, and rises within.', {
      distance: true,
    }),
  },
  uses: [distances],
  bodies: {
    out: (inputs, { once, steepening }) => `
      vec3 q = p - ${inputs.centre};
      // A field in a knob makes the surface steeper, and the distance to it less.
      float steepness = ${steepening({ radius: '1.0', sides: '1.0', height: '1.0', thickness: '1.0', centre: '1.0' })};
      return solidAt((${GAPS[inputs.shape](inputs, once)}) / steepness);`,
  },
});
