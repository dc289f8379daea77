import chainGlsl from '../../shaders/chain.glsl?raw';
import chance from '../../shaders/chance.glsl?raw';
import {
  angle,
  choice,
  colour,
  count,
  defineProcess,
  field,
  float,
  motion,
  number,
  output,
  pointBuffer,
  points,
  reset,
  seedOf,
  text,
  vec,
  vector,
  type BufferGlsl,
  type InputGlsl,
} from '../../src/core/node';

/** How many output points lie along each link. */
const POINTS_PER_LINK = 8;
/** How many places each chain samples in a step, in search of a bright one. */
const SEARCH_SAMPLES = 48;
const SOLVER_ITERATIONS = 6;
/** How many joints have an angle of their own. The joints after those repeat them. */
const ANGLES = 8;
const MOST_LINKS = 32;
const uniform = { rate: 'uniform' } as const;
const reaching = { only: { mode: ['reach'] } };
const list = { default: '', rate: 'structural', commitsOnFinish: true } as const;

const anglePorts = Object.fromEntries(
  Array.from({ length: ANGLES }, (_, joint) => [
    `bend${joint + 1}`,
    angle(`How far joint ${joint + 1} is bent, anticlockwise. Every ${ANGLES}th joint after it is bent alike.`, {
      ...uniform,
      only: { mode: ['angles'], links: Array.from({ length: MOST_LINKS - joint }, (_link, more) => joint + 1 + more) },
    }),
  ]),
) as Record<`bend${number}`, ReturnType<typeof angle>>;

const ports = {
  sees: field('What they reach for, wherever it is bright, such as a dancer’s silhouette.', reaching),
  origins: points('Where they are rooted. Unwired, they stand in a row along the bottom of the stage.'),
  destinations: {
    ...points('What they reach for while they see nothing, each for the one that matches its number.'),
    ...reaching,
  },
  count: count('How many chains there are.', { default: 5, min: 1, max: 1024, slider: [1, 100], curve: 'log' }),
  links: count('How many links each has.', { default: 16, min: 1, max: MOST_LINKS }),
  mode: choice('Whether they reach for a place, or follow the angles that you give their joints.', ['reach', 'angles']),
  ...anglePorts,
  length: number('How long each is.', { default: 1.5, min: 0.001, slider: [0.1, 3], ...uniform }),
  lengths: text('How long each link is beside the others, from the root, such as “3 2 1”. A short list repeats.', list),
  lengthSpread: number('How much their lengths differ, as a share of the length.', {
    default: 0,
    min: 0,
    max: 0.9,
    ...uniform,
  }),
  limit: angle('How far a joint can bend, the one at the root too.', {
    default: 40,
    min: 0,
    max: 180,
    slider: [0, 180],
    ...uniform,
    ...reaching,
  }),
  limits: text('Each joint’s own limit in degrees, from the root, such as “180 90 20”. A short list repeats.', list),
  facing: choice('Whether they grow in one direction, or towards a place, or away from it.', [
    'direction',
    'inwards',
    'outwards',
  ]),
  direction: angle('Which way they grow, anticlockwise from the right.', {
    default: 90,
    only: { facing: ['direction'] },
    ...uniform,
  }),
  centre: vector('That place.', { default: [0, 0, 0], only: { facing: ['inwards', 'outwards'] }, ...uniform }),
  tip: choice(
    'Whether the last link may point any way, or is to point one way as it reaches.',
    ['free', 'aimed'],
    reaching,
  ),
  tipDirection: angle('That way, anticlockwise from the right.', {
    default: -90,
    ...uniform,
    only: { mode: ['reach'], tip: ['aimed'] },
  }),
  fastest: number('The speed that a tip cannot pass as it reaches, in field units a second.', {
    default: 1.5,
    min: 0,
    slider: [0, 5],
    ...uniform,
    ...reaching,
  }),
  sway: number('How much they writhe.', { default: 0.5, min: 0, max: 2, slider: [0, 1], ...uniform, ...reaching }),
  ...motion({ speed: 0.2, slider: [-1, 1] }),
  threshold: number('The brightness above which they reach for a place.', { default: 0.5, ...uniform, ...reaching }),
  size: number('Multiplies the size at which the root is drawn. They taper to 1 at the tip.', {
    default: 8,
    min: 0,
    slider: [1, 30],
    ...uniform,
  }),
  colour: colour('Their colour at the root.', { default: '#2a48d8', ...uniform }),
  tipColour: colour('Their colour at the tip.', { default: '#ff9440', ...uniform }),
  hueSpread: number('How far their hues differ from that: 1 is all the way round.', {
    default: 0.1,
    min: 0,
    max: 1,
    ...uniform,
  }),
  reset: reset('Straightens them.'),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = { buffers: Record<'aims' | 'joints', BufferGlsl>; uniforms: { seed: string } };

/** Picks a chain's target. It keeps the current bright place until that goes dark or a sample finds a nearer one. */
function pickTarget(inputs: Inputs, { buffers: { joints }, uniforms: { seed } }: Resources): string {
  const { destinations, links } = inputs;
  return `
    int first = min(index, ${inputs.count - 1}) * ${links + 1};
    vec3 tip = ${joints(`first + ${links}`)}.position, home = mix(tip, ${joints('first')}.position, 0.15), last = p;
    float nearest = 1e9;
    for (int glance = 0; glance < ${SEARCH_SAMPLES}; glance++) {
      vec4 luck = chances(index * ${SEARCH_SAMPLES} + glance, ${seed});
      vec2 at = (glance & 1) == 0 ? last.xy + 0.4 * luck.z * inDisc(luck.xy) * float(glance > 0) : STAGE * (2.0 * luck.xy - 1.0);
      float gap = distance(at, home.xy);
      if (gap >= nearest || level(${inputs.sees('vec3(at, 0.0)')}) <= ${inputs.threshold}) continue;
      nearest = gap;
      point = pointAt(vec3(at, 0.0));
    }
    if (nearest < 1e9) return point;
    point = ${destinations(`index % ${destinations.count}`)};
    return point;`;
}

/** Reads a list of numbers from 0 to `most`, and repeats it to give one for each link. */
function perLink(name: string, typed: string, links: number, most: number): number[] | undefined {
  // One comma between digits could be a decimal comma, so it is refused. Several can only separate.
  const words = typed.split(/^[^\s;]*,[^\s;]*,[^\s;]*$/.test(typed.trim()) ? /[\s,]+/ : /,?[\s;]+/).filter(Boolean);
  const values = words.map((word) => {
    const value = Number(word.replace(/°$/, ''));
    if (value >= 0 && value <= most) return value;
    throw new Error(
      `${name} must be numbers from 0 to ${most} with spaces between them and a point for decimals, and has “${word.slice(0, 20)}”.`,
    );
  });
  return words.length > 0
    ? Array.from({ length: links }, (_, link) => values[link % values.length] as number)
    : undefined;
}

/** Returns GLSL that declares the arrays `lengths` and `limits`. */
function declareLinks(inputs: Inputs): string {
  const { links, lengths: typedLengths, limits: typedLimits } = inputs;
  const lengths = perLink('Lengths', typedLengths, links, 1000) ?? Array<number>(links).fill(1);
  const limits = perLink('Limits', typedLimits, links, 180)?.map((degrees) => (degrees * Math.PI) / 180);
  const total = lengths.reduce((sum, length) => sum + length);
  if (lengths.includes(0)) throw new Error('Lengths must all be more than 0.');
  const assignments = lengths.map((length, joint) => {
    const limit = limits?.[joint];
    const turn = limit === undefined ? inputs.limitTurn : vec([Math.cos(limit), Math.sin(limit)]);
    return `lengths[${joint}] = ${float((length * links) / total)}; limits[${joint}] = ${turn};`;
  });
  return ['float lengths[MOST_LINKS];', 'vec2 limits[MOST_LINKS];', ...assignments].join('\n    ');
}

/** Forward kinematics: each link is the last, turned by its joint's angle within that joint's limit. */
function followAngles(inputs: Inputs): string {
  const turns = Array.from({ length: inputs.links }, (_, joint) => {
    const before = joint > 0 ? `links[${joint - 1}]` : 'grows';
    const limit = `atan(abs(limits[${joint}].y), limits[${joint}].x)`;
    const asked = `radians(${Reflect.get(inputs, `bend${(joint % ANGLES) + 1}`)})`;
    const bend = inputs.limits.trim() ? `clamp(${asked}, -${limit}, ${limit})` : asked;
    return `links[${joint}] = spun(${before}, vec3(0.0, 0.0, ${bend}));`;
  });
  return turns.join('\n    ');
}

/** One round of the solver. An aimed tip first has the other links bring its joint to where that must be. */
function solverRound({ links, tip, tipDirectionTurn }: Inputs): string {
  const reach = `reachFor(links, ${links}, goal, grows, lengths, limits);`;
  if (tip === 'free') return reach;
  const last = links - 1;
  return `{
        ${last > 0 ? reach : ''}
        vec3 axis = cross(links[${last}], vec3(${tipDirectionTurn}, 0.0)) + vec3(0.0, 0.0, 1e-6);
        float off = atan(length(axis), dot(links[${last}].xy, ${tipDirectionTurn}));
        vec3 aim = spun(links[${last}], normalize(axis) * min(off, 0.03));
        ${last > 0 ? `reachFor(links, ${last}, goal - lengths[${last}] * aim, grows, lengths, limits);` : ''}
        links[${last}] = limited(aim, ${last > 0 ? `links[${last - 1}]` : 'grows'}, limits[${last}]);
      }`;
}

/** Inverse kinematics: the joints ease towards their sway, and then bring the tip towards its target. */
function reachForTarget(inputs: Inputs, { buffers: { aims, joints } }: Resources): string {
  const { links } = inputs;
  return `Point target = ${aims('chain')};
    vec3 from = ${joints('first')}.position;
    vec3 before = grows, eased = grows, tip = vec3(0.0), side = vec3(0.0, 0.0, nature.y < 0.5 ? 1.0 : -1.0);
    for (int joint = 0; joint < ${links}; joint++) {
      vec3 to = ${joints('first + joint + 1')}.position;
      vec3 now = point.life > 0.0 && to != from ? normalize(to - from) : grows;
      // Each joint eases towards a wave that travels to the tip. The slight curl lets a straight chain buckle.
      float share = (float(joint) + 0.5) / ${float(links)};
      float wave = sin(TAU * (1.3 * share - ${inputs.phase} + nature.z)) + 0.6 * sin(TAU * (0.7 * share - 2.0 * ${inputs.phase} + nature.w));
      vec3 rest = side * (${inputs.sway} * wave * (3.0 + 16.0 * share * share) + 0.05) / ${float(links)};
      // A joint that is folded right back has no axis of its own.
      vec3 bend = cross(before, now) + 1e-6 * side;
      bend *= atan(length(bend), dot(before, now)) / max(length(bend), 1e-12);
      bend = mix(bend, rest, 0.04);
      eased = links[joint] = normalize(limited(spun(eased, bend - eased * dot(bend, eased)), eased, limits[joint]));
      tip += lengths[joint] * now;
      before = now;
      from = to;
    }
    if (target.life > 0.0) {
      vec3 wanted = (target.position - root.position) / link;
      // Stopping short of full stretch leaves the chain some slack with which to writhe.
      float span = ${float(links)} * (1.0 - 0.2 * min(${inputs.sway}, 1.0) * smoothstep(1.0, 1.3, length(wanted) / ${float(links)}));
      vec3 way = wanted * min(span / max(length(wanted), 1e-9), 1.0) - tip;
      vec3 goal = tip + way * min(${inputs.fastest} * STEP / link / max(length(way), 1e-9), 0.25);
      for (int round = 0; round < ${SOLVER_ITERATIONS * (inputs.tip === 'free' ? 1 : 2)}; round++) ${solverRound(inputs)}
    }`;
}

/** Each joint solves its whole chain, and stores only its own position from the result. */
function solve(inputs: Inputs, resources: Resources): string {
  const { origins, links, facing } = inputs;
  const inRow = `pointAt(vec3(STAGE.x * ((2.0 * float(chain) + 1.0) / ${float(inputs.count)} - 1.0), -1.0, 0.0))`;
  const rootDirection =
    facing === 'direction'
      ? `vec3(${inputs.directionTurn}, 0.0)`
      : `${facing === 'inwards' ? '-' : ''}normalize(root.position - ${inputs.centre} + vec3(0.0, 1e-9, 0.0))`;
  return `
    int chain = min(index / ${links + 1}, ${inputs.count - 1}), first = chain * ${links + 1};
    Point root = ${origins.count > 0 ? origins(`chain % ${origins.count}`) : inRow};
    if (root.life <= 0.0) return nobody();
    vec4 nature = chances(chain, 3.0);
    float link = ${inputs.length} * (1.0 + ${inputs.lengthSpread} * (2.0 * nature.x - 1.0)) / ${float(links)};
    vec3 grows = ${rootDirection}, links[MOST_LINKS];
    ${declareLinks(inputs)}
    ${inputs.mode === 'angles' ? followAngles(inputs) : reachForTarget(inputs, resources)}
    vec3 place = root.position;
    for (int joint = 0; joint < min(index - first, ${links}); joint++) place += link * lengths[joint] * links[joint];
    return Point(place, (place - p) / STEP * point.life, vec4(1.0), 1.0, 1.0, 1.0, chain);`;
}

/** Gives `point` the colour and size that a chain has at `share` of the way to its tip. */
function applyColourAndSize({ size, colour: root, tipColour, hueSpread }: Inputs): string {
  return `point.colour = varied(mix(${root}, ${tipColour}, share * share), ${hueSpread}, spreadOut(point.emitter));
    point.size = mix(${size}, 1.0, share);
    return point;`;
}

/** A B-spline through the joints rounds their corners, and still begins at the root and ends at the tip. */
function pointAlongChain(inputs: Inputs, { buffers: { joints } }: Resources): string {
  const { links } = inputs;
  return `
    int first = index / ${links * POINTS_PER_LINK} * ${links + 1}, along = index % ${links * POINTS_PER_LINK} + 1;
    int joint = (along + ${POINTS_PER_LINK / 2}) / ${POINTS_PER_LINK};
    float share = float(along) / ${float(links * POINTS_PER_LINK)}, past = float(along - joint * ${POINTS_PER_LINK}) / ${float(POINTS_PER_LINK)} + 0.5;
    point = ${joints('first + joint')};
    vec3 back = point.position - ${joints('first + max(joint - 1, 0)')}.position;
    vec3 on = ${joints(`first + min(joint + 1, ${links})`)}.position - point.position;
    if (joint == 0) back = on;
    if (joint == ${links}) on = back;
    point.position += 0.5 * (on * past * past - back * (1.0 - past) * (1.0 - past));
    point.velocity = mix(back, on, past - ${float(0.5 / POINTS_PER_LINK)}) / ${float(POINTS_PER_LINK)};
    ${applyColourAndSize(inputs)}`;
}

export default defineProcess({
  doc: 'Jointed chains that reach for points, or for what they see, by inverse kinematics, or follow the angles that you give.',
  aliases: ['tentacles', 'inverse kinematics', 'forward kinematics', 'ik', 'arm', 'limb', 'reach', 'bones'],
  inputs: ports,
  outputs: {
    out: output('points', 'Points all along them. Streaks of length 1 join them up.'),
    joints: output('points', 'Their joints, root first, with the velocity of each.'),
    bones: output('points', 'The far end of each link. Streaks of length 1 draw the links straight.'),
    tips: output('points', 'Their tips, with the velocity of each.'),
  },
  uses: [chance, chainGlsl],
  cost: 8,
  uniforms: { seed: 'float' },
  pointCount: (settings) => ({
    out: { count: settings.count * settings.links * POINTS_PER_LINK, weight: 1 },
    joints: { count: settings.count * (settings.links + 1), weight: 1 },
    bones: { count: settings.count * settings.links, weight: 1 },
    tips: { count: settings.count, weight: 1 },
  }),
  buffers: (settings) => ({
    aims: { ...pointBuffer(settings.count), state: true },
    joints: { ...pointBuffer(settings.count * (settings.links + 1)), state: true },
  }),
  kernels: [
    { kind: 'points', writes: 'aims', over: 'aims', glsl: pickTarget, ...reaching },
    { kind: 'points', writes: 'joints', over: 'joints', glsl: solve },
  ],
  bodies: {
    out: pointAlongChain,
    joints: (inputs, { buffers }) => `
      point = ${buffers.joints('index')};
      float share = float(index % ${inputs.links + 1}) / ${float(inputs.links)};
      ${applyColourAndSize(inputs)}`,
    bones: (inputs, { buffers }) => `
      int joint = index + index / ${inputs.links} + 1;
      point = ${buffers.joints('joint')};
      point.velocity = point.position - ${buffers.joints('joint - 1')}.position;
      float share = float(index % ${inputs.links} + 1) / ${float(inputs.links)};
      ${applyColourAndSize(inputs)}`,
    tips: (inputs, { buffers }) => `
      point = ${buffers.joints(`index * ${inputs.links + 1} + ${inputs.links}`)};
      float share = 1.0;
      ${applyColourAndSize(inputs)}`,
  },
  create: (context) => ({ step: () => ({ seed: seedOf(context) }) }),
});
