import chance from '../../shaders/chance.glsl?raw';
import geometry from '../../shaders/geometry.glsl?raw';
import {
  STEP_SECONDS,
  angle,
  choice,
  clamp,
  count,
  defineProcess,
  field,
  number,
  output,
  pointBuffer,
  points,
  reset,
  rule,
  scene,
  seedOf,
  trigger,
  vector,
  type BufferGlsl,
  type InputGlsl,
  type InputValues,
  type Size,
} from '../../src/core/node';
import { areaOnScreen } from '../../src/features/scene/screen-area';

const uniform = { rate: 'uniform' } as const;
const share = { min: 0, max: 1, ...uniform };
const steadyOnly = { only: { when: ['steadily'] } };

const changeSpread = (what: string): ReturnType<typeof number> =>
  number(`How much the rates at which their ${what} change differ, as a share of that change.`, {
    default: 0,
    min: 0,
    slider: [0, 2],
    ...uniform,
  });

const ports = {
  emitters: points('Points that each carry the shape with them. Unwired, it stands at the centre.'),
  rules: rule('What acts on them, such as gravity.'),
  count: count('How many can be alive at once. Past that, the oldest make way.', {
    default: 20_000,
    min: 1,
    max: 4_000_000,
    slider: [100, 1_000_000],
    curve: 'log',
  }),
  when: choice('Whether they are born at a rate, or in a burst wherever one of the emitters dies.', [
    'steadily',
    'on death',
  ]),
  rate: number('How many are born in a second.', {
    default: 2000,
    unit: '/s',
    min: 0,
    slider: [1, 100_000],
    curve: 'log',
    ...uniform,
    ...steadyOnly,
  }),
  rateSpread: number('How much that differs from step to step, as a share of the rate.', {
    default: 0,
    ...share,
    ...steadyOnly,
  }),
  ratePer: choice(
    'Whether the rate is for them all, for each square field unit that the shape spans, or for each that it covers on screen.',
    ['all', 'area', 'screen'],
    steadyOnly,
  ),
  camera: scene('The camera through which it is on screen. Unwired, it is seen from the front.', {
    only: { when: ['steadily'], ratePer: ['screen'] },
    socket: false,
  }),
  burst: number('How many are born at a trigger or a death.', {
    default: 500,
    min: 0,
    integer: true,
    slider: [1, 10_000],
    curve: 'log',
    ...uniform,
  }),
  trigger: trigger('Lets off a burst.', steadyOnly),
  shape: choice('Where they are born. From a sphere they fly outwards, and the flat shapes face their direction.', [
    'disc',
    'sphere',
    'ring',
    'square',
    'line',
  ]),
  centre: vector('The middle of the shape, from each emitter if there are any.', {
    default: [0, 0, 0],
    slider: [-2, 2],
    ...uniform,
  }),
  radius: number('From the middle of the shape to its edge.', { default: 0.05, min: 0, slider: [0, 2], ...uniform }),
  direction: angle('Which way they set out, anticlockwise from the right.', { default: 90, ...uniform }),
  tilt: angle('How far that is raised out of the screen.', { slider: [-90, 90], ...uniform }),
  spread: number('The width of the cone in which they set out: 360 is every way.', {
    default: 40,
    unit: '°',
    min: 0,
    max: 360,
    ...uniform,
  }),
  speed: number('How fast they set out, in field units a second.', {
    default: 0.8,
    min: 0,
    slider: [0, 4],
    ...uniform,
  }),
  speedSpread: number('How much their first speeds differ, as a share of the speed.', { default: 0.2, ...share }),
  swirl: number('How fast they also go round the shape’s axis, anticlockwise, in field units a second.', {
    default: 0,
    slider: [-2, 2],
    ...uniform,
  }),
  inherit: number('How much of the emitter’s velocity they take with them.', {
    default: 0,
    slider: [-2, 2],
    ...uniform,
  }),
  lifetime: number('How long they live.', {
    default: 2,
    unit: 's',
    min: 0.001,
    max: 10_000,
    slider: [0.1, 20],
    curve: 'log',
  }),
  lifetimeSpread: number('How much their lifetimes differ, as a share of the lifetime.', { default: 0.3, ...share }),
  size: number('Multiplies the size at which they are drawn.', { default: 1, min: 0, slider: [0, 8], ...uniform }),
  sizeSpread: number('How much their sizes differ, as a share of the size.', { default: 0.3, ...share }),
  sizeChange: number('The size that they gain in a second.', { default: 0, unit: '/s', slider: [-4, 4], ...uniform }),
  sizeChangeSpread: changeSpread('sizes'),
  colour: field('Their first colour. A field gives each the colour of its birthplace.', {
    default: '#ff9440',
    socket: false,
    idleAt: { emitterColour: 1 },
  }),
  hueSpread: number('How far hues differ from that: 1 is all the way round.', {
    default: 0.06,
    ...share,
  }),
  colourSpread: vector('How far red, green and blue each differ from that, either way.', {
    default: [0, 0, 0],
    ...share,
    slider: [0, 1],
  }),
  emitterColour: number('How much they take their emitter’s colour instead.', { default: 0, ...share }),
  colourChange: vector('The red, green and blue that they gain in a second. Fire loses blue first, and then green.', {
    default: [0, 0, 0],
    slider: [-2, 2],
    ...uniform,
  }),
  colourChangeSpread: changeSpread('reds, greens and blues'),
  opacity: number('How opaque they are at first.', { default: 1, min: 0, slider: [0, 1], ...uniform }),
  opacitySpread: number('How much their opacities differ, as a share of the opacity.', { default: 0, ...share }),
  opacityChange: number('The opacity that they gain in a second.', {
    default: 0,
    unit: '/s',
    slider: [-2, 2],
    ...uniform,
  }),
  opacityChangeSpread: changeSpread('opacities'),
  bounds: vector('The width, height and depth beyond which they die, as shares of the stage.', {
    default: [4, 4, 4],
    min: 0,
    slider: [0, 4],
    ...uniform,
  }),
  ground: number('The height below which they die.', { default: -4, slider: [-4, 1] }),
  dimmest: number('One that has faded below this dies.', { default: 0, min: 0, slider: [0, 0.5], ...uniform }),
  reset: reset('Removes them all.'),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = {
  buffers: Record<'crowd' | 'watched', BufferGlsl>;
  uniforms: Record<'seed' | 'first' | 'births', string>;
};

/**
 * For each shape, GLSL for a random position in it at radius 1, where x is the emitter's direction. `place` holds
 * random numbers, and `way` is the particle's own direction.
 */
const SHAPES = {
  disc: 'vec3(0.0, inDisc(place.xy))',
  sphere: 'way * pow(place.x, 1.0 / 3.0)',
  ring: 'vec3(0.0, turnOf(360.0 * place.x))',
  square: 'vec3(0.0, 2.0 * place.xy - 1.0)',
  line: 'vec3(0.0, 2.0 * place.x - 1.0, 0.0)',
};

/** How many emitters are watched for deaths. Each needs at least one particle of its own. */
const watchedCount = (emitters: number, particles: number): number => clamp(emitters, 1, particles);

/**
 * Applies the changes with age to the point `name`. The buffer keeps the colour and size at birth, since a half float
 * would lose the small change that one step makes.
 */
function applyAgeing(inputs: Inputs, name: string): string {
  const { colourChange, opacityChange, sizeChange } = inputs;
  return `vec4 colourRates = 1.0 + vec4(vec3(${inputs.colourChangeSpread}), ${inputs.opacityChangeSpread}) * (2.0 * chances(index, 1.0) - 1.0);
    float sizeRate = 1.0 + ${inputs.sizeChangeSpread} * (2.0 * chances(index, 0.0).y - 1.0);
    ${name}.colour = max(${name}.colour + vec4(${colourChange}, ${opacityChange}) * colourRates * ${name}.age, 0.0);
    ${name}.size = max(${name}.size + ${sizeChange} * sizeRate * ${name}.age, 0.0);`;
}

/** Declares `born`, `parent` and the parent's index `from`. Particles are reused in rotation, the oldest first. */
function decideBirth(inputs: Inputs, { buffers: { watched }, uniforms }: Resources): string {
  const { emitters } = inputs;
  if (inputs.when === 'steadily') {
    return `int from = int(scramble(uint(index) + scramble(uint(${uniforms.seed}))) % ${Math.max(1, emitters.count)}u);
    Point parent = ${emitters.count > 0 ? emitters('from') : 'pointAt(vec3(0.0))'};
    bool born = parent.life > 0.0 && (index + ${inputs.count} - int(${uniforms.first})) % ${inputs.count} < int(${uniforms.births});`;
  }
  const parents = watchedCount(emitters.count, inputs.count);
  const particlesPerEmitter = Math.floor(inputs.count / parents);
  return `int from = index % ${parents}, turn = index / ${parents};
    Point parent = ${watched('from')};
    bool born = hasDied(parent, ${emitters('from')}) && turn < ${particlesPerEmitter};
    born = born && float((turn + ${particlesPerEmitter} - parent.emitter % ${particlesPerEmitter}) % ${particlesPerEmitter}) < ${inputs.burst};`;
}

function stepParticle(inputs: Inputs, resources: Resources): string {
  const { seed } = resources.uniforms;
  return `
    ${decideBirth(inputs, resources)}
    // A particle born partway through the step moves only for the rest of it, so a stream shows no beads.
    float lived = STEP;
    if (born) {
      vec4 aim = chances(index, ${seed}), place = chances(~index, ${seed}), look = 2.0 * chances(index + 0x1000000, ${seed}) - 1.0;
      float ahead = mix(1.0, cos(radians(0.5 * ${inputs.spread})), aim.x);
      vec3 way = vec3(ahead, sqrt(max(1.0 - ahead * ahead, 0.0)) * turnOf(360.0 * aim.y));
      vec3 forward = heading(${inputs.directionTurn}, ${inputs.tiltTurn}), aside = rotated(vec3(0.0, 1.0, 0.0), ${inputs.directionTurn});
      mat3 axes = mat3(forward, aside, cross(forward, aside));
      lived *= aim.w;
      vec3 offset = axes * ${SHAPES[inputs.shape]}, around = cross(forward, offset);
      point = pointAt(parent.position - parent.velocity * lived + ${inputs.centre} + offset * ${inputs.radius});
      point.velocity = axes * way * ${inputs.speed} * (1.0 + ${inputs.speedSpread} * (2.0 * aim.z - 1.0)) + ${inputs.inherit} * parent.velocity;
      // The swirl eases off towards the axis, as a galaxy's does.
      point.velocity += ${inputs.swirl} * around * inversesqrt(dot(around, around) + 0.04);
      point.colour = varied(${inputs.colour('point.position')}, ${inputs.hueSpread}, place.w);
      point.colour = mix(point.colour, varied(parent.colour, ${inputs.hueSpread}, place.w), ${inputs.emitterColour});
      point.colour = channelsVaried(point.colour, ${inputs.colourSpread}, chances(index + 0x2000000, ${seed}).xyz);
      point.colour.a *= ${inputs.opacity} * (1.0 + ${inputs.opacitySpread} * look.x);
      point.size = ${inputs.size} * (1.0 + ${inputs.sizeSpread} * look.y);
      point.emitter = from;
    } else if (point.life > 0.0) {
      point = ${inputs.rules('point')};
    } else {
      return point;
    }
    point.position += point.velocity * lived;
    point.age += lived;
    point.life = 1.0 - point.age / (${inputs.lifetime} * (1.0 + ${inputs.lifetimeSpread} * (2.0 * chances(index, 0.0).x - 1.0)));
    Point seen = point;
    ${applyAgeing(inputs, 'seen')}
    bool dim = max(seen.colour.r, max(seen.colour.g, seen.colour.b)) * seen.colour.a < ${inputs.dimmest};
    bool gone = point.position.y < ${inputs.ground} || any(greaterThan(abs(point.position), vec3(STAGE, 1.0) * ${inputs.bounds}));
    if (dim || gone || point.life < 0.0) point.life = 0.0;
    return point;`;
}

const HAS_DIED_GLSL = `
// Some populations respawn a point in the same step in which it dies.
bool hasDied(Point before, Point now) {
  return before.life > 0.0 && (now.life <= 0.0 || (now.age < before.age && now.age <= STEP));
}`;

function meanRate({ rate, ratePer, radius, shape, centre, camera }: InputValues<typeof ports>, stage: Size): number {
  if (ratePer === 'screen') return rate * areaOnScreen(camera, centre, radius, stage[0] / stage[1]);
  return ratePer === 'all' ? rate : rate * (shape === 'square' ? 4 : Math.PI) * radius ** 2;
}

export default defineProcess({
  doc: 'Throws out particles in three dimensions, which age, change and die: fire, water, sparks and smoke.',
  aliases: ['particle system', 'reeves', 'fire', 'fountain', 'fireworks', 'sparks', 'smoke', 'burst', 'spawn'],
  inputs: ports,
  outputs: { out: output('points', 'The particles.') },
  uses: [chance, geometry, HAS_DIED_GLSL],
  cost: 6,
  uniforms: { seed: 'float', first: 'float', births: 'float' },
  pointCount: (settings) => ({ out: { count: settings.count, weight: 1 } }),
  buffers: (settings, _stage, _needs, fed) => ({
    crowd: { ...pointBuffer(settings.count), state: true },
    // Each emitter as it was a step ago. Its `emitter` field stores which of its particles is born next.
    watched: { ...pointBuffer(watchedCount(fed('emitters'), settings.count)), state: true },
  }),
  kernels: [
    { kind: 'points', writes: 'crowd', over: 'crowd', glsl: stepParticle },
    {
      kind: 'points',
      writes: 'watched',
      over: 'watched',
      only: { when: ['on death'] },
      glsl: ({ emitters, burst, count: total }) => {
        const particlesPerEmitter = Math.floor(total / watchedCount(emitters.count, total));
        return `
          Point now = ${emitters('index')};
          now.emitter = (point.emitter + int(hasDied(point, now)) * int(min(${burst}, ${particlesPerEmitter}.0))) % ${particlesPerEmitter};
          return now;`;
      },
    },
  ],
  bodies: {
    out: (inputs, { buffers }) => `
      point = ${buffers.crowd('index')};
      ${applyAgeing(inputs, 'point')}
      return point;`,
  },
  create: (context) => {
    let nextIndex = 0;
    let pendingBirths = 0;
    return {
      step: (inputs) => {
        pendingBirths +=
          meanRate(inputs, context.stage) * STEP_SECONDS * (1 + inputs.rateSpread * (2 * context.random() - 1));
        const births = Math.min(Math.floor(pendingBirths) + inputs.trigger.length * inputs.burst, inputs.count);
        const first = nextIndex % inputs.count;
        nextIndex = first + births;
        pendingBirths = pendingBirths % 1 || 0;
        return { seed: seedOf(context), first, births };
      },
      reset: () => {
        nextIndex = 0;
        pendingBirths = 0;
      },
    };
  },
});
