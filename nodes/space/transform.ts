import geometry from '../../shaders/geometry.glsl?raw';
import { angle, defineField, field, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'Stretches, scales, turns and then moves a field.',
  aliases: ['move', 'translate', 'rotate', 'scale', 'zoom', 'flip', 'affine', 'rota'],
  inputs: {
    source: field('What to move.'),
    move: vector('How far it moves, where the stage is 2 tall.', { default: [0, 0, 0], slider: [-2, 2] }),
    rotate: angle('How far it turns about z, anticlockwise.'),
    tilt: angle('How far its right side is raised out of the screen.', { slider: [-90, 90] }),
    scale: number('How many times larger it becomes.', { default: 1, min: 0, slider: [0.1, 10], curve: 'log' }),
    stretch: vector('Multiplies its width, height and depth, and flips them below 0.', {
      default: [1, 1, 1],
      slider: [-2, 2],
    }),
    pivot: vector('The point that it turns and grows about.', { default: [0, 0, 0] }),
  },
  uses: [geometry],
  mirrors: ({ stretch: [x, y], tilt }) => x * y * Math.cos((tilt * Math.PI) / 180) < 0,
  slope: ({ scale, stretch }, slopeOf) =>
    slopeOf('source') / Math.max(1e-4, scale * Math.min(...stretch.map(Math.abs))),
  stretch: ({ pivot }, { steepening }) => {
    const arm = `distance(from, ${pivot})`;
    const levers = {
      move: '1.0',
      pivot: '2.0',
      rotate: `radians(${arm})`,
      tilt: `radians(${arm})`,
      scale: arm,
      stretch: arm,
    };
    return `largest(abs(shrink)) * ${steepening(levers)}`;
  },
  glsl: ({ source, move, rotateTurn, tiltTurn, scale, stretch, pivot }, { once }) => {
    const size = `${scale} * ${stretch}`;
    return `
      vec3 shrink = ${once('vec3', `1.0 / mix(${size}, vec3(1e-4), lessThan(abs(${size}), vec3(1e-4)))`)};
      vec3 from = aligned(p - ${move} - ${pivot}, ${rotateTurn}, ${tiltTurn}) * shrink + ${pivot};
      return ${source('from')};`;
  },
});
