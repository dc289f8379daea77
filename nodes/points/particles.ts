import chance from '../../shaders/chance.glsl?raw';
import geometry from '../../shaders/geometry.glsl?raw';
import {
  STEP_SECONDS,
  angle,
  choice,
  count,
  weighted,
  defineProcess,
  field,
  number,
  output,
  pointBuffer,
  points,
  reset,
  rule,
  seedOf,
  vector,
  type InputGlsl,
} from '../../src/core/node';

const ownColour = { idleAt: { emitterColour: 1 } };
const share = { min: 0, max: 1, rate: 'uniform' } as const;

const ports = {
  emitters: points('Where they are born: agents, a pattern, or any points. Unwired, it is the centre.'),
  altitude: field('The ground that steers them and keeps them alive, by its brightness.'),
  rules: rule('Further things that act on them, such as a push.'),
  count: count('How many there are. Changing it restarts them, and more each count for less, so the look stays.', {
    default: 20_000,
    min: 1,
    max: 4_000_000,
    slider: [100, 1_000_000],
    curve: 'log',
  }),
  speed: number('How fast they set out, in field units a second.', {
    default: 0.35,
    min: 0,
    slider: [0, 1.5],
    rate: 'uniform',
  }),
  turnLeft: number('Radians turned in a step for each unit by which the left is higher. Negative turns away.', {
    default: 0.25,
    slider: [-3, 3],
  }),
  turnRight: number('Radians turned in a step for each unit by which the right is higher. Negative turns away.', {
    default: 0.25,
    slider: [-3, 3],
  }),
  speedUp: number('Speed gained in a step for each unit by which the ground ahead is higher than behind.', {
    default: 0,
    slider: [-0.2, 0.2],
  }),
  slowDown: number('Speed lost in a step for each unit by which the ground ahead is lower than behind.', {
    default: 0,
    slider: [-0.2, 0.2],
  }),
  reach: number('How far from itself each feels the ground.', {
    default: 0.008,
    min: 0,
    slider: [0.002, 0.1],
    curve: 'log',
  }),
  wander: number('How much they turn at random.', { default: 0, min: 0, slider: [0, 2] }),
  drag: number('How quickly they lose speed.', { default: 0, unit: '/s', min: 0, slider: [0, 5] }),
  fastest: number('The speed that they cannot pass.', { default: 3, min: 0, slider: [0, 5] }),
  lifeAltitude: number('On ground lower than this, they lose a life in each step.', {
    default: 0.2,
    slider: [-0.2, 1],
  }),
  lives: number('How many lives each has. With none left it restarts.', {
    default: 90,
    min: 1,
    max: 100_000,
    slider: [2, 1000],
    curve: 'log',
  }),
  lifetime: number('How long even the luckiest lives; 0 is for ever.', {
    default: 0,
    unit: 's',
    min: 0,
    max: 10_000,
    slider: [0, 30],
  }),
  slowest: number('One that is slower than this restarts.', { default: 0, min: 0, slider: [0, 0.5] }),
  edges: choice('What happens at the edge of the stage.', ['restart', 'bounce', 'wrap']),
  direction: angle('Which way they set out, anticlockwise from the right.', { rate: 'uniform' }),
  spread: number('The width of the fan in which they set out.', {
    default: 360,
    unit: '°',
    min: 0,
    max: 360,
    rate: 'uniform',
  }),
  speedSpread: number('How much their first speeds differ, as a share of the speed.', { default: 0.2, ...share }),
  radius: number('How far from the emitter they may be born.', {
    default: 0.01,
    min: 0,
    slider: [0, 1],
    rate: 'uniform',
  }),
  inherit: number('How much of the emitter’s velocity they take with them.', {
    default: 0,
    slider: [-2, 2],
    rate: 'uniform',
  }),
  stagger: number('How long it takes for all to be born, after a start.', {
    default: 1,
    unit: 's',
    min: 0,
    slider: [0, 10],
    rate: 'uniform',
  }),
  colour: field('Their fixed colour. A field gives each the colour of its birthplace.', {
    default: '#ff9440',
    socket: false,
    ...ownColour,
  }),
  hueSpread: number('How far hues differ from that: 1 is all the way round.', {
    default: 0.12,
    ...share,
    ...ownColour,
  }),
  colourSpread: vector('How far red, green and blue each differ from that, either way.', {
    default: [0, 0, 0],
    ...share,
    slider: [0, 1],
    ...ownColour,
  }),
  huePer: choice(
    'Whether each particle draws its own colour, or all from one emitter share one.',
    ['particle', 'emitter'],
    ownColour,
  ),
  emitterColour: number('How much they take their emitter’s colour instead.', { default: 0, ...share }),
  reset: reset('Starts them all again.'),
};

const EDGES = {
  restart: 'if (any(greaterThan(abs(point.position.xy), STAGE))) point.life = 0.0;',
  bounce: `vec2 beyond = point.position.xy - clamp(point.position.xy, -STAGE, STAGE);
    point.position.xy -= 2.0 * beyond;
    point.velocity.xy = mix(point.velocity.xy, -sign(beyond) * abs(point.velocity.xy), notEqual(beyond, vec2(0.0)));`,
  wrap: 'point.position.xy = mod(point.position.xy + STAGE, 2.0 * STAGE) - STAGE;',
};

function stepParticle(inputs: InputGlsl<typeof ports>): string {
  const { altitude, lives, lifetime } = inputs;
  return `
    float speed = length(point.velocity.xy);
    vec3 ahead = speed > 0.0 ? vec3(point.velocity.xy / speed, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 forward = ahead * ${inputs.reach}, leftward = vec3(-forward.y, forward.x, 0.0);
    float front = level(${altitude('p + forward')}), back = level(${altitude('p - forward')});
    float left = level(${altitude('p + leftward')}), right = level(${altitude('p - leftward')});
    float turn = (left - right) * (left > right ? ${inputs.turnLeft} : ${inputs.turnRight}) + ${inputs.wander} * (luck.x - 0.5);
    speed += (front - back) * (front > back ? ${inputs.speedUp} : ${inputs.slowDown});
    // The velocity is the only record of the heading, so the speed never drops to zero.
    point.velocity.xy = rotated(ahead, vec2(cos(turn), sin(turn))).xy * max(speed, 1e-6);
    point = ${inputs.rules('point')};
    speed = max(length(point.velocity), 1e-9);
    point.velocity *= min(exp(-${inputs.drag} * STEP), ${inputs.fastest} / speed);
    point.position += point.velocity * STEP;
    point.age += STEP;
    if (0.25 * (front + back + left + right) < ${inputs.lifeAltitude}) point.life -= 1.0001 / ${lives};
    if (${lifetime} > 0.0) point.life -= STEP / ${lifetime};
    if (length(point.velocity) < ${inputs.slowest}) point.life = 0.0;
    ${EDGES[inputs.edges]}`;
}

function spawnParticle(inputs: InputGlsl<typeof ports>, seed: string): string {
  const { emitters } = inputs;
  return `
    vec4 more = chances(~index, ${seed});
    int from = int(scramble(uint(index) + scramble(uint(${seed}))) % ${Math.max(1, emitters.count)}u);
    Point parent = ${emitters.count > 0 ? emitters('from') : 'pointAt(vec3(0.0))'};
    // The first life is cut short at random, or particles would die and be reborn in waves for ever.
    point.life = parent.life > 0.0 ? (point.age > 0.0 ? 1.0 : luck.x) : 0.0;
    float speed = ${inputs.speed} * (1.0 + ${inputs.speedSpread} * (2.0 * luck.y - 1.0));
    point.velocity = vec3(turnOf(${inputs.direction} + ${inputs.spread} * (luck.z - 0.5)) * max(speed, 1e-6), 0.0);
    point.velocity += ${inputs.inherit} * parent.velocity;
    // The birth falls at a random moment within the step, so a stream shows no rings or beads.
    point.position = parent.position + vec3(${inputs.radius} * inDisc(more.xy), 0.0) + (point.velocity - parent.velocity) * STEP * more.z;
    vec4 own = varied(${inputs.colour('point.position')}, ${inputs.hueSpread}, ${inputs.huePer === 'emitter' ? 'spreadOut(from)' : 'luck.w'});
    own = channelsVaried(own, ${inputs.colourSpread}, ${inputs.huePer === 'emitter' ? 'chances(from, 2.0)' : `chances(index + 0x1000000, ${seed})`}.xyz);
    point.colour = mix(own, parent.colour, ${inputs.emitterColour});
    point.size = 1.0;
    point.age = 0.0;
    point.emitter = from;`;
}

export default defineProcess({
  doc: 'A crowd of particles that feel the altitude around them, turn by it, and live while it is high enough.',
  aliases: ['swarm', 'emit', 'dust'],
  inputs: ports,
  outputs: { out: output('points', 'The particles.') },
  uses: [chance, geometry],
  cost: 8,
  uniforms: { seed: 'float', born: 'float' },
  pointCount: (settings) => ({ out: weighted(settings.count) }),
  buffers: (settings) => ({ crowd: { ...pointBuffer(settings.count), state: true } }),
  kernels: [
    {
      kind: 'points',
      writes: 'crowd',
      over: 'crowd',
      glsl: (inputs, { uniforms: { seed, born } }) =>
        [
          `vec4 luck = chances(index, ${seed});`,
          `if (point.life > 0.0) {${stepParticle(inputs)}\n}`,
          `if (point.life <= 0.0 && float(index) < ${born}) {${spawnParticle(inputs, seed)}\n}`,
          'return point;',
        ].join('\n'),
    },
  ],
  bodies: { out: (_, { buffers }) => buffers.crowd('index') },
  create: (context) => {
    let bornShare = 0;
    return {
      step: (inputs) => {
        bornShare = Math.min(1, bornShare + STEP_SECONDS / inputs.stagger);
        return { seed: seedOf(context), born: bornShare * inputs.count };
      },
      reset: () => void (bornShare = 0),
    };
  },
});
