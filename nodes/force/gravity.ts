import geometry from '../../shaders/geometry.glsl?raw';
import { angle, defineRule, number } from '../../src/core/node';

export default defineRule({
  doc: 'Pulls points one way, the same everywhere.',
  aliases: ['fall', 'weight', 'buoyancy', 'accelerate'],
  inputs: {
    strength: number('The speed that they gain in a second. Negative lifts them.', { default: 1, slider: [-4, 4] }),
    direction: angle('Which way they fall, anticlockwise from the right.', { default: -90 }),
    tilt: angle('How far that is raised out of the screen.', { slider: [-90, 90] }),
  },
  uses: [geometry],
  glsl: ({ strength, directionTurn, tiltTurn }) => `
    point.velocity += heading(${directionTurn}, ${tiltTurn}) * ${strength} * STEP;
    return point;`,
});
