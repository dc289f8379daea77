import chance from '../../shaders/chance.glsl?raw';
import smoothRead from '../../shaders/smooth-read.glsl?raw';
import {
  choice,
  defineProcess,
  field,
  number,
  output,
  reset,
  resolution,
  seedOf,
  stageBuffer,
  vec,
} from '../../src/core/node';

/** The feed and kill rates of the Gray–Scott model, for each regime. */
const REGIMES = {
  coral: [0.0545, 0.062],
  maze: [0.029, 0.057],
  spots: [0.03, 0.062],
  mitosis: [0.033, 0.063],
  holes: [0.039, 0.058],
  worms: [0.046, 0.063],
  chaos: [0.022, 0.052],
  waves: [0.016, 0.049],
};
type Regime = keyof typeof REGIMES;
const NEIGHBOURS = { sides: ['1, 0', '-1, 0', '0, 1', '0, -1'], corners: ['1, 1', '-1, 1', '1, -1', '-1, -1'] };

export default defineProcess({
  doc: 'Two chemicals that react and spread, and so grow coral, mazes, spots or waves.',
  aliases: ['reaction', 'gray-scott', 'turing', 'coral', 'morphogenesis', 'grow'],
  inputs: {
    source: field('Growth starts wherever this is bright.'),
    regime: choice(
      'What grows. Changing it carries on from what is there.',
      Object.keys(REGIMES) as [Regime, ...Regime[]],
    ),
    habitat: number('Where it can live: at 0 it withers. Wire a silhouette or text here.', {
      default: 1,
      min: 0,
      max: 1,
      socket: true,
    }),
    feed: number('Is added to the regime’s feed rate, in thousandths.', {
      default: 0,
      min: -100,
      max: 100,
      slider: [-20, 20],
    }),
    kill: number('Is added to the regime’s kill rate, in thousandths. More thins it.', {
      default: 0,
      min: -100,
      max: 100,
      slider: [-5, 5],
    }),
    size: number('How coarse the pattern is, as a share of the coarsest that the resolution allows.', {
      default: 1,
      min: 0.4,
      max: 1,
    }),
    specks: number('How thickly it is sown at the start, and a little ever after.', {
      default: 0.3,
      min: 0,
      slider: [0, 2],
    }),
    iterations: number('How many times it reacts in each step, which is how fast it grows.', {
      default: 12,
      min: 0,
      max: 64,
      slider: [0, 32],
      integer: true,
      rate: 'uniform',
    }),
    resolution: resolution('256 rows'),
    reset: reset('Clears it, and sows it again.'),
  },
  outputs: { out: output('field', 'The growth, from black to about white.') },
  uses: [chance, smoothRead],
  cost: 2,
  uniforms: { seed: 'float', sown: 'float' },
  buffers: (settings, stage) => {
    const spec = { ...stageBuffer(settings, stage), precision: 'float', filter: 'nearest' } as const;
    // `chemicals` holds how much of the first is used up, and how much there is of the second, so that zeros are empty.
    return { rates: spec, chemicals: { ...spec, state: true }, shown: stageBuffer(settings, stage) };
  },
  kernels: [
    {
      writes: 'rates',
      glsl: ({ source, regime, habitat, feed, kill, size, specks }, { uniforms: { seed, sown } }) => `
        vec2 rates = ${vec(REGIMES[regime])} + 0.001 * vec2(${feed}, ${kill} + 20.0 * (1.0 - ${habitat}));
        ivec2 plot = ivec2(gl_FragCoord.xy) / 10;
        vec2 luck = chances(plot.y * 4096 + plot.x, ${seed}).xy;
        bool starts = level(${source('p')}) > 0.5 || luck.x + luck.y / 65536.0 < ${specks} * ${sown} * step(0.5, ${habitat});
        return vec4(max(rates, 0.0), ${size} * ${size}, starts);`,
    },
    {
      writes: 'chemicals',
      repeat: 'iterations',
      glsl: (_, { buffers: { chemicals, rates } }) => {
        const sumOf = (offsets: string[]): string =>
          offsets.map((offset) => `${chemicals.texel(`here + ivec2(${offset})`)}.xy`).join(' + ');
        return `
        ivec2 here = ivec2(gl_FragCoord.xy);
        vec4 rate = ${rates('p')};
        vec2 own = ${chemicals('p')}.xy;
        vec2 spread = 0.2 * (${sumOf(NEIGHBOURS.sides)}) + 0.05 * (${sumOf(NEIGHBOURS.corners)}) - own;
        own += rate.z * vec2(1.0, 0.5) * spread + (1.0 - own.x) * own.y * own.y - vec2(rate.x, rate.x + rate.y) * own;
        // What has all but died away is dropped, since a CPU is slow with the smallest floats.
        own = min(own, 1.0) * step(1e-9, own);
        return vec4(rate.w > 0.5 ? vec2(0.5, 0.35) : own, 0.0, 1.0);`;
      },
    },
    { writes: 'shown', glsl: (_, { buffers }) => `vec4(vec3(2.5 * ${buffers.chemicals('p')}.y), 1.0)` },
  ],
  bodies: { out: (_, { buffers }) => `readSmoothly(${buffers.shown.sampler}, stageUv(p))` },
  create: (context) => {
    let isSown = false;
    return {
      step: ({ iterations }) => {
        const sown = isSown ? 0.0003 : 0.1;
        isSown ||= iterations > 0;
        return { iterations, sown, seed: seedOf(context) };
      },
      reset: () => void (isSown = false),
    };
  },
});
