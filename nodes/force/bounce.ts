import geometry from '../../shaders/geometry.glsl?raw';
import { angle, choice, defineRule, field, number, vector, type InputGlsl } from '../../src/core/node';

const planeOnly = { only: { shape: ['plane'] } };

const fieldOnly = { only: { shape: ['field'] } };
/** How far apart a field is sampled, to find its slope. */
const SLOPE_STEP = 0.002;

const ports = {
  shape: choice(
    'What they meet: a plane, a sphere from outside, a bowl, which is a sphere from inside, or the bright part of a field.',
    ['plane', 'sphere', 'bowl', 'field'],
  ),
  solids: field(
    'What they cannot enter, where it is bright. Wire a Solids node here, or any field with soft edges.',
    fieldOnly,
  ),
  threshold: number('The brightness at its surface.', { default: 0.5, ...fieldOnly }),
  centre: vector('The middle of the sphere, or a place on the plane.', {
    default: [0, -0.8, 0],
    slider: [-2, 2],
    only: { shape: ['plane', 'sphere', 'bowl'] },
  }),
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

/** A field's slope gives the surface's normal, and how far off it is. */
function fieldSurfaceGlsl({ solids, threshold }: InputGlsl<typeof ports>): string {
  return `vec4 levels;
    for (int tap = 0; tap < 4; tap++) levels[tap] = level(${solids(`point.position + ${SLOPE_STEP} * vec3(equal(ivec3(tap), ivec3(0, 1, 2)))`)});
    vec3 fall = (levels.w - levels.xyz) / ${SLOPE_STEP};
    if (length(fall) < 1e-3) return point;
    vec3 normal = normalize(fall);
    // Deep inside, a shallow slope would put the surface too far away.
    float gap = max((${threshold} - levels.w) / length(fall), -0.05);`;
}

function normalAndGapGlsl(inputs: InputGlsl<typeof ports>): string {
  if (inputs.shape === 'field') return fieldSurfaceGlsl(inputs);
  const sign = inputs.shape === 'bowl' ? '-' : '';
  const arm = `vec3 arm = point.position - ${inputs.centre};\n    `;
  return inputs.shape === 'plane'
    ? `${arm}vec3 normal = heading(${inputs.directionTurn}, ${inputs.tiltTurn});\n    float gap = dot(arm, normal);`
    : `${arm}vec3 normal = ${sign}normalize(arm + vec3(0.0, 1e-9, 0.0));\n    float gap = ${sign}(length(arm) - ${inputs.radius});`;
}

export default defineRule({
  doc: 'Bounces points off a plane, a sphere or a scene’s solids, with friction. Put it after the forces that press them against it.',
  aliases: ['collide', 'floor', 'wall', 'ground', 'friction', 'slide'],
  inputs: ports,
  uses: [geometry],
  cost: 2,
  glsl: (inputs) => `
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
