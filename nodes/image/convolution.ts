import gaussianGlsl from '../../shaders/gaussian.glsl?raw';
import {
  choice,
  defineProcess,
  edges,
  field,
  float,
  number,
  output,
  parseKernel,
  resolution,
  stageBuffer,
  text,
  toggle,
  vec,
  type BufferGlsl,
  type BufferSpec,
} from '../../src/core/node';

const BUFFERS = ['held', 'first', 'second', 'narrow', 'broad', 'filtered'] as const;
type Buffer = (typeof BUFFERS)[number];
type Widths = { radius: string; dent: string };

interface BlurKernel {
  writes: Buffer;
  only: { kernel: string[] };
  glsl(inputs: Widths, own: { buffers: Record<Buffer, BufferGlsl> }): string;
}

/** The four passes of a Gaussian blur, whose radius is two standard deviations. */
function blur(kernel: string, from: Buffer, to: Buffer, radius: (inputs: Widths) => string): BlurKernel[] {
  const pass = (reads: Buffer, writes: Buffer, grain: 'fine' | 'coarse', axis: 'x' | 'y'): BlurKernel => ({
    writes,
    only: { kernel: [kernel] },
    glsl: (inputs, { buffers: { [reads]: read } }) => `
      vec3 along = vec3(0.0);
      along.${axis} = ${read.pixel}.${axis};
      BlurTaps taps = ${grain}Taps(0.5 * ${radius(inputs)} / along.${axis});
      float total = bellWeight(0.0, taps.width);
      vec4 sum = total * ${read('p')};
      for (float offset = taps.first; offset < BELL_REACH * taps.width; offset += taps.stride) {
        vec2 tap = ${grain}Tap(offset, taps.width);
        sum += tap.y * (${read('p + along * tap.x')} + ${read('p - along * tap.x')});
        total += 2.0 * tap.y;
      }
      return sum / total;`,
  });
  return [
    pass(from, 'first', 'fine', 'x'),
    pass('first', 'second', 'fine', 'y'),
    pass('second', 'first', 'coarse', 'x'),
    pass('first', to, 'coarse', 'y'),
  ];
}

/** Returns GLSL that samples `held` at an offset to the right and up, in units of `stride` pixels. */
function sampleAtOffset(held: BufferGlsl, right: number, up: number, stride = '1.0'): string {
  return held(`p + vec3(${vec([right, up])} * ${stride} * ${held.pixel}, 0.0)`);
}

function fourNeighbours(held: BufferGlsl, stride?: string): string {
  const sides = [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ] as const;
  return `(${sides.map(([right, up]) => sampleAtOffset(held, right, up, stride)).join(' + ')})`;
}

/** Alpha is averaged by the magnitude of each weight, so that a kernel which sums to zero is still visible. */
function customKernelGlsl(
  held: BufferGlsl,
  rows: number[][],
  inputs: Record<'normalise' | 'bias' | 'stride', string>,
): string {
  const taps = rows.flatMap((row, down) =>
    row.map((weight, across) => ({ weight, right: across - (row.length - 1) / 2, up: (rows.length - 1) / 2 - down })),
  );
  const total = taps.reduce((sum, { weight }) => sum + weight, 0);
  const totalMagnitude = taps.reduce((sum, { weight }) => sum + Math.abs(weight), 0);
  const sumsToZero = Math.abs(total) <= 1e-6 * Math.max(totalMagnitude, 1e-6);
  const statements = taps
    .filter(({ weight }) => weight !== 0)
    .map(({ weight, right, up }) => {
      const weights = `vec4(vec3(${float(weight)}), ${float(Math.abs(weight) / totalMagnitude)})`;
      return `sum += ${weights} * ${sampleAtOffset(held, right, up, inputs.stride)};`;
    });
  return [
    `vec4 sum = vec4(vec3(0.0), ${totalMagnitude > 0 ? '0.0' : `${held('p')}.a`});`,
    ...statements,
    `if (${inputs.normalise}) sum.rgb /= ${float(sumsToZero ? 1 : total)};`,
    `return vec4(sum.rgb + ${inputs.bias} * sum.a, sum.a);`,
  ].join('\n');
}

const hatOnly = { kernel: ['cowboy hat'] };
const customOnly = { kernel: ['custom'] };

export default defineProcess({
  doc: 'Mixes each pixel with those around it, to blur, diffuse, sharpen or outline a picture.',
  aliases: ['blur', 'gaussian', 'soften', 'diffuse', 'sharpen', 'edge detect', 'sobel', 'emboss', 'filter', 'convolve'],
  inputs: {
    source: field('What to filter.'),
    kernel: choice('How the pixels around each one are weighed.', [
      'gaussian',
      'neighbours',
      'sharpen',
      'edge',
      'cowboy hat',
      'custom',
    ]),
    radius: number('How far a point spreads, in field units: two standard deviations of the bell.', {
      default: 0.06,
      min: 0,
      max: 2,
      slider: [0, 0.5],
      only: { kernel: ['gaussian', 'cowboy hat'] },
    }),
    dent: number('The width of the dent in the hat, as a share of the radius.', {
      default: 0.5,
      min: 0,
      max: 0.7,
      only: hatOnly,
    }),
    depth: number('How deep the dent is: at 1 it reaches down to zero.', {
      default: 1,
      min: 0,
      max: 1.5,
      only: hatOnly,
    }),
    weight: number('How much a pixel counts against the mean of its four neighbours: more spreads more slowly.', {
      default: 2,
      min: 0,
      slider: [0, 16],
      only: { kernel: ['neighbours'] },
    }),
    amount: number('How strong the effect is.', {
      default: 1,
      min: 0,
      max: 1000,
      slider: [0, 4],
      only: { kernel: ['sharpen', 'edge'] },
    }),
    weights: text('Numbers as they lie on the picture, a row to a line, with odd sides of up to 9 by 9.', {
      default: '-2 -1 0\n-1 1 1\n0 1 2',
      multiline: true,
      rate: 'structural',
      only: customOnly,
    }),
    normalise: toggle('Divides by the sum of the weights, unless that is zero, to keep the brightness.', {
      default: true,
      only: customOnly,
    }),
    bias: number('Added to the result: 0.5 shows negative values as darker than grey.', {
      default: 0,
      slider: [-1, 1],
      only: customOnly,
    }),
    stride: number('How far apart the pixels that it weighs are.', {
      default: 1,
      unit: 'px',
      min: 0,
      max: 1000,
      slider: [0.5, 8],
      only: { kernel: ['sharpen', 'edge', 'custom'] },
    }),
    resolution: resolution(),
    edges: edges(),
  },
  outputs: { out: output('field', 'The filtered picture.') },
  uses: [gaussianGlsl],
  cost: 2,
  buffers: (settings, stage) => {
    // In a loop, the small changes of slow diffusion would be rounded away by half floats.
    const spec = { ...stageBuffer(settings, stage), precision: settings.kernel === 'neighbours' ? 'float' : 'half' };
    return Object.fromEntries(BUFFERS.map((name) => [name, spec])) as Record<Buffer, BufferSpec>;
  },
  kernels: [
    { writes: 'held', glsl: ({ source }) => `premultiply(${source('p')})` },
    ...blur('gaussian', 'held', 'filtered', ({ radius }) => radius),
    ...blur('cowboy hat', 'held', 'narrow', ({ radius, dent }) => `${radius} * ${dent}`),
    ...blur('cowboy hat', 'narrow', 'broad', ({ radius, dent }) => `${radius} * sqrt(1.0 - ${dent} * ${dent})`),
    {
      writes: 'filtered',
      only: hatOnly,
      glsl: ({ dent, depth }, { buffers }) => `
        // A Gaussian's volume is proportional to its height times its width squared. The hat's is kept at 1.
        float hollow = ${depth} * ${dent} * ${dent};
        return (${buffers.broad('p')} - hollow * ${buffers.narrow('p')}) / (1.0 - hollow);`,
    },
    {
      writes: 'filtered',
      only: { kernel: ['sharpen'] },
      glsl: ({ amount, stride }, { buffers: { held } }) => `
        vec4 centre = ${held('p')};
        vec4 sharp = unpremultiply(centre + ${amount} * (4.0 * centre - ${fourNeighbours(held, stride)}));
        return premultiply(vec4(sharp.rgb, clamp(sharp.a, 0.0, 1.0)));`,
    },
    {
      writes: 'filtered',
      only: { kernel: ['edge'] },
      glsl: ({ amount, stride }, { buffers: { held } }) => `
        // Sobel's operator. An outline lies on both sides of an edge, so it is as opaque as the more opaque side.
        vec3 across = vec3(0.0), upward = vec3(0.0);
        float opacity = 0.0;
        for (float y = -1.0; y <= 1.0; y++) {
          for (float x = -1.0; x <= 1.0; x++) {
            vec4 seen = ${held(`p + vec3(vec2(x, y) * ${stride} * ${held.pixel}, 0.0)`)};
            across += x * (2.0 - abs(y)) * seen.rgb;
            upward += y * (2.0 - abs(x)) * seen.rgb;
            opacity = max(opacity, seen.a);
          }
        }
        return vec4(${amount} * sqrt(across * across + upward * upward), opacity);`,
    },
    {
      writes: 'filtered',
      only: customOnly,
      glsl: (inputs, { buffers }) => customKernelGlsl(buffers.held, parseKernel(inputs.weights), inputs),
    },
  ],
  bodies: {
    out: (inputs, { buffers, once }) => {
      if (inputs.kernel !== 'neighbours') return `unpremultiply(${buffers.filtered('p')})`;
      const { held } = buffers;
      return `
        vec2 shares = ${once('vec2', `vec2(0.25, ${inputs.weight}) / (1.0 + ${inputs.weight})`)};
        return unpremultiply(shares.x * ${fourNeighbours(held)} + shares.y * ${held('p')});`;
    },
  },
});
