import chance from '../../shaders/chance.glsl?raw';
import smoothRead from '../../shaders/smooth-read.glsl?raw';
import {
  angle,
  count,
  defineProcess,
  field,
  float,
  number,
  output,
  pointBuffer,
  reset,
  resolution,
  rule,
  seedOf,
  stageBuffer,
  weighted,
  type BufferGlsl,
  type BufferSpec,
  type InputGlsl,
  type Size,
} from '../../src/core/node';

const ports = {
  food: field('They are drawn to where this is bright, and thrive there. Wire a camera here.'),
  rules: rule('Further things that act on them.'),
  count: count('How many there are. More draw the same network more finely.', {
    default: 200_000,
    min: 1,
    max: 4_000_000,
    slider: [10_000, 1_000_000],
    curve: 'log',
  }),
  reach: number('How far ahead each smells the trail, which sets the size of the mesh.', {
    default: 0.03,
    min: 0,
    slider: [0.005, 0.3],
    curve: 'log',
  }),
  reachSpread: number('How much their reaches differ, which gives fine veins between the thick ones.', {
    default: 0.8,
    min: 0,
    max: 1,
  }),
  spread: angle('How far to either side each smells.', { default: 25, slider: [0, 90] }),
  steer: angle('How far each turns in a step, towards the stronger smell.', { default: 45, slider: [0, 90] }),
  speed: number('How fast they crawl, in field units a second.', { default: 0.35, min: 0, slider: [0, 1] }),
  crowding: number('A trail smells no stronger past this many times the mean. Less keeps the network finer.', {
    default: 3,
    min: 0.1,
    slider: [1, 30],
    curve: 'log',
  }),
  trails: number('How long a trail lingers.', {
    default: 0.3,
    unit: 's',
    min: 0.001,
    max: 60,
    slider: [0.02, 2],
    curve: 'log',
  }),
  appetite: number('How strongly white food smells, beside a mean trail.', { default: 2, slider: [-10, 20] }),
  lifetime: number('How long one lasts without food before it is born anew, so that the network keeps exploring.', {
    default: 2,
    unit: 's',
    min: 0.1,
    slider: [0.5, 30],
    curve: 'log',
  }),

  resolution: resolution('512 rows'),
  reset: reset('Starts again.'),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = { buffers: Record<'crowd' | 'marks' | 'trail', BufferGlsl>; uniforms: { seed: string } };

/** The rule of Jones's Physarum model (2010): smell ahead and to both sides, turn to the strongest, and move on. */
function crawl(inputs: Inputs, { buffers: { trail }, uniforms: { seed } }: Resources): string {
  const smell = (way: string): string => `${trail(`p + vec3(reach * (${way}), 0.0)`)}.y`;
  return `
    vec4 luck = chances(index, ${seed});
    if (point.life <= 0.0) {
      point = pointAt(vec3((2.0 * luck.xy - 1.0) * STAGE, 0.0));
      point.velocity.xy = turnOf(360.0 * luck.z);
      point.life = 0.01 + luck.w;
      return point;
    }
    vec2 way = normalize(point.velocity.xy + vec2(1e-9, 0.0)), aside = vec2(-way.y, way.x), wide = ${inputs.spreadTurn};
    float reach = ${inputs.reach} * exp2(3.0 * ${inputs.reachSpread} * (spreadOut(index) - 0.5));
    float ahead = ${smell('way')};
    float left = ${smell('wide.x * way + wide.y * aside')};
    float right = ${smell('wide.x * way - wide.y * aside')};
    float side = ahead >= max(left, right) ? 0.0 : ahead < min(left, right) ? sign(luck.x - 0.5) : sign(left - right);
    vec2 turn = turnOf(${inputs.steer} * (side + 0.5 * (luck.y - 0.5)));
    point.velocity = vec3((turn.x * way + turn.y * aside) * max(${inputs.speed}, 1e-6), 0.0);
    point = ${inputs.rules('point')};
    point.position.xy = mod(p.xy + point.velocity.xy * STEP + STAGE, 2.0 * STAGE) - STAGE;
    point.age += STEP;
    point.life -= STEP / ${inputs.lifetime} * (1.0 - ${trail('p')}.z);
    return point;`;
}

/** Holds the trail, whose mean is 1, then how it smells with the food, and then the food alone. */
function spreadTrail(inputs: Inputs, { buffers: { trail, marks } }: Resources): string {
  const around = ['1.0, 1.0', '-1.0, 1.0', '1.0, -1.0', '-1.0, -1.0'].map(
    (corner) => `${trail(`p + vec3(0.3 * vec2(${corner}) * ${trail.pixel}, 0.0)`)}.x`,
  );
  return `
    float laid = ${marks('p')}.x * ${float((trail.size[0] * trail.size[1]) / inputs.count)};
    float strength = mix(laid, 0.25 * (${around.join(' + ')}), exp(-STEP / ${inputs.trails}));
    float food = clamp(level(${inputs.food('p')}), 0.0, 1.0);
    return vec4(strength, min(strength, ${inputs.crowding}) + ${inputs.appetite} * food, food, 1.0);`;
}

export default defineProcess({
  doc: 'Slime mould: a crowd that follows its own trails, and so grows a branching network between its food.',
  aliases: ['physarum', 'slime mould', 'mold', 'veins', 'network', 'mycelium', 'grow'],
  inputs: ports,
  outputs: {
    out: output('field', 'The network, from black to white.'),
    points: output('points', 'The crowd.'),
  },
  uses: [chance, smoothRead],
  cost: 4,
  uniforms: { seed: 'float' },
  pointCount: (settings) => ({ points: weighted(settings.count) }),
  buffers: (
    settings: Pick<Inputs, 'count' | 'resolution'>,
    stage: Size,
  ): Record<keyof Resources['buffers'], BufferSpec> => ({
    crowd: { ...pointBuffer(settings.count), state: true },
    marks: { ...stageBuffer(settings, stage), blended: true },
    trail: { ...stageBuffer({ ...settings, edges: 'repeat' }, stage), state: true },
  }),
  kernels: [
    { kind: 'points', writes: 'crowd', over: 'crowd', glsl: crawl },
    {
      kind: 'scatter',
      writes: 'marks',
      over: 'crowd',
      marks: 'pixel',
      glsl: () => 'Mark(p.xy, vec2(0.0), 0.0, vec4(1.0))',
    },
    { writes: 'trail', glsl: spreadTrail },
  ],
  bodies: {
    out: (_, { buffers }) => `
      float strength = readSmoothly(${buffers.trail.sampler}, stageUv(p)).x;
      return vec4(vec3(strength / (strength + 3.0)), 1.0);`,
    points: (_, { buffers }) => buffers.crowd('index'),
  },
  create: (context) => ({ step: () => ({ seed: seedOf(context) }) }),
});
