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
const MOST_BLUR_CELLS = 16;
/** The width of a dot whose area is one pixel. */
const UNIT_DOT_WIDTH = 2 / Math.sqrt(Math.PI);
/** The slices of the volume lie side by side in a picture, this many to a row. */
const SLICES_PER_ROW = 8;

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
type Resources = { buffers: Record<'dots' | 'rows' | 'sheets' | 'light', BufferGlsl> };

const atlasSize = (cells: number): Size => [cells * SLICES_PER_ROW, cells * Math.ceil(cells / SLICES_PER_ROW)];

/** Returns GLSL for `p` in cell coordinates, where whole numbers are the centres of cells. */
const inCells = ({ bounds, cells }: Inputs): string => `(0.5 + 0.5 * p / ${bounds}) * ${float(cells)} - 0.5`;
const sliceCorner = (slice: string, cells: number): string =>
  `${cells} * ivec2(${slice} % ${SLICES_PER_ROW}, ${slice} / ${SLICES_PER_ROW})`;

/** Shares a point between the four cells around it, in the slice behind it (`side` 0) or in front of it (1). */
function splat(side: number): (inputs: Inputs) => string {
  return (inputs) => {
    const { cells } = inputs;
    return `
      vec3 at = ${inCells(inputs)};
      int slice = int(at.z) + ${side};
      vec2 uv = (vec2(${sliceCorner('slice', cells)}) + at.xy + 0.5) / TARGET;
      bool within = at == clamp(at, 0.0, ${float(cells - 1)});
      vec4 light = premultiply(point.colour) * (1.0 - abs(at.z - float(slice))) * ${float(inputs.points.weight)};
      return Mark((within ? 2.0 * uv - 1.0 : vec2(4.0)) * STAGE, vec2(0.0), ${float((2 * UNIT_DOT_WIDTH) / atlasSize(cells)[1])}, light);`;
  };
}

/** Declares `sum`: the light blurred along one axis by a Gaussian with a peak of 1 and a half-peak width of `size`. */
function blurAlongAxis({ cells, size, bounds }: Inputs, from: BufferGlsl, axis: number): string {
  return `
    ivec2 pixel = ivec2(gl_FragCoord.xy), tile = pixel / ${cells};
    ivec3 cell = ivec3(pixel - tile * ${cells}, tile.y * ${SLICES_PER_ROW} + tile.x), other = cell;
    float radius = clamp(0.25 * ${size} * ${float(cells)} / ${bounds}[${axis}], 0.01, ${float(MOST_BLUR_CELLS / 2.5)});
    int reach = int(2.5 * radius);
    vec4 sum = vec4(0.0);
    for (int along = max(cell[${axis}] - reach, 0); along <= min(cell[${axis}] + reach, ${cells - 1}); along++) {
      other[${axis}] = along;
      float off = float(along - cell[${axis}]) / radius;
      sum += ${from.texel(`${sliceCorner('other.z', cells)} + other.xy`)} * exp2(-off * off);
    }`;
}

function sampleVolume(inputs: Inputs, { buffers: { light } }: Resources): string {
  const { cells } = inputs;
  const slice = (name: string): string =>
    `read(${light.sampler}, (vec2(${sliceCorner(name, cells)}) + held.xy + 0.5) / ${vec(light.size)}).rgb`;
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
    const volume = { size: atlasSize(cells), precision: 'half' } as const;
    return { dots: { ...volume, blended: true }, rows: volume, sheets: volume, light: { ...volume, state: true } };
  },
  kernels: [
    { kind: 'scatter', writes: 'dots', over: 'points', marks: 'dot', glsl: splat(0) },
    { kind: 'scatter', writes: 'dots', over: 'points', marks: 'dot', glsl: splat(1) },
    { writes: 'rows', glsl: (inputs, { buffers }) => `${blurAlongAxis(inputs, buffers.dots, 0)}\n    return sum;` },
    { writes: 'sheets', glsl: (inputs, { buffers }) => `${blurAlongAxis(inputs, buffers.rows, 1)}\n    return sum;` },
    {
      writes: 'light',
      glsl: (inputs, { buffers }) => `${blurAlongAxis(inputs, buffers.sheets, 2)}
    return mix(sum, ${buffers.light.texel('pixel')}, exp(-STEP / max(${inputs.trails}, 1e-4)));`,
    },
  ],
  bodies: { out: sampleVolume },
});
