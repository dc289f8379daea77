import geometry from '../../shaders/geometry.glsl?raw';
import waves from '../../shaders/waves.glsl?raw';
import { angle, choice, colour, defineField, motion, number, vector } from '../../src/core/node';

/** For each kind, GLSL for how far along the fade `q` is. `q` is the offset from the centre, in fade lengths. */
const PROGRESS = {
  linear: 'q.x + 0.5',
  radial: 'length(q)',
  angular: 'fract(bearing(q.xy))',
  diamond: 'abs(q.x) + abs(q.y) + abs(q.z)',
};

export default defineField({
  doc: 'A fade between two colours: along a line, out from a point or round it.',
  aliases: ['ramp', 'fade', 'linear', 'radial', 'conic', 'sweep'],
  inputs: {
    kind: choice('The path that the fade takes.', ['linear', 'radial', 'angular', 'diamond']),
    from: colour('The colour where it starts.', { default: '#000000' }),
    to: colour('The colour where it ends.', { default: '#ffffff' }),
    length: number('How long the fade is, where the stage is 2 tall.', {
      default: 2,
      min: 0.001,
      slider: [0.05, 4],
      only: { kind: ['linear', 'radial', 'diamond'] },
    }),
    angle: angle('Which way it points, anticlockwise from the right.', {
      default: 90,
      only: { kind: ['linear', 'angular', 'diamond'] },
    }),
    tilt: angle('How far it points out of the screen, along z at 90.', {
      slider: [-90, 90],
      only: { kind: ['linear', 'angular', 'diamond'] },
    }),
    centre: vector('Where its middle is.', { default: [0, 0, 0] }),
    edges: choice('Whether it stays at its last colour, starts again or fades back.', ['clamp', 'repeat', 'mirror']),
    ...motion({ speed: 0 }),
  },
  uses: [geometry, waves],
  cost: 2,
  slope: ({ kind, length }) => (kind === 'diamond' ? Math.sqrt(3) : 1) / (kind === 'angular' ? 1 : length),
  glsl: (inputs) => {
    const { kind, edges, phase } = inputs;
    const isAngular = kind === 'angular';
    const offset = `(p - ${inputs.centre})${isAngular ? '' : ` / ${inputs.length}`}`;
    const blur = isAngular ? 'PIXEL / (TAU * max(length(q.xy), 1e-6))' : `PIXEL / ${inputs.length}`;
    // A clamped fade moves by swinging its colours there and back, and an angular one has no ends to clamp.
    const amount = {
      clamp: `triangleWave(0.5 * clamp(along, 0.0, 1.0) - ${phase}, 0.5, waveBlur(0.0))`,
      repeat: `sawWave(along - ${phase}, 0.5, waveBlur(${blur}))`,
      mirror: `triangleWave(${isAngular ? '' : '0.5 * '}along - ${phase}, 0.5, waveBlur(0.5 * ${blur}))`,
    }[isAngular && edges === 'clamp' ? 'repeat' : edges];
    return `
      vec3 q = ${kind === 'radial' ? offset : `aligned(${offset}, ${inputs.angleTurn}, ${inputs.tiltTurn})`};
      float along = ${PROGRESS[kind]};
      return unpremultiply(mix(premultiply(${inputs.from}), premultiply(${inputs.to}), ${amount}));`;
  },
});
