import noise from '../../shaders/noise.glsl?raw';
import { choice, defineRule, motion, number } from '../../src/core/node';

/** As for the Noise node. */
const PERIOD = 64;

export default defineRule({
  doc: 'Carries points along in eddies, like smoke in still air. The flow neither bunches nor thins them.',
  aliases: ['curl noise', 'turbulence', 'eddies', 'wind', 'swirl', 'flow field'],
  inputs: {
    strength: number('About how fast the air moves, in field units a second.', { default: 0.3, slider: [0, 2] }),
    scale: number('How many eddies there are in one unit.', {
      default: 1.2,
      min: 0,
      max: 1000,
      slider: [0.2, 8],
      curve: 'log',
    }),
    drag: number('How quickly they take up the air’s speed.', { default: 3, unit: '/s', min: 0, slider: [0, 20] }),
    within: choice('Whether the air moves only along the stage, or through space.', ['stage', 'space']),
    ...motion({ speed: 0.2, period: PERIOD, loops: 'circle' }),
  },
  uses: [noise],
  cost: 10,
  glsl: ({ strength, scale, drag, within, phase }, { phaseAcross }) => `
    vec2 loop = fract(vec2(${phase}, ${phaseAcross()}) / ${PERIOD}.0);
    vec3 at = p * ${scale}, own = gradientNoise(at, 0.0, loop);
    mat3 rise = mat3(0.0);
    for (int axis = 0; axis < ${within === 'stage' ? 2 : 3}; axis++) rise[axis] = 200.0 * (gradientNoise(at + 0.005 * mat3(1.0)[axis], 0.0, loop) - own);
    vec3 air = ${within === 'stage' ? 'vec3(rise[1].z, -rise[0].z, 0.0)' : '0.6 * vec3(rise[1].z - rise[2].y, rise[2].x - rise[0].z, rise[0].y - rise[1].x)'};
    point.velocity = mix(${strength} * air, point.velocity, exp(-${drag} * STEP));
    return point;`,
});
