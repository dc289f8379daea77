import atlas from '../../shaders/atlas.glsl?raw';
import chance from '../../shaders/chance.glsl?raw';
import {
  choice,
  count,
  defineProcess,
  field,
  float,
  number,
  output,
  pointBuffer,
  vector,
  weighted,
  type BufferGlsl,
  type BufferSpec,
  type InputGlsl,
  type InputQueries,
} from '../../src/core/node';

/** The field is held in a square of 2 to this power, which in space is also a cube of `CELLS`. */
const LEVELS = 9;
const SIDE = 2 ** LEVELS;
const CELLS = 64;
const COLUMNS = SIDE / CELLS;
/** Keeps the mean of a nearly empty picture within what a half float can hold. */
const WEIGHT_SCALE = 1000;

const ports = {
  source: field('They gather where this is bright: text, a picture, a mask, a solid or any field.'),
  count: count('How many there are.', {
    default: 20_000,
    min: 1,
    max: 4_000_000,
    slider: [100, 1_000_000],
    curve: 'log',
  }),
  within: choice('Whether they lie on the stage, or fill space.', ['stage', 'space']),
  measure: choice('Whether brightness or opacity draws them.', ['brightness', 'opacity']),
  threshold: number('None lies where that is less than this. For the inside of a solid, use 0.5.', { default: 0.05 }),
  contrast: number('How much they favour the brightest parts. At 0 they spread evenly over all that counts.', {
    default: 1,
    min: 0,
    max: 8,
    slider: [0, 4],
  }),
  bounds: vector('The width, height and depth of that space, where 1 fits a layout’s cube.', {
    default: [1, 1, 1],
    min: 0.01,
    slider: [0.5, 3],
    rate: 'uniform',
    only: { within: ['space'] },
  }),
  thickness: number('How far they are spread along z.', {
    default: 0,
    min: 0,
    slider: [0, 1],
    rate: 'uniform',
    only: { within: ['stage'] },
  }),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = { buffers: Record<'weights' | 'crowd', BufferGlsl> };

const cellInSpace = (pixel: string, { bounds }: Inputs, jitter = ''): string =>
  `(atlasPlace(${pixel}, ${CELLS}, ${COLUMNS})${jitter}) * ${bounds}`;

function weigh(inputs: Inputs, { valueAt }: InputQueries): string {
  const at = inputs.within === 'stage' ? 'p' : cellInSpace('ivec2(gl_FragCoord.xy)', inputs);
  return `
    vec4 seen = ${inputs.source(at)};
    float above = ${inputs.measure === 'opacity' ? 'seen.a' : 'largest(seen.rgb) * seen.a'} - ${valueAt('threshold', at)};
    return vec4(seen.rgb, above > 0.0 ? ${float(WEIGHT_SCALE)} * pow(min(above, 1.0), ${valueAt('contrast', at)}) : 0.0);`;
}

/**
 * Warps an even spread of points by the weights, from the smallest copy of the picture down to the largest. Neighbours
 * stay neighbours, so points glide as the picture changes, and one word flows into the next.
 */
function place(inputs: Inputs, { buffers: { weights } }: Resources): string {
  const position =
    inputs.within === 'stage'
      ? `vec3(((vec2(cell) + at) * ${float(2 / SIDE)} - 1.0) * STAGE, ${inputs.thickness} * depth)`
      : cellInSpace('cell', inputs, ` + vec3(at - 0.5, depth) * ${float(2 / CELLS)}`);
  return `
    // The multiples of the plastic number's inverse powers, which are evenly spread however many are taken.
    vec2 at = vec2((uint(index) * uvec2(0xc13fa9a9u, 0x91e10da5u) + 0x80000000u) >> 8) / 16777216.0;
    ivec2 cell = ivec2(0);
    for (int detail = ${LEVELS - 1}; detail >= 0; detail--) {
      cell *= 2;
      vec4 parts;
      for (int part = 0; part < 4; part++) parts[part] = texelFetch(${weights.sampler}, cell + ivec2(part >> 1, part & 1), detail).a;
      float total = dot(parts, vec4(1.0));
      if (!(total > 0.0)) return nobody();
      bool isRight = takesSecond(at.x, parts.x + parts.y, parts.z + parts.w);
      vec2 column = isRight ? parts.zw : parts.xy;
      cell += ivec2(isRight, takesSecond(at.y, column.x, column.y));
    }
    float depth = chances(index, 0.0).x - 0.5;
    point = pointAt(${position});
    point.colour.rgb = texelFetch(${weights.sampler}, cell, 0).rgb;
    return point;`;
}

const CHOOSE_GLSL = `
// Chooses one of two parts by their weights, and stretches \`share\` so that it runs from 0 to 1 within that part.
bool takesSecond(inout float share, float first, float second) {
  float split = first / (first + second);
  bool isSecond = second > 0.0 && share >= split;
  share = clamp(isSecond ? (share - split) / max(1.0 - split, 1e-9) : share / split, 0.0, 0.999999);
  return isSecond;
}`;

export default defineProcess({
  doc: 'Points that are scattered over whatever is bright in a field, in its colours. Emit from them, or spring to them.',
  aliases: ['points from image', 'text to points', 'sample', 'stipple', 'point cloud', 'targets'],
  inputs: ports,
  outputs: { out: output('points', 'The points. There are none while the field is dark.') },
  uses: [chance, atlas, CHOOSE_GLSL],
  cost: 4,
  pointCount: (settings) => ({ out: weighted(settings.count) }),
  buffers: (settings: Pick<Inputs, 'count'>): Record<keyof Resources['buffers'], BufferSpec> => ({
    weights: { size: [SIDE, SIDE], precision: 'half', filter: 'mipmap' },
    crowd: pointBuffer(settings.count),
  }),
  kernels: [
    { writes: 'weights', glsl: weigh },
    { kind: 'points', writes: 'crowd', glsl: place },
  ],
  bodies: { out: (_, { buffers }) => buffers.crowd('index') },
});
