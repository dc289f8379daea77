import fluidGlsl from '../../shaders/fluid.glsl?raw';
import {
  REFERENCE_COUNT,
  choice,
  count,
  defineProcess,
  field,
  float,
  number,
  output,
  points,
  reset,
  withRows,
  type BufferSpec,
} from '../../src/core/node';

const fluidOnly = { mode: ['fluid'] };
const CELL = 'ivec2(gl_FragCoord.xy)';
/** Cells are measured on a stage this tall, so that a larger stage behaves the same. */
const ROWS = 512;
/**
 * What a point of weight 1 adds to the gathered sums. A half float stops growing short of infinity as long as each
 * addition is below 16, which this ensures for the heaviest particle at speeds up to `FASTEST`.
 */
const POINT_MASS = 0.05;
const FASTEST = float(30);

/** Converts gathered sums to momentum and density, where an evenly spread crowd has a density of 1. */
function densities(sums: string, [columns, rows]: BufferSpec['size']): string {
  return `${sums} * ${float((columns * rows) / (REFERENCE_COUNT * POINT_MASS))}`;
}

export default defineProcess({
  doc: 'Gathers where points crowd and how they move on a coarse grid, which drifts and disperses, or flows as a fluid.',
  aliases: ['fluid', 'navier-stokes', 'smoke', 'atmosphere', 'density', 'wind'],
  inputs: {
    points: points('Whose crowding and motion it gathers. They may be the ones that it pushes.', { delayed: true }),
    mode: choice('The grid follows the points, or is a fluid that they stir and that cannot be squeezed.', [
      'crowd',
      'fluid',
    ]),
    cell: count('The width of a cell, on a stage 512 pixels tall.', {
      default: 20,
      unit: 'px',
      min: 2,
      max: 128,
      slider: [4, 64],
    }),
    memory: number('How long it takes to follow the points.', {
      default: 0.3,
      unit: 's',
      min: 0.001,
      slider: [0.02, 5],
      curve: 'log',
    }),
    advect: number('How much it drifts with its own velocity.', { default: 1, slider: [0, 3] }),
    disperse: number('How quickly it spreads to neighbouring cells.', {
      default: 10,
      unit: '/s',
      min: 0,
      slider: [0, 60],
    }),
    stir: field('A velocity that stirs the fluid, such as the camera’s optical flow.', { only: fluidOnly }),
    stirring: number('How hard that stirs it.', { default: 6, unit: '/s', slider: [0, 30], only: fluidOnly }),
    pull: number('How hard the points drag the fluid along.', {
      default: 1,
      unit: '/s',
      min: 0,
      slider: [0, 10],
      only: fluidOnly,
    }),
    eddies: number('How much small whirls are kept alive.', {
      default: 1,
      min: 0,
      max: 20,
      slider: [0, 8],
      only: fluidOnly,
    }),
    drag: number('How quickly the fluid comes to rest.', {
      default: 0.3,
      unit: '/s',
      min: 0,
      slider: [0, 3],
      only: fluidOnly,
    }),
    iterations: number('Rounds of the pressure solve in each step.', {
      default: 16,
      min: 0,
      max: 200,
      slider: [0, 60],
      integer: true,
      rate: 'uniform',
      only: fluidOnly,
    }),
    reset: reset('Empties it and stills it.'),
  },
  outputs: {
    out: output('field', 'The pressure, from 0 towards 1. Points spread evenly over the stage give 0.2.'),
    velocity: output(
      'field',
      'The velocity as red and green, in field units a second, for a push, a tilt or a displace.',
    ),
  },
  uses: [fluidGlsl],
  cost: 2,
  uniforms: { rounds: 'float' },
  buffers: ({ cell }, stage) => {
    const grid: BufferSpec = { size: withRows(stage, ROWS / cell), precision: 'float', state: true };
    return {
      gathered: { ...grid, blended: true },
      crowd: grid,
      velocity: grid,
      sides: grid,
      pressures: { ...grid, filter: 'nearest' },
    };
  },
  kernels: [
    {
      // Momentum and density. The mark has the area of one cell, and is shared out between the four nearest.
      kind: 'scatter',
      writes: 'gathered',
      over: 'points',
      marks: 'dot',
      glsl: ({ points: population }, { buffers: { gathered } }) => `
        // Clamp to the last cell's centre. Mass lost past a wall would lower the pressure and draw points there.
        vec2 last = STAGE - 0.5 * ${gathered.pixel};
        float mass = ${float(population.weight * POINT_MASS)} * float(all(lessThanEqual(abs(p.xy), STAGE)));
        vec2 velocity = clamp(point.velocity.xy, -${FASTEST}, ${FASTEST});
        return Mark(clamp(p.xy, -last, last), vec2(0.0), 1.128379 * ${gathered.pixel}.y, vec4(velocity, 1.0, 0.0) * mass);`,
    },
    {
      writes: 'crowd',
      glsl: ({ advect, disperse, memory }, { buffers: { crowd, gathered, velocity } }) => `
        vec3 from = p - vec3(${velocity.texel(CELL)}.xy * ${advect} * STEP, 0.0);
        vec3 x = vec3(${crowd.pixel}.x, 0.0, 0.0), y = vec3(0.0, ${crowd.pixel}.y, 0.0);
        vec4 around = 0.25 * (${['+ x', '- x', '+ y', '- y'].map((side) => crowd(`from ${side}`)).join(' + ')});
        vec4 moved = mix(around, ${crowd('from')}, exp(-${disperse} * STEP));
        return mix(${densities(gathered.texel(CELL), gathered.size)}, moved, exp(-STEP / ${memory}));`,
    },
    {
      writes: 'velocity',
      only: { mode: ['crowd'] },
      glsl: (_, { buffers: { crowd } }) => `vec4(${crowd.texel(CELL)}.xy / (${crowd.texel(CELL)}.z + 0.02), 0.0, 1.0)`,
    },
    {
      writes: 'sides',
      only: fluidOnly,
      glsl: (inputs, { buffers: { sides, gathered } }) => {
        const side = (axis: 'x' | 'y', half: string): string => `
          at = gl_FragCoord.xy + ${half};
          place = p + vec3(${half} * cell, 0.0);
          stirrers = ${densities(gathered('place'), gathered.size)};
          stir = premultiply(${inputs.stir('place')}).xy / cell;
          flow.${axis} = carriedTo(${sides.sampler}, at).${axis} + STEP * (${inputs.eddies} * eddyForce(${sides.sampler}, at) + ${inputs.stirring} * stir).${axis};
          flow.${axis} = mix(stirrers.${axis} / (stirrers.z + 1e-4) / cell.${axis}, flow.${axis}, exp(-${inputs.pull} * STEP * min(stirrers.z, 8.0)));`;
        return `
          vec2 cell = ${sides.pixel}, flow, at, stir;
          vec3 place;
          vec4 stirrers;${side('x', 'vec2(0.5, 0.0)')}${side('y', 'vec2(0.0, 0.5)')}
          // Nothing is faster than crossing the stage in a tenth of a second.
          return vec4(clamp(flow * exp(-${inputs.drag} * STEP), -20.0 / cell, 20.0 / cell), 0.0, 0.0);`;
      },
    },
    {
      writes: 'pressures',
      only: fluidOnly,
      repeat: 'rounds',
      glsl: (_, { buffers }) =>
        `vec4(relaxedPressure(${buffers.pressures.sampler}, ${buffers.sides.sampler}, ${CELL}))`,
    },
    {
      writes: 'sides',
      only: fluidOnly,
      // With no rounds the pressures are stale, and would drive the fluid for ever.
      glsl: (_, { buffers: { pressures, sides }, uniforms: { rounds } }) =>
        `vec4(${rounds} > 0.0 ? projected(${pressures.sampler}, ${sides.sampler}, ${CELL}) : sidesAt(${sides.sampler}, ${CELL}), 0.0, 0.0)`,
    },
    {
      writes: 'velocity',
      only: fluidOnly,
      glsl: (_, { buffers: { sides } }) => `vec4(flowAt(${sides.sampler}, gl_FragCoord.xy) * ${sides.pixel}, 0.0, 1.0)`,
    },
  ],
  bodies: {
    out: (_, { buffers }) => `
      float density = ${buffers.crowd('p')}.z;
      return vec4(vec3(density / (density + 4.0)), 1.0);`,
    velocity: (_, { buffers }) => `vec4(${buffers.velocity('p')}.xy, 0.0, 1.0)`,
  },
  create: () => ({ step: ({ iterations }) => ({ rounds: iterations }) }),
});
