import boids from '../../shaders/boids.glsl?raw';
import chance from '../../shaders/chance.glsl?raw';
import {
  choice,
  clamp,
  colour,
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
  vec,
  vector,
  type BufferGlsl,
  type BufferSpec,
  type InputGlsl,
} from '../../src/core/node';

/** How many boids one cell of the grid lists. A cell with more lists a different sample of them in each step. */
const SLOTS_PER_CELL = 8;
const uniform = { rate: 'uniform' } as const;
const needPort = { default: 1, min: 0, slider: [0, 4] } as const;

const ports = {
  sees: field('Obstacles, wherever it is bright: a shape, or a dancer’s silhouette.'),
  origins: points('Where they start. Unwired, they start anywhere within their bounds.'),
  destinations: points('What they follow when nothing is more pressing, each the one that matches its number.'),
  rules: rule('Further things that act on them, such as an attraction.'),
  count: count('How many there are.', { default: 1500, min: 1, max: 500_000, slider: [10, 100_000], curve: 'log' }),
  space: choice('Whether they fly in depth, or keep to the plane of the screen.', ['3D', 'flat']),
  speed: number('How fast they like to fly, in field units a second.', {
    default: 0.5,
    min: 0,
    max: 20,
    slider: [0, 1.5],
  }),
  avoidance: number('First need: how hard they turn from obstacles and from their bounds.', needPort),
  separation: number('Second need: how hard they keep from one another.', needPort),
  alignment: number('Third need: how hard they match their neighbours’ velocity.', needPort),
  cohesion: number('Fourth need: how hard they make for the middle of their neighbours.', needPort),
  follow: number('Last need: how quickly they turn to their destinations.', {
    default: 0.5,
    unit: '/s',
    min: 0,
    max: 60,
    slider: [0, 4],
  }),
  wander: number('How much they meander with the effort that is left.', { default: 0.3, min: 0, max: 1 }),
  agility: number('How fast they can turn. This is the effort that their needs share, in order.', {
    default: 300,
    unit: '°/s',
    min: 0,
    slider: [0, 1000],
  }),
  viewDistance: number('How near another must be to count as a neighbour.', {
    default: 0.15,
    min: 0.001,
    max: 4,
    slider: [0.02, 0.5],
    curve: 'log',
    ...uniform,
  }),
  viewAngle: number('The width of their field of view.', { default: 300, unit: '°', min: 1, max: 360, ...uniform }),
  spacing: number('How near is too near, as a share of the view distance.', { default: 0.5, min: 0.01, max: 1 }),
  threshold: number('The brightness above which a place is an obstacle.', { default: 0.5 }),
  bounds: vector('The width, height and depth within which they stay, as shares of the stage.', {
    default: [0.95, 0.9, 0.9],
    min: 0.01,
    max: 1000,
    slider: [0.01, 2],
    ...uniform,
  }),
  colour: colour('Their colour in the open.', { default: '#4a9dff', ...uniform }),
  crowdColour: colour('Their colour in the thick of the flock.', { default: '#ff9440', ...uniform }),
  hueSpread: number('How far their hues differ from that: 1 is all the way round.', {
    default: 0.1,
    min: 0,
    max: 1,
    ...uniform,
  }),
  reset: reset('Scatters them again.'),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = { buffers: Record<'flock' | 'even' | 'odd', BufferGlsl>; uniforms: Record<'seed' | 'first', string> };

/** The grid's slots alternate between two such buffers, so that a round can read one while it writes the other. */
function slotBuffer(total: number): BufferSpec {
  const bits = clamp(Math.ceil(Math.log2(2 * total)), 12, 20) + Math.log2(SLOTS_PER_CELL / 2);
  return { size: [2 ** Math.ceil(bits / 2), 2 ** Math.floor(bits / 2)], precision: 'byte', filter: 'nearest' };
}

function gridOf({ even: { size } }: Resources['buffers']): {
  entry(cell: string): string;
  pixel(slot: string): string;
} {
  return {
    entry: (cell) => `${SLOTS_PER_CELL / 2} * entryOf(${cell}, ${(size[0] * size[1]) / (SLOTS_PER_CELL / 2)})`,
    pixel: (slot) => `ivec2((${slot}) & ${size[0] - 1}, (${slot}) >> ${Math.log2(size[0])})`,
  };
}

/**
 * One round of filling the grid. Boids are drawn in order from `first`, and each that has no slot yet writes its rank
 * in that order to its cell's next slot. The last write wins, so the boids that still lack a slot have lower ranks.
 */
function fillSlot(round: number): (inputs: Inputs, resources: Resources) => string {
  return (inputs, { buffers, uniforms }) => {
    const { entry, pixel } = gridOf(buffers);
    const last = buffers[round % 2 ? 'even' : 'odd'];
    return `
      point = ${buffers.flock(`(index + int(${uniforms.first})) % ${inputs.count}`)};
      int entry = ${entry(`cellOf(point.position, ${inputs.viewDistance})`)};
      bool standing = point.life > 0.0${round > 0 ? ` && index < queuedAt(${last.texel(pixel(`entry + ${(round - 1) >> 1}`))})` : ''};
      vec2 seat = (vec2(${pixel(`entry + ${round >> 1}`)}) + 0.5) / ${vec(last.size)};
      return Mark((standing ? 2.0 * seat - 1.0 : vec2(4.0)) * STAGE, vec2(0.0), 0.0, seatOf(index, fract(point.position / ${inputs.viewDistance})));`;
  };
}

/** Sums separation, alignment and cohesion over the visible neighbours in the cells around a boid. */
function sumNeighbours(inputs: Inputs, { buffers, uniforms }: Resources): string {
  const { entry, pixel } = gridOf(buffers);
  const far = inputs.viewDistance;
  const flat = inputs.space === 'flat';
  return `vec3 apart = vec3(0.0), along = vec3(0.0), together = vec3(0.0);
    float seen = 0.0, blind = ${inputs.viewAngle} < 360.0 ? cos(radians(0.5 * ${inputs.viewAngle})) : -2.0;
    ivec3 home = cellOf(p, ${far});
    for (int cell = 0; cell < ${flat ? 9 : 27}; cell++) {
      ivec3 beside = ivec3(cell % 3 - 1, cell / 3 % 3 - 1, ${flat ? '0' : 'cell / 9 - 1'});
      int entry = ${entry('home + beside')};
      vec3 toCell = vec3(beside) - fract(p / ${far});
      for (int seat = 0; seat < ${SLOTS_PER_CELL}; seat++) {
        ivec2 at = ${pixel('entry + (seat >> 1)')};
        vec4 sitter = (seat & 1) == 0 ? ${buffers.even.texel('at')} : ${buffers.odd.texel('at')};
        int queued = queuedAt(sitter);
        if (queued < 0) break;
        int who = queued + int(${uniforms.first});
        if (who >= ${inputs.count}) who -= ${inputs.count};
        if (length(toCell + withinCell(sitter)) > 1.0 + SEAT_ERROR) who = index;
        if (who == index) continue;
        Point other = ${buffers.flock('who')};
        vec3 way = other.position - p;
        float gap = length(way);
        if (gap >= ${far} || dot(way, ahead) < blind * gap) continue;
        seen++;
        apart -= unit(way) * max(1.0 - gap / (${inputs.spacing} * ${far}), 0.0);
        along += other.velocity - point.velocity;
        together += way / ${far};
      }
    }`;
}

/** Probes for obstacles ahead and to four sides, out to twice the radius of the boid's tightest turn. */
function probeObstacles({ sees, threshold }: Inputs): string {
  return `vec3 left = unit(vec3(-ahead.y, ahead.x + 1e-6, 0.0)), above = cross(ahead, left);
    float room = clamp(2.0 * speed / max(agility, 1e-3), 0.05, 1.0);
    vec3 clear = -sign(p) * clamp((abs(p) - corner) / (1.5 * room) + 1.0, 0.0, 2.0) * (0.6 + 0.4 * ahead * sign(p));
    bool within = level(${sees('p')}) > ${threshold};
    for (int feeler = 0; feeler < 15; feeler++) {
      int side = feeler % 5;
      float reach = float(feeler / 5 + 1) / 3.0;
      vec3 aside = side == 4 ? vec3(0.0) : (side < 2 ? left : above) * ((side & 1) == 0 ? 1.0 : -1.0);
      vec3 tip = p + (ahead + 0.8 * aside) * depth * room * reach;
      // Each boid has a preferred side for passing an obstacle that is straight ahead.
      vec3 escape = side == 4 ? left * (nature.x < 0.5 ? 0.4 : -0.4) : -aside;
      bool blocked = level(${sees('tip')}) > ${threshold};
      // A boid that is inside an obstacle flies on, towards whichever side is open.
      if (within) clear += blocked ? 0.02 * ahead : 0.2 * (ahead + aside) / reach;
      else if (blocked) clear += 0.4 * (escape - 0.15 * ahead) / reach;
    }`;
}

function fly(inputs: Inputs, resources: Resources): string {
  const { origins, destinations } = inputs;
  const followLeader = `Point leader = ${destinations(`index % ${destinations.count}`)};
    if (leader.life > 0.0) grant(effort, ${inputs.follow} * (speed * unit((leader.position - p) * depth) - point.velocity));`;
  return `
    vec3 depth = vec3(1.0, 1.0, ${inputs.space === 'flat' ? '0.0' : '1.0'}), corner = vec3(STAGE, 1.0) * ${inputs.bounds};
    float speed = ${inputs.speed}, agility = radians(${inputs.agility});
    if (point.life <= 0.0) {
      vec4 luck = 2.0 * chances(index, ${resources.uniforms.seed}) - 1.0, aim = 2.0 * chances(~index, ${resources.uniforms.seed}) - 1.0;
      Point origin = ${origins.count > 0 ? origins(`index % ${origins.count}`) : 'pointAt(corner * luck.xyz)'};
      // Boids that share an origin start a little apart, or separation would have no direction.
      if (index >= ${origins.count || inputs.count}) origin.position += 0.5 * ${inputs.viewDistance} * luck.xyz;
      vec3 way = unit(vec3(sqrt(1.0 - aim.y * aim.y) * turnOf(180.0 * aim.x), aim.y) * depth);
      return Point(origin.position * depth, way * speed, ${inputs.colour}, 0.0, 0.0, float(origin.life > 0.0), index);
    }

    vec3 ahead = unit(point.velocity);
    vec4 nature = chances(index, 1.0);
    ${sumNeighbours(inputs, resources)}
    ${probeObstacles(inputs)}
    vec4 effort = vec4(0.0, 0.0, 0.0, speed * agility);
    grant(effort, ${inputs.avoidance} * effort.w * clear * depth);
    grant(effort, ${inputs.separation} * 5.0 * speed * apart);
    grant(effort, ${inputs.alignment} * 4.0 * along / max(seen, 1.0));
    grant(effort, ${inputs.cohesion} * 3.0 * speed * together / max(seen, 1.0));
    ${destinations.count > 0 ? followLeader : ''}
    grant(effort, ${inputs.wander} * 2.0 * speed * depth * sin(TAU * (point.age * floor(8.0 + 24.0 * nature.yzw) / 64.0 + nature.wxy)));
    point.velocity += effort.xyz * STEP;
    point.velocity = unit(point.velocity) * mix(length(point.velocity), speed, 0.05);
    float crowded = 1.0 - exp(-seen * seen / ${inputs.space === 'flat' ? '200.0' : '900.0'});
    point.colour = mix(point.colour, mix(${inputs.colour}, ${inputs.crowdColour}, crowded), 0.1);
    point.size = 1.0;
    point = ${inputs.rules('point')};
    point.velocity *= depth;
    point.position = (point.position + point.velocity * STEP) * depth;
    point.size = seen;
    // The age wraps by one period of the meander, to keep float precision.
    point.age += point.age > 256.0 ? STEP - 64.0 : STEP;
    return point;`;
}

export default defineProcess({
  doc: 'A flock, in which each keeps clear of obstacles and neighbours, flies as they do, and stays with them.',
  aliases: ['flock', 'birds', 'school', 'fish', 'herd', 'swarm', 'murmuration', 'reynolds'],
  inputs: ports,
  outputs: { out: output('points', 'The boids. Draw them as darts.') },
  uses: [chance, boids],
  cost: 10,
  uniforms: { seed: 'float', first: 'float' },
  pointCount: (settings) => ({ out: weighted(settings.count) }),
  buffers: (settings) => ({
    // A boid's `size` field stores its number of neighbours.
    flock: { ...pointBuffer(settings.count), state: true },
    even: slotBuffer(settings.count),
    odd: slotBuffer(settings.count),
  }),
  kernels: [
    ...Array.from({ length: SLOTS_PER_CELL }, (_, round) => ({
      kind: 'scatter' as const,
      writes: round % 2 ? 'odd' : 'even',
      over: 'flock',
      marks: 'dot' as const,
      solid: true,
      glsl: fillSlot(round),
    })),
    { kind: 'points', writes: 'flock', over: 'flock', glsl: fly },
  ],
  bodies: {
    out: ({ hueSpread }, { buffers }) => `
      point = ${buffers.flock('index')};
      point.colour = varied(point.colour, ${hueSpread}, spreadOut(index));
      point.size = 1.0;
      return point;`,
  },
  create: (context) => ({
    step: (inputs) => ({ seed: seedOf(context), first: Math.floor(context.random() * inputs.count) }),
  }),
});
