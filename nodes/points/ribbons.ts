import addedLight from '../../shaders/added-light.glsl?raw';
import {
  choice,
  clamp,
  count,
  defineProcess,
  field,
  float,
  number,
  output,
  pointBuffer,
  points,
  reset,
  resolution,
  stageBuffer,
  STEP_SECONDS,
  type BufferGlsl,
  type BufferSpec,
  type InputGlsl,
  type Size,
} from '../../src/core/node';

/** A point that moves further than this between two samples has jumped, and its ribbon breaks there. */
const LONGEST_PIECE = 0.7;

const ports = {
  points: points('Whose paths to draw. For perspective, put a View before this.'),
  onto: field('What lies under the ribbons.', { default: '#000000' }),
  mode: choice('Whether they add up as light, or the nearer hide the further.', ['light', 'solid']),
  count: count('The most ribbons. Of a larger crowd, it takes an even sample.', {
    default: 1000,
    min: 1,
    max: 20_000,
    slider: [10, 10_000],
    curve: 'log',
  }),
  length: number('How much of its path each shows.', {
    default: 1.5,
    unit: 's',
    min: 0,
    max: 60,
    slider: [0.2, 10],
    curve: 'log',
    rate: 'uniform',
  }),
  pieces: count('How many straight pieces each is made of, at most one for each step.', {
    default: 32,
    min: 2,
    max: 128,
  }),
  size: number('The width of a ribbon.', { default: 0.008, min: 0, max: 0.5, slider: [0.001, 0.1], curve: 'log' }),
  taper: number('How far it narrows towards its ends.', { default: 1, min: 0, max: 1 }),
  fading: number('How far it darkens towards its tail.', { default: 0.8, min: 0, max: 1 }),
  brightness: number('How bright they are.', { default: 1, min: 0, slider: [0.05, 8], curve: 'log' }),
  resolution: resolution(),
  reset: reset('Forgets the paths.'),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = {
  buffers: Record<'paths' | 'light', BufferGlsl>;
  uniforms: Record<'advances' | 'progress' | 'shown', string>;
};

const ribbonsOf = (crowd: number, most: number): number => clamp(crowd, 1, most);

const JOINED_GLSL = `
bool areJoined(Point newer, Point older, float longest) {
  return min(newer.life, older.life) > 0.0 && older.age <= newer.age && distance(newer.position, older.position) < longest;
}`;

/** The buffer holds every ribbon's head, then every ribbon's last sample, and so on back. */
function remember(
  { points: crowd, count: most }: Inputs,
  { buffers: { paths }, uniforms: { advances } }: Resources,
): string {
  const ribbons = ribbonsOf(crowd.count, most);
  return `
    if (index < ${ribbons}) return ${crowd(`index * ${Math.max(1, Math.floor(crowd.count / ribbons))}`)};
    return ${paths(`${advances} ? index - ${ribbons} : index`)};`;
}

function piece(inputs: Inputs, { buffers: { paths }, uniforms: { progress, shown } }: Resources): string {
  const ribbons = ribbonsOf(inputs.points.count, inputs.count);
  const sample = (slot: string): string =>
    paths(`index % ${ribbons} + ${ribbons} * clamp(${slot}, 0, ${inputs.pieces + 1})`);
  return `
    // Very many pieces must each be short, or they would stall the GPU.
    float pixel = 2.0 / TARGET.y, wide = min(${inputs.size} * point.size / pixel, LARGEST_MARK) + 2.0;
    float longest = min(${float(LONGEST_PIECE)}, 4.0 * LARGEST_MARK * LARGEST_MARK * pixel / wide);
    int slot = index / ${ribbons} + MARK_END;
    Point before = ${sample('slot - 1')}, here = ${sample('slot')}, after = ${sample('slot + 1')};
    bool hasBefore = slot > 0 && areJoined(before, here, longest), hasAfter = slot <= int(${shown}) && areJoined(here, after, longest);
    if (!(MARK_END == 0 ? hasAfter : hasBefore && slot <= int(${shown}) + 1)) return Mark(vec2(1e3), vec2(1.0), 0.0, vec4(0.0));
    // The tail is drawn in smoothly between two samples.
    float along = (slot == 0 ? 0.0 : float(slot - 1) + ${progress}) / ${shown};
    vec3 at = mix(here.position, before.position, max(along - 1.0, 0.0) * ${shown});
    vec3 way = (hasAfter ? after.position : here.position) - (hasBefore ? before.position : here.position);
    along = min(along, 1.0);
    float width = mix(1.0, hasAfter ? 2.598 * sqrt(along) * (1.0 - along) : 0.0, ${inputs.taper});
    vec4 light = premultiply(here.colour) * vec4(vec3(1.0 - ${inputs.fading} * along), 1.0);
    return Mark(at.xy, way.xy, ${inputs.size} * here.size * width, light);`;
}

export default defineProcess({
  doc: 'Draws the path of each point as a ribbon.',
  aliases: ['trails', 'tails', 'paths', 'strands', 'streamlines', 'hair', 'flow lines'],
  inputs: ports,
  outputs: { out: output('field', 'The ribbons.') },
  uses: [addedLight, JOINED_GLSL],
  cost: 3,
  uniforms: { advances: 'bool', progress: 'float', shown: 'float' },
  buffers: (
    settings: Pick<Inputs, 'count' | 'pieces' | 'mode' | 'resolution'>,
    stage: Size,
    _: unknown,
    fed: (input: string) => number,
  ): Record<keyof Resources['buffers'], BufferSpec> => ({
    paths: { ...pointBuffer(ribbonsOf(fed('points'), settings.count) * (settings.pieces + 2)), state: true },
    light: {
      ...stageBuffer({ ...settings, edges: 'transparent' }, stage),
      ...(settings.mode === 'solid' ? { depth: true } : { blended: true }),
    },
  }),
  kernels: [
    { kind: 'points', writes: 'paths', glsl: remember },
    ...['light', 'solid'].map(
      (mode) =>
        ({
          kind: 'scatter',
          writes: 'light',
          over: 'paths',
          marks: 'band',
          solid: mode === 'solid',
          only: { mode: [mode] },
          glsl: piece,
        }) as const,
    ),
  ],
  bodies: {
    out: ({ onto, mode, brightness }, { buffers }) => `
      vec4 drawn = ${buffers.light('p')} * vec4(vec3(${brightness}), 1.0);
      return ${mode === 'solid' ? `unpremultiply(drawn + premultiply(${onto('p')}) * (1.0 - drawn.a))` : `withLight(${onto('p')}, drawn.rgb)`};`,
  },
  create: () => {
    let waited = 0;
    return {
      step: ({ length, pieces }) => {
        const steps = Math.max(1, length / STEP_SECONDS);
        const interval = Math.ceil(steps / pieces);
        const advances = waited >= interval;
        waited = advances ? 1 : waited + 1;
        return { advances, progress: waited / interval, shown: Math.round(steps / interval) };
      },
      reset: () => void (waited = 0),
    };
  },
});
