import {
  STEP_SECONDS,
  angle,
  choice,
  defineProcess,
  field,
  float,
  number,
  output,
  points,
  reset,
  resolution,
  stageBuffer,
  toggle,
  type InputGlsl,
  type Once,
} from '../../src/core/node';

const share = { default: 0, min: 0, max: 1 };
const lightOnly = { mode: ['light'] };
const rectanglesOnly = { only: { style: ['rectangles'] } };
const turnedOnly = { only: { style: ['rectangles', 'pictures'] } };
const STYLES = [
  ['dots', 'dot'],
  ['sprites', 'soft'],
  ['streaks', 'streak'],
  ['darts', 'dart'],
  ['rectangles', 'rectangle'],
  ['pictures', 'picture'],
] as const;

/** Returns GLSL for the share of a trail that remains after one step. */
const trailDecay = (trails: string): string => `exp(-${float(STEP_SECONDS)} / max(${trails}, 1e-4))`;

const ports = {
  points: points('What to draw.'),
  onto: field('What lies under them.', { default: '#000000' }),
  style: choice('The mark that each makes. A streak lies back along its velocity, and a dart points along it.', [
    'dots',
    'sprites',
    'streaks',
    'darts',
    'rectangles',
    'pictures',
  ]),
  picture: field('What each shows: the square from -1 to 1 of this, in the point’s colour.', {
    default: '#ffffff',
    only: { style: ['pictures'] },
  }),
  mode: choice(
    'Whether they add up as light, or the nearer hide the further. Solids are smoothest at double resolution.',
    ['light', 'solid'],
  ),
  size: number('The width of a mark.', { default: 0.005, min: 0, max: 2, slider: [0.001, 0.2], curve: 'log' }),
  length: number(
    'How much of its path a streak shows: 0.017 joins one step to the next, and 1 draws sight lines whole.',
    {
      default: 0.017,
      unit: 's',
      min: 0,
      slider: [0.01, 1],
      curve: 'log',
      only: { style: ['streaks'] },
    },
  ),
  flap: number('How fast a dart beats its wings.', {
    default: 0,
    unit: 'Hz',
    min: 0,
    slider: [0, 8],
    only: { style: ['darts'] },
  }),
  aspect: number('How many times wider than tall a rectangle is.', {
    default: 1,
    min: 0.01,
    max: 100,
    slider: [0.1, 10],
    curve: 'log',
    ...rectanglesOnly,
  }),
  angle: angle('How far each is turned, anticlockwise.', turnedOnly),
  aim: toggle('Also turns each the way that its point is moving.', { default: false, ...turnedOnly }),
  brightness: number('How bright they are. Where many meet, they burn towards white.', {
    default: 2,
    min: 0,
    slider: [0.05, 20],
    curve: 'log',
    only: lightOnly,
  }),
  trails: number('How long their light lingers.', {
    default: 0.1,
    unit: 's',
    min: 0,
    max: 60,
    slider: [0, 2],
    rate: 'uniform',
    only: lightOnly,
  }),
  bySpeed: number('How much brightness follows speed.', share),
  fullSpeed: number('The speed that counts as brightest.', { default: 0.7, min: 0.001, slider: [0.05, 3] }),
  byLife: number('How much brightness follows the life that is left.', share),
  byAltitude: number('How much brightness follows the altitude underfoot.', share),
  altitude: field('The ground, for brightness by altitude.', { socket: false }),
  invert: toggle('Makes the slow, the dying and the low the bright ones.', { default: false }),
  resolution: resolution(),
  reset: reset('Wipes the trails.'),
};

type Inputs = InputGlsl<typeof ports>;

function facing({ angleTurn, aim }: Inputs): string {
  return `vec2 way = ${aim} ? normalize(point.velocity.xy + vec2(1e-9, 0.0)) : vec2(1.0, 0.0);
    way = mat2(way, -way.y, way.x) * ${angleTurn};`;
}

function rectangle(inputs: Inputs): string {
  const { size, aspect } = inputs;
  return `${facing(inputs)}
    // The mark's tail lies along its longer side.
    vec2 sides = ${size} * point.size * vec2(1.0, 1.0 / ${aspect});
    vec2 tail = sides.x >= sides.y ? way * sides.x : vec2(-way.y, way.x) * sides.y;
    return Mark(p.xy - 0.5 * tail, tail, min(sides.x, sides.y), light);`;
}

function markShape(inputs: Inputs): string {
  if (inputs.style === 'rectangles') return rectangle(inputs);
  const { style, length, size, flap } = inputs;
  if (style === 'pictures')
    return `${facing(inputs)}
    return Mark(p.xy, way, ${size} * point.size, light);`;
  if (style !== 'darts') {
    return `// A streak reaches no further back than the point's birth.
    return Mark(p.xy, -point.velocity.xy * min(${length}, point.age), ${size} * point.size, light);`;
  }
  return `float across = ${size} * point.size;
    // A dart that flies towards the viewer is foreshortened.
    vec3 way = normalize(point.velocity + vec3(1e-9, 0.0, 0.0));
    vec2 nose = 0.6 * across * normalize(way.xy + vec2(1e-9, 0.0)) * max(length(way.xy), 0.4);
    float beat = ${flap} > 0.0 ? 0.8 + 0.45 * sin(TAU * fract(${flap} * point.age + 0.618 * float(index & 1023))) : 1.0;
    return Mark(p.xy + nose, -2.0 * nose, across * beat, light);`;
}

function mark(inputs: Inputs): string {
  const gain = inputs.mode === 'solid' ? 'vec4(vec3(dim), 1.0)' : `dim * ${float(inputs.points.weight)}`;
  return `
    vec3 measures = clamp(vec3(length(point.velocity) / ${inputs.fullSpeed}, point.life, level(${inputs.altitude('p')})), 0.0, 1.0);
    vec3 dims = mix(vec3(1.0), ${inputs.invert} ? 1.0 - measures : measures, vec3(${inputs.bySpeed}, ${inputs.byLife}, ${inputs.byAltitude}));
    float dim = dims.x * dims.y * dims.z;
    vec4 light = premultiply(point.colour) * ${gain};
    ${markShape(inputs)}`;
}

function compositeLight({ onto, brightness, trails }: Inputs, drawn: string, once: Once): string {
  return `
    // Long trails accumulate more light, so the gain compensates for most of that.
    vec3 sum = max(${drawn}.rgb, 0.0) * ${once('float', `${brightness} * sqrt(1.0 - ${trailDecay(trails)})`)};
    vec3 light = 1.0 - exp(-(sum + 0.06 * luma(sum)));
    vec4 under = premultiply(${onto('p')});
    return unpremultiply(under + vec4(light, max(light.r, max(light.g, light.b))) * max(1.0 - under, 0.0));`;
}

function compositeSolids({ onto }: Inputs, drawn: string): string {
  return `
    vec4 solids = ${drawn};
    return unpremultiply(solids + premultiply(${onto('p')}) * (1.0 - solids.a));`;
}

export default defineProcess({
  doc: 'Draws points as dots, soft sprites, streaks, darts, rectangles or pictures: as light with trails, or as solids.',
  aliases: ['render points', 'sprites', 'streaks', 'show particles', 'plot', 'birds', 'arrows', 'squares', 'confetti'],
  inputs: ports,
  outputs: { out: output('field', 'The picture.') },
  buffers: (settings, stage) => ({
    sprite: { size: [256, 256], precision: 'half', filter: 'mipmap' },
    light: {
      ...stageBuffer({ ...settings, edges: 'transparent' }, stage),
      ...(settings.mode === 'solid' ? { precision: 'byte', depth: true } : { state: true, blended: true }),
    },
  }),
  kernels: [
    {
      writes: 'sprite',
      only: { style: ['pictures'] },
      glsl: ({ picture }) => `premultiply(${picture('vec3(p.xy / STAGE, 0.0)')})`,
    },
    {
      writes: 'light',
      only: lightOnly,
      glsl: ({ trails }, { buffers, once }) => `${buffers.light('p')} * ${once('float', trailDecay(trails))}`,
    },
    ...STYLES.flatMap(([style, marks]) =>
      ['light', 'solid'].map((mode) => ({
        kind: 'scatter' as const,
        writes: 'light',
        over: 'points',
        marks,
        picture: marks === 'picture' ? 'sprite' : undefined,
        solid: mode === 'solid',
        dotWidth: 'size',
        only: { style: [style], mode: [mode] },
        glsl: mark,
      })),
    ),
  ],
  bodies: {
    out: (inputs, { buffers, once }) =>
      (inputs.mode === 'solid' ? compositeSolids : compositeLight)(inputs, buffers.light('p'), once),
  },
});
