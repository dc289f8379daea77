import distances from '../../shaders/distances.glsl?raw';
import {
  choice,
  defineProcess,
  field,
  number,
  output,
  resolution,
  stageBuffer,
  type BufferGlsl,
  type BufferSpec,
} from '../../src/core/node';

/** The jump flood of Rong and Tan: each pass looks 2 to this power pixels away. A last pass of 1 mends most misses. */
const POWERS = Array.from({ length: 15 }, (_, index) => 13 - index);
const NOWHERE = 'vec4(-1e5)';

type Resources = { buffers: Record<string, BufferGlsl> };

/** A pixel beside the edge holds where that crosses, in pixels, and which way it runs. */
function seeds(held: BufferGlsl): string {
  const at = (offset: string): string => `${held.texel(`here + ivec2(${offset})`)}.x`;
  return `
    ivec2 here = ivec2(gl_FragCoord.xy);
    float own = ${at('0')};
    vec4 beside = vec4(${['1, 0', '-1, 0', '0, 1', '0, -1'].map(at).join(', ')});
    if (all(equal(greaterThan(beside, vec4(0.0)), bvec4(own > 0.0)))) return ${NOWHERE};
    // On each axis, the steeper side is the one that has the edge.
    vec2 ahead = beside.xz - own, behind = own - beside.yw;
    vec2 rise = mix(behind, ahead, greaterThan(abs(ahead), abs(behind)));
    return vec4(gl_FragCoord.xy - own * rise / dot(rise, rise), normalize(vec2(-rise.y, rise.x)));`;
}

function jump(from: BufferGlsl, power: number): string {
  return `
    vec4 best = ${NOWHERE};
    for (int index = 0; index < 9; index++) {
      vec4 other = ${from.texel(`ivec2(gl_FragCoord.xy) + ${2 ** Math.max(power, 0)} * ivec2(index % 3 - 1, index / 3 - 1)`)};
      vec2 to = other.xy - gl_FragCoord.xy, toBest = best.xy - gl_FragCoord.xy;
      if (dot(to, to) < dot(toBest, toBest)) best = other;
    }
    return best;`;
}

const jumpName = (power: number): string => (power < 0 ? 'nearest' : `jump${power}`);

export default defineProcess({
  doc: 'The distance to the edge of whatever is bright in a picture, which makes text, a logo or a dancer a solid.',
  aliases: ['sdf', 'distance transform', 'jump flood', 'extrude', 'outline', '3d text'],
  inputs: {
    source: field('The picture.'),
    threshold: number('What is brighter than this is inside.', { default: 0.5 }),
    measure: choice('Whether brightness or opacity counts.', ['brightness', 'opacity']),
    thickness: number('How deep it is along z. At 0, it has no end.', { default: 0, min: 0, slider: [0, 1] }),
    resolution: resolution('512 rows'),
  },
  outputs: {
    out: output('field', 'A brightness of 0.5 on the edge. It falls by 1 for each unit away, and rises within.', {
      distance: true,
    }),
  },
  uses: [distances],
  cost: 2,
  buffers: (settings, stage) => {
    const spec: BufferSpec = { ...stageBuffer(settings, stage), precision: 'float', filter: 'nearest' };
    const jumps = POWERS.filter((power) => 2 ** power < Math.max(...spec.size)).map(jumpName);
    const names = ['held', 'seeds', ...jumps];
    return { ...Object.fromEntries(names.map((name) => [name, spec])), gaps: { ...spec, filter: 'linear' } } as Record<
      string,
      BufferSpec
    >;
  },
  kernels: [
    {
      writes: 'held',
      glsl: ({ source, measure, threshold }) =>
        `vec4(${measure === 'opacity' ? `${source('p')}.a` : `level(${source('p')})`} - ${threshold})`,
    },
    { writes: 'seeds', glsl: (_, { buffers }) => seeds(buffers.held as BufferGlsl) },
    ...POWERS.map((power) => ({
      writes: jumpName(power),
      optional: true,
      glsl: (_: unknown, { buffers }: Resources) =>
        jump((buffers[jumpName(power + 1)] ?? buffers.seeds) as BufferGlsl, power),
    })),
    {
      writes: 'gaps',
      glsl: (_, { buffers: { nearest, held } }) => `
        // Each seed stands for a pixel's length of the edge.
        vec4 seed = ${nearest?.('p')};
        float gap = seed.x < -1e4 ? 4.0 : toSegment(gl_FragCoord.xy - seed.xy, -0.5 * seed.zw, 0.5 * seed.zw) * ${held?.pixel}.y;
        return vec4(${held?.('p')}.x > 0.0 ? -gap : gap);`,
    },
  ],
  bodies: {
    out: ({ thickness }, { buffers: { gaps } }) => `
      float gap = ${gaps?.('p')}.x, beyond = length(max(abs(p.xy) - STAGE, 0.0));
      if (beyond > 0.0) gap = gap > 0.0 ? length(vec2(gap, beyond)) : gap + beyond;
      return solidAt(${thickness} > 0.0 ? pastWalls(gap, abs(p.z) - 0.5 * ${thickness}) : gap);`,
  },
});
