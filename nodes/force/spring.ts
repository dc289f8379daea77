import chance from '../../shaders/chance.glsl?raw';
import { defineRule, number, points } from '../../src/core/node';

export default defineRule({
  doc: 'Springs each point to a target of its own, so that a crowd assembles a shape, and flows on when that changes.',
  aliases: ['assemble', 'gather', 'morph', 'goal', 'seek', 'form a word'],
  inputs: {
    targets: points('Where they go, such as a Scatter. The first point goes to the first target, and so on round.'),
    strength: number('The speed that they gain in a second, from 1 away. At 0 they are free.', {
      default: 12,
      min: 0,
      slider: [0, 60],
    }),
    strengthSpread: number('How much that differs from point to point, so that some straggle.', {
      default: 0.5,
      min: 0,
      max: 1,
    }),
    damping: number('At 1 they arrive without overshooting. With less, they swing.', {
      default: 0.8,
      min: 0,
      slider: [0, 2],
    }),
    targetColour: number('How much they take their target’s colour as they near it.', { default: 1, min: 0, max: 1 }),
  },
  uses: [chance],
  cost: 2,
  glsl: ({ targets, strength, strengthSpread, damping, targetColour }) => `
    Point target = ${targets(`index % ${Math.max(1, targets.count)}`)};
    if (target.life <= 0.0) return point;
    float stiffness = ${strength} * exp2(-4.0 * ${strengthSpread} * chances(index, 3.0).x);
    float braking = 2.0 * ${damping} * sqrt(stiffness) * STEP;
    vec3 way = target.position - p;
    // Solved for the velocity at the end of the step, so that no strength is too stiff.
    point.velocity = (point.velocity + stiffness * STEP * way + braking * target.velocity) / (1.0 + braking + stiffness * STEP * STEP);
    point.colour.rgb = mix(point.colour.rgb, target.colour.rgb, 0.08 * ${targetColour} * min(stiffness, 1.0) * exp(-8.0 * length(way)));
    return point;`,
});
