import agentsGlsl from '../../shaders/agents.glsl?raw';
import beliefs from '../../shaders/beliefs.glsl?raw';
import chance from '../../shaders/chance.glsl?raw';
import geometry from '../../shaders/geometry.glsl?raw';
import planningGlsl from '../../shaders/planning.glsl?raw';
import {
  choice,
  clamp,
  colour,
  count,
  defineProcess,
  field,
  number,
  output,
  pointBuffer,
  points,
  reset,
  resolution,
  rule,
  seedOf,
  stageBuffer,
  toggle,
  vector,
  type BufferGlsl,
  type BufferSpec,
  type InputGlsl,
  type Size,
} from '../../src/core/node';

/** An agent has arrived when it is this near its destination, in field units. */
const ARRIVAL_DISTANCE = 0.05;
const DETOUR_SECONDS = 6;
/** How many goals an agent remembers, and as many threats. They follow the first row of the `minds` buffer. */
const REMEMBERED = 4;
/** The most goals that an agent looks for, and the most threats. */
const MOST_TARGETS = 256;
/** Each agent that plans keeps a map, so their number is capped. */
const MOST_PLANNERS = 128;
/** How far a change of plan spreads across a map in one step, in cells. */
const PLANNING_ROUNDS = 4;
/** How many points of each agent's planned way are given out. */
const ROUTE_POINTS = 48;
const whilePlanning = { only: { planning: ['on'] } };

const ports = {
  sees: field('Their world, usually the camera or a silhouette.'),
  origins: points('Where they start. Unwired, they start anywhere within their bounds.'),
  destinations: points('Where they make for, each for the one that matches its origin. Unwired, they roam.'),
  rules: { ...rule('Further things that act on them, such as a push.'), socket: false },
  goals: { ...points('What they make for, once they have seen it.', { delayed: true }), socket: false },
  threats: { ...points('What they flee, once they have seen it.', { delayed: true }), socket: false },
  memory: number('How long they remember a goal or a threat that is out of sight.', {
    default: 5,
    unit: 's',
    min: 0,
    max: 600,
    slider: [0, 30],
    rate: 'uniform',
  }),
  planning: choice(
    `Whether each remembers the walls that it has seen, and plans a way round them to its goal or destination. Up to ${MOST_PLANNERS} can.`,
    ['off', 'on'],
  ),
  wallMemory: number('How long they remember a wall that is out of sight.', {
    default: 60,
    unit: 's',
    min: 0,
    max: 600,
    slider: [0, 120],
    rate: 'uniform',
    ...whilePlanning,
  }),
  fear: number('How far they keep from where they believe a threat to be.', {
    default: 0.6,
    min: 0.001,
    slider: [0.05, 2],
  }),
  count: count('How many there are.', { default: 6, min: 1, max: 4096, slider: [1, 1000], curve: 'log' }),
  speed: number('How fast they walk in the open, in field units a second.', {
    default: 0.3,
    min: 0,
    max: 20,
    slider: [0, 1.5],
  }),
  seek: toggle('Makes them run to what they see and stay on it, instead of avoiding it.', { default: false }),
  obstacle: choice('Which parts of their world count as something.', ['bright', 'dark']),
  threshold: number('The brightness that divides those parts from the rest.', { default: 0.5 }),
  viewDistance: number('How far they see.', { default: 0.5, min: 0.01, max: 4, slider: [0.05, 2], rate: 'uniform' }),
  viewAngle: number('The width of their field of view.', {
    default: 170,
    unit: '°',
    min: 1,
    max: 360,
    rate: 'uniform',
  }),
  samples: count('How many sight lines each casts in a step.', { default: 12, min: 1, max: 64 }),
  agility: number('How fast they can turn.', { default: 300, unit: '°/s', min: 0, slider: [0, 1000] }),
  wander: number('How much they meander while nothing is in the way.', { default: 0.4, min: 0, max: 1 }),
  size: number('How wide they look to one another; at 0 they pass unseen.', {
    default: 0.06,
    min: 0,
    max: 1,
    slider: [0, 0.3],
    rate: 'uniform',
  }),
  bounds: vector('The width and height within which they stay, as shares of the stage.', {
    default: [0.96, 0.92, 1],
    min: 0.01,
    max: 1,
    slider: [0.01, 1],
    rate: 'uniform',
  }),
  arrival: choice('What one does on reaching its destination.', ['go on to the next', 'restart']),
  patience: number('How long one stays stuck before it changes its habits; 0 is for ever.', {
    default: 2,
    unit: 's',
    min: 0,
    slider: [0, 10],
    rate: 'uniform',
  }),
  colour: colour('Their fixed colour.', { default: '#ff9440', rate: 'uniform' }),
  hueSpread: number('How far their hues differ from that: 1 is all the way round.', {
    default: 0.3,
    min: 0,
    max: 1,
    rate: 'uniform',
  }),
  resolution: {
    ...resolution('256 rows'),
    doc: 'How finely they see. A wall thinner than one of these pixels has gaps.',
  },
  reset: reset('Sends them back to their origins, with their first habits.'),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = {
  buffers: Record<'world' | 'walkers' | 'minds' | 'lines' | 'maps', BufferGlsl>;
  uniforms: Record<'seed' | 'rounds', string>;
};

/** Returns GLSL for the vector from the agent `point` to its destination, or undefined without destinations. */
function toDestination({ destinations }: Inputs): string | undefined {
  if (destinations.count === 0) return undefined;
  return `${destinations(`point.emitter % ${destinations.count}`)}.position.xy - point.position.xy`;
}

/** Returns GLSL that reads one of an agent's beliefs. The rows hold goals first, and then threats. */
function beliefOf(minds: BufferGlsl, agent: string, row: string): string {
  return minds.texel(`ivec2(${agent}, 1 + ${row})`);
}

/** Steers `wish`, the turn that an agent wants, towards its nearest remembered goal. Fleeing threats takes priority. */
function steerByBeliefs({ goals, threats, fear, planning }: Inputs, minds: BufferGlsl): string {
  if (goals.count + threats.count === 0) return '';
  return `Intent intent = AIMLESS;
    for (int row = 0; row < ${REMEMBERED}; row++) {
      desire(intent, p.xy, ${beliefOf(minds, 'index', 'row')});
      dread(intent, p.xy, ${beliefOf(minds, 'index', `${REMEMBERED} + row`)}, ${fear});
    }
    ${planning === 'on' ? 'if (planned) intent.gap = AIMLESS.gap;' : ''}
    wish = intended(intent, ahead, wish);
    haste += intent.alarm;`;
}

/** Returns GLSL that declares `aim`: the nearest goal that `agent` remembers, or else its destination, if `hasAim`. */
function declareAim(inputs: Inputs, minds: BufferGlsl, agent: string): string {
  const destination = toDestination(inputs);
  const remembered = `for (int row = 0; row < ${REMEMBERED}; row++) desire(wanted, point.position.xy, ${beliefOf(minds, agent, 'row')});`;
  return `Intent wanted = AIMLESS;
    ${inputs.goals.count > 0 ? remembered : ''}
    bool hasAim = ${destination ? 'true' : 'wanted.gap < AIMLESS.gap'};
    vec2 aim = point.position.xy + (wanted.gap < AIMLESS.gap ? wanted.towards : ${destination ?? 'vec2(0.0)'});`;
}

/** Steers `wish` along the planned way, until the aim itself is near. */
function steerByPlan(inputs: Inputs, { minds, maps }: Resources['buffers']): string {
  if (inputs.planning === 'off') return '';
  return `${declareAim(inputs, minds, 'index')}
    bool planned = hasAim && distance(aim, p.xy) > 3.0 * MAP_CELL.y;
    vec2 onwards = alongPlan(${maps.sampler}, index, p.xy, 3) - p.xy;
    if (planned) {
      wish = angleTo(ahead, onwards);
      far = min(far, 2.0 * MAP_CELL.y);
    }`;
}

const CELL_OF_MAP = `int who = mapOwner(ivec2(gl_FragCoord.xy));
    ivec2 cell = ivec2(gl_FragCoord.xy) % MAP;`;

function eyeOf({ viewDistance, viewAngle, seek }: Inputs, world: BufferGlsl): string {
  return `Eye(point.position.xy, headingOf(point), ${viewDistance}, radians(${viewAngle}), ${world.pixel}.y, ${seek})`;
}

/** Marks the walls that an agent sees on its map, and rubs out those that it sees are gone. */
function noteWalls(inputs: Inputs, { buffers: { world, walkers, maps } }: Resources): string {
  return `
    ${CELL_OF_MAP}
    if (who >= ${inputs.count}) return vec4(0.0);
    Point point = ${walkers('who')};
    vec4 known = onMap(${maps.sampler}, who, cell);
    float wall = point.life > 0.0 && !${inputs.seek} ? wallSeen(${eyeOf(inputs, world)}, ${world.sampler}, cell) : -1.0;
    known.y = wall < 0.0 ? max(known.y - STEP, 0.0) : wall * (${inputs.wallMemory} + 0.5 * STEP);
    return known;`;
}

function relaxMap(inputs: Inputs, { buffers: { walkers, minds, maps } }: Resources): string {
  return `
    ${CELL_OF_MAP}
    if (who >= ${inputs.count}) return vec4(0.0);
    Point point = ${walkers('who')};
    ${declareAim(inputs, minds, 'who')}
    return relaxed(${maps.sampler}, who, cell, aim, STAGE * ${inputs.bounds}.xy);`;
}

/** One tile for each agent, as shaders/planning.glsl lays them out. */
function mapsBuffer(agents: number, [width, height]: Size): BufferSpec {
  if (agents > MOST_PLANNERS)
    throw new Error(`Up to ${MOST_PLANNERS} agents can plan. Lower the count, or turn planning off.`);
  const columns = Math.floor(32 * clamp(width / height, 0.25, 4) + 0.5);
  return {
    size: [columns * Math.min(agents, 8), 32 * Math.ceil(agents / 8)],
    precision: 'float',
    filter: 'nearest',
    state: true,
  };
}

/** Updates one belief. Each row tracks every `REMEMBERED`th goal or threat, and holds the nearest that is in sight. */
function updateBelief(inputs: Inputs, world: BufferGlsl): string {
  const { goals, threats } = inputs;
  if (goals.count + threats.count === 0) return 'return vec4(0.0);';
  const [goalCount, threatCount] = [goals, threats].map((targets) => Math.min(targets.count, MOST_TARGETS));
  return `int row = int(gl_FragCoord.y) - 1;
      bool threat = row >= ${REMEMBERED};
      Eye eye = ${eyeOf(inputs, world)};
      // A belief expires with time, or at once when the agent sees that the place is empty.
      mind.z = point.age == 0.0 || sees(eye, ${world.sampler}, mind.xy) ? 0.0 : max(mind.z - STEP, 0.0);
      float nearest = 1e9;
      for (int which = row % ${REMEMBERED}; which < (threat ? ${threatCount} : ${goalCount}); which += ${REMEMBERED}) {
        Point thing;
        if (threat) thing = ${threats('which')};
        else thing = ${goals('which')};
        float gap = distance(thing.position.xy, eye.place);
        if (thing.life <= 0.0 || gap >= nearest || !sees(eye, ${world.sampler}, thing.position.xy)) continue;
        nearest = gap;
        mind = vec4(thing.position.xy, ${inputs.memory} + 0.5 * STEP, 0.0);
      }
      return mind;`;
}

/** Marches one sight line through the world, a pixel at a time, until it meets an edge, an agent or the bounds. */
function castSightLine(inputs: Inputs, { buffers: { world, walkers, minds }, uniforms: { seed } }: Resources): string {
  const { samples } = inputs;
  return `
    int who = min(index / ${samples}, ${inputs.count - 1});
    point = ${walkers('who')};
    Habit habit = habitOf(who, ${minds.texel('ivec2(who, 0)')}.w);
    bool within = solid(${world('point.position')}.r), trodden = within && !${inputs.seek};
    // An agent that an obstacle has covered looks all round for the way out.
    float fan = trodden ? TAU : radians(${inputs.viewAngle}) * habit.breadth;
    float aside = (float(index % ${samples}) + chances(index, ${seed}).x) / ${samples}.0 - 0.5;
    vec3 along = vec3(turned(headingOf(point), fan * aside), 0.0);
    float stride = ${world.pixel}.y, far = ${inputs.viewDistance} * habit.depth, reached = 0.0;
    int met = MET_NOTHING;
    while (met == MET_NOTHING && reached < far && point.life > 0.0) {
      reached = min(reached + stride, far);
      vec3 at = point.position + along * reached;
      vec4 seen = ${world('at')};
      if (any(greaterThan(abs(at.xy), STAGE * ${inputs.bounds}.xy))) met = MET_BOUND;
      else if (solid(seen.r) != within) met = MET_EDGE;
      else if (solid(seen.g) && !trodden && reached > 0.5 * ${inputs.size} + 2.0 * stride) met = MET_AGENT;
    }
    return Point(point.position + along * reached, along * reached, point.colour, 1.0, 1.0, point.life, met);`;
}

/** Turns an agent towards its best sight line, and moves it unless that would enter an obstacle. */
function walk(inputs: Inputs, { buffers, uniforms: { seed } }: Resources): string {
  const { world, minds, lines } = buffers;
  const { origins, destinations, samples, seek } = inputs;
  const goal = toDestination(inputs);
  const onArrival =
    inputs.arrival === 'restart' ? 'point.life = 0.0' : `point.emitter = (point.emitter + 1) % ${destinations.count}`;
  return `
    vec2 corner = STAGE * ${inputs.bounds}.xy;
    point.colour = varied(${inputs.colour}, ${inputs.hueSpread}, spreadOut(index));
    if (point.life <= 0.0) {
      vec4 luck = chances(~index, ${seed});
      Point origin = ${origins.count > 0 ? origins(`index % ${origins.count}`) : 'pointAt(vec3(corner * (2.0 * luck.xy - 1.0), 0.0))'};
      vec3 start = vec3(clamp(origin.position.xy, -corner, corner), origin.position.z);
      return Point(start, vec3(CRAWL * turnOf(360.0 * luck.z), 0.0), point.colour, 0.0, 0.0, float(origin.life > 0.0), index);
    }

    Habit habit = habitOf(index, ${minds.texel('ivec2(index, 0)')}.w);
    vec2 ahead = headingOf(point);
    bool within = solid(${world('p')}.r), trodden = within && !${seek};
    float wish = ${inputs.wander} * meander(index, point.age), far = ${inputs.viewDistance} * habit.depth;
    Survey survey = BLIND;
    ${
      goal
        ? `vec2 goal = ${goal};
    wish = 0.5 * wish + angleTo(ahead, turned(goal, habit.detour));
    // The agent need not look beyond its destination.
    far = min(far, max(length(goal), 0.02));
    // At full speed the agent would circle a destination that is close beside it.
    survey.room = length(goal) / clamp(abs(angleTo(ahead, goal)), 0.1, 1.0);`
        : 'wish += 0.15 * habit.detour + homing(p.xy, ahead, corner);'
    }
    float haste = 1.0;
    ${steerByPlan(inputs, buffers)}
    ${steerByBeliefs(inputs, minds)}
    for (int line = 0; line < ${samples}; line++) {
      consider(survey, ${lines(`index * ${samples} + line`)}, ahead, wish, far, within != ${seek});
    }
    float agility = radians(${inputs.agility}), spin = steered(point.size, survey, ${samples}.0, habit.hand, agility);
    point.velocity = vec3(turned(ahead, spin * STEP) * paced(length(point.velocity), survey, haste * ${inputs.speed}, agility), 0.0);
    point.size = 1.0;
    point = ${inputs.rules('point')};
    point.size = spin;

    // Two touching agents may walk on side by side, out of each other's view, so each probes its rim and edges away.
    vec3 move = point.velocity * STEP;
    for (int feeler = 0; feeler < 8; feeler++) {
      vec3 way = vec3(turnOf(45.0 * float(feeler)), 0.0);
      move -= 0.3 * STEP * ${inputs.speed} * way * ${world(`p + way * (0.5 * ${inputs.size} + 2.0 * ${world.pixel}.y)`)}.g;
    }
    if (trodden && survey.edges != vec2(0.0)) move = vec3(normalize(survey.edges) * min(survey.nearest, SHOVE * STEP), 0.0);
    float strides = within || ${seek} ? 0.0 : min(ceil(2.0 * length(move) / ${world.pixel}.y), 512.0);
    bool blocked = false;
    for (float stride = 1.0; stride <= strides && !blocked; stride++) {
      blocked = solid(${world('vec3(clamp(p.xy + move.xy * (stride / strides), -corner, corner), 0.0)')}.r);
    }
    if (blocked) point.velocity = vec3(CRAWL * headingOf(point), 0.0);
    else point.position += move;
    point.position.xy = clamp(point.position.xy, -corner, corner);
    // The age wraps by one period of the meander, to keep float precision.
    point.age += point.age > 256.0 ? STEP - 64.0 : STEP;
    ${goal ? `if (length(goal) < ${ARRIVAL_DISTANCE} + length(move)) ${onArrival};` : ''}
    return point;`;
}

/**
 * Updates the `minds` buffer. Its first row holds each agent's last progress, the seconds since then, and how often the
 * agent has changed its habits. Progress is reaching a new place or, with a destination, coming nearer to it than
 * before, in which case the row holds that distance and the destination's index.
 */
function updateMind(inputs: Inputs, { buffers: { world, walkers, minds } }: Resources): string {
  const goal = toDestination(inputs);
  return `
    vec4 mind = ${minds.texel('ivec2(gl_FragCoord.xy)')};
    Point point = ${walkers('int(gl_FragCoord.x)')};
    if (gl_FragCoord.y > 1.0) {
      ${updateBelief(inputs, world)}
    }
    vec2 now = ${goal ? `vec2(length(${goal}), point.emitter)` : 'point.position.xy'};
    bool progress = ${goal ? `now.x < max(mind.x - 0.01, 4.0 * ${ARRIVAL_DISTANCE}) || now.y != mind.y` : 'distance(now, mind.xy) > 0.15'};
    // A restart ends a detour, and an agent never counts as stuck during a detour.
    mind.w = point.age == 0.0 ? floor(mind.w) : max(floor(mind.w), mind.w - STEP / ${DETOUR_SECONDS}.0);
    mind.xyz = progress || point.age == 0.0 || fract(mind.w) > 0.0 ? vec3(now, 0.0) : mind.xyz + vec3(0.0, 0.0, STEP);
    if (${inputs.patience} > 0.0 && mind.z > ${inputs.patience}) mind.zw = vec2(0.0, mod(mind.w, 64.0) + 1.99);
    return mind;`;
}

export default defineProcess({
  doc: 'Walkers that look about them along random sight lines, and steer by what they see.',
  aliases: [
    'vision',
    'walkers',
    'creatures',
    'pedestrians',
    'avoid',
    'seek',
    'goals',
    'threats',
    'flee',
    'memory',
    'pathfinding',
    'plan',
  ],
  inputs: ports,
  outputs: {
    out: output('points', 'The agents.'),
    sight: output('points', 'Their sight lines. Draw them as streaks of length 1.'),
    beliefs: output(
      'points',
      'Where they believe their goals and threats to be. Streaks of length 1 join each to its believer.',
    ),
    routes: output('points', 'The ways that they have planned. Streaks of length 1 join them up.', whilePlanning),
    view: output('field', 'What the agents see: obstacles in white, and one another in orange.'),
  },
  uses: [chance, geometry, agentsGlsl, beliefs, planningGlsl],
  cost: 8,
  uniforms: { seed: 'float', rounds: 'float' },
  pointCount: (settings) => ({
    out: { count: settings.count, weight: 1 },
    sight: { count: settings.count * settings.samples, weight: 1 },
    beliefs: { count: settings.count * 2 * REMEMBERED, weight: 1 },
    routes: { count: settings.count * ROUTE_POINTS, weight: 1 },
  }),
  buffers: (settings, stage, _needs, fed) => ({
    world: { ...stageBuffer(settings, stage), precision: 'byte' },
    // A walker's `size` field stores its rate of turn, and its `emitter` field the index of its destination.
    walkers: { ...pointBuffer(settings.count), state: true },
    minds: {
      size: [settings.count, fed('goals') + fed('threats') > 0 ? 1 + 2 * REMEMBERED : 1],
      precision: 'float',
      filter: 'nearest',
      state: true,
    },
    lines: pointBuffer(settings.count * settings.samples),
    ...(settings.planning === 'on' && { maps: mapsBuffer(settings.count, stage) }),
  }),
  kernels: [
    {
      writes: 'world',
      glsl: ({ sees, threshold, obstacle }) =>
        `vec4(level(${sees('p')}) ${obstacle === 'bright' ? '>' : '<'} ${threshold}, 0.0, 0.0, 1.0)`,
    },
    {
      kind: 'scatter',
      writes: 'world',
      over: 'walkers',
      marks: 'dot',
      glsl: ({ size }) => `Mark(p.xy, vec2(0.0), ${size}, vec4(0.0, 1.0, 0.0, 0.0))`,
    },
    { kind: 'points', writes: 'lines', glsl: castSightLine },
    { writes: 'maps', glsl: noteWalls, ...whilePlanning },
    { writes: 'maps', glsl: relaxMap, repeat: 'rounds', ...whilePlanning },
    { kind: 'points', writes: 'walkers', over: 'walkers', glsl: walk },
    { writes: 'minds', glsl: updateMind },
  ],
  bodies: {
    out: (_, { buffers }) => `
      point = ${buffers.walkers('index')};
      point.size = 1.0;
      point.emitter = index;
      return point;`,
    sight: ({ samples }, { buffers }) => `
      point = ${buffers.lines('index')};
      point.emitter = index / ${samples};
      return point;`,
    beliefs: ({ memory }, { buffers }) => `
      int who = index / ${2 * REMEMBERED}, row = index % ${2 * REMEMBERED};
      vec4 belief = ${buffers.minds.size[1] > 1 ? beliefOf(buffers.minds, 'who', 'row') : 'vec4(0.0)'};
      Point agent = ${buffers.walkers('who')};
      vec3 place = vec3(belief.xy, agent.position.z);
      vec4 colour = row < ${REMEMBERED} ? agent.colour : vec4(1.0, 0.1, 0.1, 1.0);
      return Point(place, place - agent.position, colour, 1.0, 1.0, min(belief.z / (${memory} + 0.5 * STEP), 1.0), who);`,
    routes: ({ planning }, { buffers }) =>
      planning === 'off'
        ? 'nobody()'
        : `
      int who = index / ${ROUTE_POINTS};
      point = ${buffers.walkers('who')};
      vec2 from = alongPlan(${buffers.maps.sampler}, who, point.position.xy, 2 * (index % ${ROUTE_POINTS}));
      vec2 to = alongPlan(${buffers.maps.sampler}, who, from, 2);
      return Point(vec3(to, point.position.z), vec3(to - from, 0.0), point.colour, 1.0, 1.0, point.life * float(to != from), who);`,
    view: (_, { buffers }) => `
      vec4 seen = ${buffers.world('p')};
      return vec4(mix(seen.rrr, vec3(1.0, 0.58, 0.25), seen.g), 1.0);`,
  },
  create: (context) => ({ step: () => ({ seed: seedOf(context), rounds: PLANNING_ROUNDS }) }),
});
