import addedLight from '../../shaders/added-light.glsl?raw';
import {
  clamp,
  count,
  defineProcess,
  field,
  number,
  output,
  pointBuffer,
  points,
  resolution,
  stageBuffer,
  type BufferGlsl,
  type BufferSpec,
  type InputGlsl,
  type Size,
} from '../../src/core/node';

/** Every point looks at every other, so their number is capped. An index fits in the low 12 bits of a key. */
const MOST_POINTS = 4096;

const ports = {
  points: points('What to join. For perspective, put a View before this.'),
  onto: field('What lies under the lines.', { default: '#000000' }),
  reach: number('The longest that a line can be. It fades as it nears that.', {
    default: 0.35,
    min: 0,
    slider: [0.02, 1],
    curve: 'log',
  }),
  neighbours: count('How many of its nearest neighbours each is joined to.', { default: 6, min: 1, max: 15 }),
  count: count('The most points that are joined. Of a larger crowd, it takes an even sample.', {
    default: 500,
    min: 2,
    max: MOST_POINTS,
    slider: [50, 2000],
    curve: 'log',
  }),
  size: number('The width of a line.', { default: 0.003, min: 0, max: 0.1, slider: [0.001, 0.02], curve: 'log' }),
  brightness: number('How bright the lines are.', { default: 1, min: 0, slider: [0.05, 8], curve: 'log' }),
  resolution: resolution(),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = { buffers: Record<'places' | 'nearest' | 'lines' | 'light', BufferGlsl> };

const sampled = ({ points: crowd }: Inputs, taken: number, index: string): string =>
  crowd(`${index} * ${Math.max(1, Math.floor(crowd.count / taken))}`);

/** Each pixel holds the indices of four neighbours, nearest first, or -1. One more is found than is joined. */
function findNearest({ neighbours }: Inputs, { buffers: { places, nearest } }: Resources): string {
  const kept = 4 * nearest.size[1];
  return `
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 own = ${places.texel('ivec2(pixel.x, 0)')}, found;
    // A key is a squared distance, whose bits sort as it does, with an index in place of its last digits.
    uint keys[${kept}];
    for (int rank = 0; rank < ${kept}; rank++) keys[rank] = ~0u;
    for (int other = 0; other < ${places.size[0]}; other++) {
      vec4 place = ${places.texel('ivec2(other, 0)')};
      vec3 way = place.xyz - own.xyz;
      uint key = other == pixel.x || place.w <= 0.0 ? ~0u : (floatBitsToUint(dot(way, way)) & ~4095u) | uint(other);
      for (int rank = 0; rank <= ${neighbours}; rank++) {
        uint further = max(key, keys[rank]);
        keys[rank] = min(key, keys[rank]);
        key = further;
      }
    }
    for (int part = 0; part < 4; part++) found[part] = keys[4 * pixel.y + part] == ~0u ? -1.0 : float(keys[4 * pixel.y + part] & 4095u);
    return found;`;
}

/** A line is a point whose velocity leads to the neighbour. It has faded before the next neighbour can displace it. */
function join(inputs: Inputs, { buffers: { places, nearest } }: Resources): string {
  const [taken] = places.size;
  const neighbour = (rank: string): string => `int(${nearest.texel(`ivec2(from, ${rank} / 4)`)}[${rank} % 4])`;
  return `
    int from = index % ${taken}, rank = index / ${taken}, to = ${neighbour('rank')}, next = ${neighbour(String(inputs.neighbours))};
    if (to < 0) return nobody();
    point = ${sampled(inputs, taken, 'from')};
    Point other = ${sampled(inputs, taken, 'to')};
    point.velocity = other.position - point.position;
    float span = length(point.velocity), limit = next < 0 ? 1e9 : distance(point.position, ${places.texel('ivec2(next, 0)')}.xyz);
    point.colour = 0.5 * (premultiply(point.colour) + premultiply(other.colour)) * clamp(4.0 * (1.0 - span / max(limit, 1e-9)), 0.0, 1.0);
    point.size = 0.5 * (point.size + other.size);
    return point;`;
}

export default defineProcess({
  doc: 'Draws lines between points that are near one another.',
  aliases: ['lines between points', 'connect', 'constellation', 'network', 'web', 'neighbours', 'proximity'],
  inputs: ports,
  outputs: { out: output('field', 'The lines, as light.') },
  uses: [addedLight],
  cost: 2,
  buffers: (
    settings: Pick<Inputs, 'count' | 'neighbours' | 'resolution'>,
    stage: Size,
    _: unknown,
    fed: (input: string) => number,
  ): Record<keyof Resources['buffers'], BufferSpec> => {
    const taken = clamp(fed('points'), 1, settings.count);
    const table = { precision: 'float', filter: 'nearest' } as const;
    return {
      places: { ...table, size: [taken, 1] },
      nearest: { ...table, size: [taken, Math.ceil((settings.neighbours + 1) / 4)] },
      lines: pointBuffer(taken * settings.neighbours),
      light: { ...stageBuffer({ ...settings, edges: 'transparent' }, stage), blended: true },
    };
  },
  kernels: [
    {
      writes: 'places',
      glsl: (inputs, { buffers }) => `
        Point point = ${sampled(inputs, buffers.places.size[0], 'int(gl_FragCoord.x)')};
        return vec4(point.position, point.life);`,
    },
    { writes: 'nearest', glsl: findNearest },
    { kind: 'points', writes: 'lines', glsl: join },
    {
      kind: 'scatter',
      writes: 'light',
      over: 'lines',
      marks: 'streak',
      // Most lines are drawn from both ends.
      glsl: ({ reach, size }) => `
        float near = smoothstep(0.0, 1.0, 1.0 - length(point.velocity) / max(${reach}, 1e-9));
        return Mark(near > 0.0 ? p.xy : vec2(1e3), point.velocity.xy, ${size} * point.size, 0.5 * near * point.colour);`,
    },
  ],
  bodies: {
    out: ({ onto, brightness }, { buffers }) => `withLight(${onto('p')}, ${brightness} * ${buffers.light('p')}.rgb)`,
  },
});
