import chance from '../../shaders/chance.glsl?raw';
import trees from '../../shaders/trees.glsl?raw';
import {
  angle,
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
  vector,
  type BufferGlsl,
  type InputGlsl,
} from '../../src/core/node';

const uniform = { rate: 'uniform' } as const;
const share = { min: 0, max: 1, ...uniform };

const ports = {
  origins: points('Where they stand. Unwired, they are scattered over the ground.'),
  altitude: field('Raises the ground by its brightness, as a map whose y is the depth.'),
  count: count('How many trees there are.', { default: 7, min: 1, max: 256, slider: [1, 100], curve: 'log' }),
  particles: count('How many particles make up each.', { default: 3000, min: 200, max: 12_000, curve: 'log' }),
  grass: count('How many blades of grass there are, on which their shadows fall.', {
    default: 8000,
    min: 0,
    max: 500_000,
    slider: [0, 100_000],
  }),
  centre: vector('The middle of the ground.', { default: [0, -0.7, 0], slider: [-2, 2], ...uniform }),
  radius: number('From there to its edge.', { default: 1.2, min: 0, slider: [0, 6], ...uniform }),
  hills: number('How high the ground is where the altitude is white.', { default: 0.3, slider: [0, 3], ...uniform }),
  height: number('How tall they are.', { default: 1.1, min: 0.001, slider: [0.1, 2], ...uniform }),
  heightSpread: number('How much their heights differ, as a share of the height.', {
    default: 0.3,
    ...share,
    max: 0.9,
  }),
  width: number('How wide they are, as a share of their height.', {
    default: 0.5,
    min: 0.05,
    slider: [0.2, 1],
    ...uniform,
  }),
  broadleaf: number('The share of them that have round crowns and leaves. The rest are conifers.', {
    default: 0.3,
    ...share,
  }),
  colour: colour('The colour of needles.', { default: '#4f8a4a', ...uniform }),
  leafColour: colour('The colour of leaves.', { default: '#f0a030', ...uniform }),
  grassColour: colour('The colour of the grass.', { default: '#8a9a40', ...uniform }),
  hueSpread: number('How far hues differ from tree to tree: 1 is all the way round.', { default: 0.12, ...share }),
  angle: angle('Where the sun stands: 0 is to the right, and 90 behind.', { default: -30, ...uniform }),
  tilt: angle('How high the sun stands.', { default: 25, min: 1, max: 90, slider: [1, 90], ...uniform }),
  sun: colour('The colour of sunlight.', { default: '#ffe8c0', ...uniform }),
  ambient: colour('The colour of the light from the sky.', { default: '#5a7098', ...uniform }),
  shade: number('How quickly sunlight dies away within a tree, for each of its heights.', {
    default: 9,
    min: 0,
    slider: [0, 40],
    ...uniform,
  }),
  falloff: number('How quickly the light from the sky dies away towards the trunk.', {
    default: 9,
    min: 0,
    slider: [0, 40],
    ...uniform,
  }),
  shadows: number('How much they shade one another and the grass.', { default: 0.9, ...share }),
  sway: number('How far they bend in the wind.', { default: 0.3, min: 0, slider: [0, 1], ...uniform }),
  ...motion({ speed: 0.2, slider: [0, 1] }),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = { buffers: Record<'stands' | 'shadowed' | 'pieces', BufferGlsl> };

const sunDirection = ({ angleTurn, tiltTurn }: Inputs): string =>
  `vec3(${angleTurn}.x * ${tiltTurn}.x, ${tiltTurn}.y, -${angleTurn}.y * ${tiltTurn}.x)`;

/** A stand is one tree's point. Its `size` field stores the height, and its `emitter` field is 1 for a broadleaf. */
const treeOf = ({ width }: Inputs, stand: string, treeIndex: string): string =>
  `Tree(${treeIndex}, ${stand}.emitter == 1, ${width} * (${stand}.emitter == 1 ? 0.6 : 0.5))`;

const groundAt = ({ centre, hills, altitude }: Inputs, at: string): string =>
  `${centre} + vec3(${at}.x, ${hills} * level(${altitude(`vec3(${at}, 0.0)`)}), -${at}.y)`;

function plant(inputs: Inputs): string {
  const { origins } = inputs;
  return `
    vec4 luck = chances(index, 5.0);
    // A sunflower spiral with a little jitter keeps the trees from overlapping.
    vec2 spot = sqrt(float(index)) * turnOf(137.50776 * float(index)) + 0.55 * inDisc(luck.xy) * float(index > 0);
    spot *= ${inputs.radius} / ${float(Math.sqrt(inputs.count))};
    point = ${origins.count > 0 ? origins(`index % ${origins.count}`) : `pointAt(${groundAt(inputs, 'spot')})`};
    point.size = ${inputs.height} * (1.0 + ${inputs.heightSpread} * (2.0 * luck.z - 1.0));
    point.emitter = int(luck.w < ${inputs.broadleaf});
    point.colour = varied(point.emitter == 1 ? ${inputs.leafColour} : ${inputs.colour}, ${inputs.hueSpread}, spreadOut(index));
    return point;`;
}

/** Stores in a stand's `age` field how high its neighbours' shadows reach on it, as a share of its height. */
function findShadowHeight(inputs: Inputs, { buffers: { stands } }: Resources): string {
  return `
    vec3 sun = ${sunDirection(inputs)};
    vec2 sunward = ${inputs.angleTurn} * vec2(1.0, -1.0);
    point.age = 0.0;
    for (int which = 0; which < ${inputs.count}; which++) {
      Point other = ${stands('which')};
      vec3 way = other.position - p;
      float before = dot(way.xz, sunward), aside = length(way.xz - before * sunward) / (${inputs.width} * other.size);
      float line = way.y + other.size * (1.0 - aside * aside) - before * sun.y / max(length(sun.xz), 1e-6);
      if (before > 0.0 && aside < 1.0 && other.life > 0.0) point.age = max(point.age, line / point.size);
    }
    return point;`;
}

function grow(inputs: Inputs, { buffers: { shadowed } }: Resources): string {
  const { particles, shade, shadows } = inputs;
  return `
    vec3 sun = ${sunDirection(inputs)};
    vec4 luck = chances(index, 9.0);
    float sunny = 1.0, open = 1.0, bends;
    int which = index / ${particles};
    if (which < ${inputs.count}) {
      Point stand = ${shadowed('which')};
      Tree tree = ${treeOf(inputs, 'stand', 'which')};
      point = growth(tree, index % ${particles});
      vec3 at = point.position;
      sunny = exp(-${shade} * depthWithin(tree, at, sun));
      // The further a particle lies below the top of the neighbours' shadows, the likelier it is to be shaded.
      if (luck.x < 4.0 * (stand.age - at.y)) sunny *= 1.0 - ${shadows};
      open = exp(-${inputs.falloff} * max(radiusAt(tree, at.y) - length(at.xz), 0.0));
      point.colour = index % ${particles} < WOOD ? vec4(0.24, 0.17, 0.13, 1.0) : varied(stand.colour, 0.06, luck.z);
      point.position = stand.position + at * stand.size;
      point.velocity *= stand.size;
      point.size *= stand.size;
      point.life = stand.life;
      bends = 0.1 * stand.size * (at.y * at.y + length(at.xz));
    } else {
      vec4 more = chances(~index, 9.0);
      vec2 spot = 1.15 * ${inputs.radius} * inDisc(more.xy);
      point = pointAt(${groundAt(inputs, 'spot')});
      for (int other = 0; other < ${inputs.count}; other++) {
        Point stand = ${shadowed('other')};
        float depth = depthWithin(${treeOf(inputs, 'stand', 'other')}, (point.position - stand.position) / stand.size, sun);
        if (stand.life > 0.0) sunny = min(sunny, mix(1.0, exp(-2.0 * ${shade} * depth), ${shadows}));
      }
      // Every other blade lies flat and broad, and together those close up into turf.
      bool turf = (index & 1) == 0;
      float apart = ${inputs.radius} / ${float(Math.sqrt(inputs.grass + 1))};
      vec3 blade = ${inputs.height} * mix(0.02, 0.06, more.z * more.z) * vec3(0.6 * inDisc(luck.xw), 1.0).xzy;
      point.velocity = turf ? 9.0 * apart * vec3(turnOf(360.0 * luck.x), 0.0).xzy : blade;
      point.position += point.velocity * (turf ? 0.5 : 1.0);
      point.colour = varied(${inputs.grassColour}, 0.08, luck.z);
      point.size = turf ? 230.0 * apart : 0.55 * ${inputs.height};
      if (turf) point.colour.rgb *= 0.8;
      open = 1.0;
      bends = 0.6 * point.velocity.y;
    }
    float gust = ${inputs.phase} - 0.25 * point.position.x + 0.13 * point.position.z;
    float blown = ${inputs.sway} * bends * (0.7 * sin(TAU * gust) + 0.3 * sin(TAU * (3.0 * gust + point.position.y)));
    point.position.x += blown;
    point.velocity.x += which < ${inputs.count} ? 2.0 * blown * point.velocity.y / ${inputs.height} : blown;
    point.colour.rgb *= (1.5 * sunny * ${inputs.sun}.rgb + open * ${inputs.ambient}.rgb) * mix(0.75, 1.15, luck.y);
    point.age = 1.0;
    point.emitter = which;
    return point;`;
}

type Sizes = Record<'count' | 'particles' | 'grass', number>;
const totalOf = (sizes: Sizes): number => sizes.count * sizes.particles + sizes.grass;

export default defineProcess({
  doc: 'Trees made of particles, which shade themselves, one another and the grass.',
  aliases: ['forest', 'wood', 'plants', 'grass', 'foliage', 'landscape'],
  inputs: ports,
  outputs: { out: output('points', 'Wood, leaves and grass. Draw them as solid streaks of length 1.') },
  uses: [chance, trees],
  cost: 10,
  pointCount: (settings) => ({ out: { count: totalOf(settings), weight: 1 } }),
  buffers: (settings) => ({
    stands: pointBuffer(settings.count),
    shadowed: pointBuffer(settings.count),
    pieces: pointBuffer(totalOf(settings)),
  }),
  kernels: [
    { kind: 'points', writes: 'stands', glsl: plant },
    { kind: 'points', writes: 'shadowed', over: 'stands', glsl: findShadowHeight },
    { kind: 'points', writes: 'pieces', glsl: grow },
  ],
  bodies: { out: (_, { buffers }) => buffers.pieces('index') },
});
