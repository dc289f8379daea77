import geometry from '../../shaders/geometry.glsl?raw';
import { angle, choice, defineField, field, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'Wraps the stage round a point, with its bottom edge in the middle, or unwraps a disc to fill the stage.',
  aliases: ['cartopol', 'poltocar', 'radial', 'tunnel', 'cylinder', 'little planet'],
  inputs: {
    source: field('What to bend.'),
    mode: choice('Whether rows become circles, or circles become rows.', ['wrap', 'unwrap']),
    radius: number('The radius of the circle that matches the top of the stage.', {
      default: 1,
      min: 0.001,
      slider: [0.1, 3],
    }),
    rotate: angle('How far the disc is turned, anticlockwise.'),
    centre: vector('The middle of the disc.', { default: [0, 0, 0] }),
  },
  uses: [geometry],
  stretch: ({ mode, radius }) =>
    mode === 'wrap'
      ? `2.0 * STAGE.x / (PI * max(length(q.xy), 0.02)) + max(2.0 / ${radius}, 1.0)`
      : `largest(vec3(PI * spoke.y / STAGE.x, 0.5 * ${radius}, 1.0))`,
  glsl: ({ source, mode, radius, rotate, rotateTurn, centre }) =>
    mode === 'wrap'
      ? `
        vec3 q = unrotated(p - ${centre}, ${rotateTurn});
        vec3 from = vec3(2.0 * STAGE.x * bearing(q.yx), 2.0 * length(q.xy) / ${radius} - 1.0, q.z);
        return ${source('from')};`
      : `
        vec3 spoke = vec3(0.0, 0.5 * (p.y + 1.0) * ${radius}, p.z);
        vec3 from = ${centre} + rotated(spoke, turnOf(${rotate} - 180.0 * p.x / STAGE.x));
        return ${source('from')};`,
});
