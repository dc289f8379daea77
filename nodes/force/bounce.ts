import geometry from '../../shaders/geometry.glsl?raw';
import { angle, choice, defineRule, number, vector, type InputGlsl } from '../../src/core/node';

const planeOnly = { only: { shape: ['plane'] } };

const ports = {
  shape: choice('What they meet: a plane, a sphere from outside, or a bowl, which is a sphere from inside.', [
    'plane',
    'sphere',
    'bowl',
  ]),
  centre: vector('The middle of the sphere, or a place on the plane.', { default: [0, -0.8, 0], slider: [-2, 2] }),
  radius: number('The radius of the sphere.', {
    default: 0.5,
    min: 0,
    slider: [0, 2],
    only: { shape: ['sphere', 'bowl'] },
  }),
  direction: angle('Which way the plane faces, anticlockwise from the right.', { default: 90, ...planeOnly }),
  tilt: angle('How far that is raised out of the screen.', { slider: [-90, 90], ...planeOnly }),
  bounce: number('The share of its speed into the surface that a point gets back.', { default: 0.5, min: 0, max: 1 }),
  friction: number('Kinetic friction: how much the surface slows one that slides.', {
    default: 0.1,
    min: 0,
    slider: [0, 1.5],
  }),
  grip: number('Static friction: one at rest stays until the slope, as rise over run, is steeper than this.', {
    default: 0.2,
    min: 0,
    slider: [0, 1.5],
  }),
  settle: number('One that lands more slowly than this does not bounce. Raise it under strong gravity.', {
    default: 0.1,
    min: 0,
    slider: [0, 0.5],
  }),
};

function normalAndGapGlsl(inputs: InputGlsl<typeof ports>): string {
  const sign = inputs.shape === 'bowl' ? '-' : '';
  return inputs.shape === 'plane'
    ? `vec3 normal = heading(${inputs.directionTurn}, ${inputs.tiltTurn});\n    float gap = dot(arm, normal);`
    : `vec3 normal = ${sign}normalize(arm + vec3(0.0, 1e-9, 0.0));\n    float gap = ${sign}(length(arm) - ${inputs.radius});`;
}

export default defineRule({
  doc: 'Bounces points off a plane or a sphere, with friction. Put it after the forces that press them against it.',
  aliases: ['collide', 'floor', 'wall', 'ground', 'friction', 'slide'],
  inputs: ports,
  uses: [geometry],
  cost: 2,
  glsl: (inputs) => `
    vec3 arm = point.position - ${inputs.centre};
    ${normalAndGapGlsl(inputs)}
    point.position -= normal * min(gap, 0.0);
    // Bounce in the step that would cross the surface, so that no speed can carry a point through.
    float closing = -dot(point.velocity, normal), allowed = max(gap, 0.0) / STEP;
    if (closing <= allowed) return point;
    float impulse = closing > ${inputs.settle} && ${inputs.bounce} > 0.0 ? (1.0 + ${inputs.bounce}) * closing : closing - allowed;
    vec3 slide = point.velocity + normal * closing;
    float sliding = length(slide);
    float lost = sliding <= ${inputs.grip} * impulse ? 1.0 : min(${inputs.friction} * impulse / sliding, 1.0);
    point.velocity += normal * impulse - slide * lost;
    return point;`,
});
