import {
  count,
  defineProcess,
  float,
  number,
  output,
  points,
  reset,
  vec,
  vector,
  type BufferGlsl,
  type InputGlsl,
  type Size,
} from '../../src/core/node';

/** The light of a point is spread over at most this many cells to each side. */
const FURTHEST = 16;
/** The width of a dot whose area is one pixel. */
const ONE_PIXEL = 2 / Math.sqrt(Math.PI);
/** The slices of the volume lie side by side in a picture, this many to a row. */
const ACROSS = 8;

const ports = {
  points: points('What gives the light.'),
  size: number('The width of the glow around each.', {
    default: 0.2,
    min: 0,
    max: 2,
    slider: [0.05, 1],
    curve: 'log',
    rate: 'uniform',
  }),
  brightness: number('How bright they are. Where many meet, they burn towards white.', {
    default: 0.1,
    min: 0,
    slider: [0.005, 20],
    curve: 'log',
  }),
  trails: number('How long their light lingers.', {
    default: 0.1,
    unit: 's',
    min: 0,
    max: 60,
    slider: [0, 2],
    rate: 'uniform',
  }),
  bounds: vector('The width, height and depth of the space that it holds, where 1 fits a layout’s cube.', {
    default: [1.2, 1.2, 1.2],
    min: 0.01,
    slider: [0.5, 3],
    rate: 'uniform',
  }),
  cells: count('How many cells that space has each way.', { default: 32, min: 4, max: 128, slider: [8, 64] }),
  reset: reset('Wipes the trails.'),
};

type Inputs = InputGlsl<typeof ports>;
type Own = { buffers: Record<'dots' | 'rows' | 'sheets' | 'light', BufferGlsl> };

const sizeOf = (cells: number): Size => [cells * ACROSS, cells * Math.ceil(cells / ACROSS)];

/** A position in cells, where whole numbers are their middles. */
const inCells = ({ bounds, cells }: Inputs): string => `(0.5 + 0.5 * p / ${bounds}) * ${float(cells)} - 0.5`;
const cornerOf = (slice: string, cells: number): string =>
  `${cells} * ivec2(${slice} % ${ACROSS}, ${slice} / ${ACROSS})`;

/** Shares a point between the four cells around it, in the slice behind it or in the one before. */
function splat(side: number): (inputs: Inputs) => string {
  return (inputs) => {
    const { cells } = inputs;
    return `
      vec3 at = ${inCells(inputs)};
      int slice = int(at.z) + ${side};
      vec2 uv = (vec2(${cornerOf('slice', cells)}) + at.xy + 0.5) / TARGET;
      bool within = at == clamp(at, 0.0, ${float(cells - 1)});
      vec4 light = premultiply(point.colour) * (1.0 - abs(at.z - float(slice))) * ${float(inputs.points.weight)};
      return Mark((within ? 2.0 * uv - 1.0 : vec2(4.0)) * STAGE, vec2(0.0), ${float((2 * ONE_PIXEL) / sizeOf(cells)[1])}, light);`;
  };
}

/** Gives `sum`: the light spread along one axis, as a bell with a peak of 1 that has halved at half the size. */
function spread({ cells, size, bounds }: Inputs, from: BufferGlsl, axis: number): string {
  return `
    ivec2 pixel = ivec2(gl_FragCoord.xy), tile = pixel / ${cells};
    ivec3 cell = ivec3(pixel - tile * ${cells}, tile.y * ${ACROSS} + tile.x), other = cell;
    float radius = clamp(0.25 * ${size} * ${float(cells)} / ${bounds}[${axis}], 0.01, ${float(FURTHEST / 2.5)});
    int reach = int(2.5 * radius);
    vec4 sum = vec4(0.0);
    for (int along = max(cell[${axis}] - reach, 0); along <= min(cell[${axis}] + reach, ${cells - 1}); along++) {
      other[${axis}] = along;
      float off = float(along - cell[${axis}]) / radius;
      sum += ${from.texel(`${cornerOf('other.z', cells)} + other.xy`)} * exp2(-off * off);
    }`;
}

function sample(inputs: Inputs, { buffers: { light } }: Own): string {
  const { cells } = inputs;
  const slice = (name: string): string =>
    `read(${light.sampler}, (vec2(${cornerOf(name, cells)}) + held.xy + 0.5) / ${vec(light.size)}).rgb`;
  return `
    vec3 at = ${inCells(inputs)}, held = clamp(at, 0.0, ${float(cells - 1)});
    int behind = int(held.z), before = min(behind + 1, ${cells - 1});
    vec3 sum = mix(${slice('behind')}, ${slice('before')}, fract(held.z));
    sum = max(sum, 0.0) * ${inputs.brightness} * max(1.0 - distance(at, held), 0.0);
    return vec4(1.0 - exp(-(sum + 0.06 * luma(sum))), 1.0);`;
}

export default defineProcess({
  doc: 'Makes points a field of light in three dimensions, so that they can fly through an LED sculpture.',
  aliases: ['volume', 'voxels', 'light field', 'points to leds', 'density'],
  inputs: ports,
  outputs: { out: output('field', 'Their light, at every place in space.') },
  cost: 2,
  buffers: ({ cells }: { cells: number }) => {
    const volume = { size: sizeOf(cells), precision: 'half' } as const;
    return { dots: { ...volume, blended: true }, rows: volume, sheets: volume, light: { ...volume, state: true } };
  },
  kernels: [
    { kind: 'scatter', writes: 'dots', over: 'points', marks: 'dot', glsl: splat(0) },
    { kind: 'scatter', writes: 'dots', over: 'points', marks: 'dot', glsl: splat(1) },
    { writes: 'rows', glsl: (inputs, { buffers }) => `${spread(inputs, buffers.dots, 0)}\n    return sum;` },
    { writes: 'sheets', glsl: (inputs, { buffers }) => `${spread(inputs, buffers.rows, 1)}\n    return sum;` },
    {
      writes: 'light',
      glsl: (inputs, { buffers }) => `${spread(inputs, buffers.sheets, 2)}
    return mix(sum, ${buffers.light.texel('pixel')}, exp(-STEP / max(${inputs.trails}, 1e-4)));`,
    },
  ],
  bodies: { out: sample },
});
