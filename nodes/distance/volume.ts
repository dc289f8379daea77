import atlas from '../../shaders/atlas.glsl?raw';
import finite from '../../shaders/finite.glsl?raw';
import srgb from '../../shaders/srgb.glsl?raw';
import {
  choice,
  colour,
  count,
  defineProcess,
  field,
  float,
  number,
  output,
  resolution,
  scene,
  stageBuffer,
  vector,
  type BufferGlsl,
  type BufferSpec,
  type InputGlsl,
  type InputQueries,
  type Size,
} from '../../src/core/node';
import { CAMERA_UNIFORMS, cameraUniforms, rayThrough, type CameraUniform } from '../../src/features/scene/camera-rays';

const uniform = { rate: 'uniform' } as const;
const SHADOW_STEPS = 10;

const ports = {
  source: field('What to show. The brighter it is, the thicker the smoke.'),
  camera: scene('A camera or a viewer. Without one, it faces the plane z = 0.'),
  onto: field('What lies behind it.', { default: '#000000', socket: false }),
  density: number('How much white smoke hides in one unit. A field here is read in space, as in its other knobs.', {
    default: 4,
    min: 0,
    slider: [0.1, 50],
    curve: 'log',
  }),
  threshold: number('Where the field is darker than this, the air is clear.', { default: 0.2, slider: [0, 1] }),
  glow: number('How much it shines by itself.', { default: 1, min: 0, slider: [0, 8] }),
  sun: vector('The direction towards the sun.', { default: [-0.5, 0.8, 0.3], ...uniform }),
  sunlight: colour('The sun’s colour.', { default: '#fff2e0', ...uniform }),
  brightness: number('How bright the sun is. The smoke shadows itself.', { default: 1.5, min: 0, slider: [0, 8] }),
  shape: choice('The form of the space that it fills.', ['sphere', 'box']),
  bounds: vector('The width, height and depth of that space, where 1 fits a layout’s cube.', {
    default: [1, 1, 1],
    min: 0.01,
    slider: [0.5, 3],
    ...uniform,
  }),
  softness: number('The share of that space, from its sides inwards, over which the smoke thins out.', {
    default: 0.3,
    min: 0.001,
    max: 1,
  }),
  cells: count('How many cells the space has each way. Twice as many take eight times as long.', {
    default: 64,
    min: 8,
    max: 256,
    slider: [32, 192],
  }),
  resolution: resolution('half'),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = InputQueries & {
  buffers: Record<'smoke' | 'lit' | 'picture', BufferGlsl>;
  uniforms: Record<CameraUniform, string>;
};

const columnsOf = (cells: number): number => Math.ceil(Math.sqrt(cells));
const gridOf = ({ cells }: Inputs): string => `${cells}, ${columnsOf(cells)}`;
const placeOf = (inputs: Inputs): string =>
  `vec3 place = atlasPlace(ivec2(gl_FragCoord.xy), ${gridOf(inputs)}), at = place * ${inputs.bounds};`;

/** A cell holds the smoke's colour as light, and in its alpha how much it hides in one unit. */
function fill(inputs: Inputs, { valueAt }: Resources): string {
  return `
    ${placeOf(inputs)}
    vec4 seen = ${inputs.source('at')};
    float inward = smoothstep(0.0, ${valueAt('softness', 'at')}, 1.0 - ${inputs.shape === 'sphere' ? 'length(place)' : 'largest(abs(place))'});
    // Towards the sides only the brightest is left, so the smoke frays rather than fades.
    float thickness = max(min(largest(seen.rgb) * seen.a, 1.0) * inward - ${valueAt('threshold', 'at')}, 0.0) * min(4.0 * inward, 1.0);
    return finite(vec4(toLight(clamp(seen.rgb, 0.0, 20.0)), min(thickness * ${valueAt('density', 'at')}, 1e4)));`;
}

/** Now a cell holds the light that it gives in one unit. */
function shine(inputs: Inputs, { buffers: { smoke }, valueAt }: Resources): string {
  return `
    ${placeOf(inputs)}
    vec4 own = ${smoke('p')};
    if (own.a <= 0.0) return vec4(0.0);
    vec3 toSun = normalize(${inputs.sun} + vec3(0.0, 1e-6, 0.0)) / ${inputs.bounds};
    float hidden = 0.0, along = 0.0, stride = 0.02 / length(toSun);
    for (int taken = 0; taken < ${SHADOW_STEPS}; taken++) {
      vec3 other = place + (along + 0.5 * stride) * toSun;
      hidden += stride * readAtlas(${smoke.sampler}, ${gridOf(inputs)}, other).a * float(largest(abs(other)) < 1.0);
      along += stride;
      stride *= 1.45;
    }
    vec3 light = ${valueAt('glow', 'at')} + ${valueAt('brightness', 'at')} * toLight(${inputs.sunlight}.rgb) * exp(-hidden);
    return min(vec4(own.rgb * light, 1.0) * own.a, 6e4);`;
}

function march(inputs: Inputs, { buffers: { lit }, uniforms }: Resources): string {
  const { cells, bounds } = inputs;
  return `
    vec3 from = ${uniforms.eye} / ${bounds}, way = ${rayThrough(uniforms, 'p.xy')} / ${bounds};
    vec3 inverse = 1.0 / (way + 1e-9), middle = -from * inverse;
    float enters = max(largest(middle - abs(inverse)), 0.0), leaves = -largest(-middle - abs(inverse));
    // Each pixel starts at another share of a step, which turns slices into a fine, even grain.
    float stride = ${float(2 / cells)} / length(way), clear = 1.0;
    float along = enters + stride * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    vec3 light = vec3(0.0);
    for (int taken = 0; taken < ${2 * cells} && along < leaves && clear > 0.004; taken++) {
      vec4 cell = readAtlas(${lit.sampler}, ${gridOf(inputs)}, from + along * way);
      float hides = 1.0 - exp(-cell.a * stride);
      light += clear * cell.rgb * hides / max(cell.a, 1e-6);
      clear *= 1.0 - hides;
      along += stride;
    }
    return vec4(light, 1.0 - clear);`;
}

export default defineProcess({
  doc: 'Draws any field as glowing, shadowed smoke, so that a screen can show what fills a sculpture.',
  aliases: ['volumetric', 'smoke', 'cloud', 'nebula', 'voxels', 'fog', '3d'],
  inputs: ports,
  outputs: { out: output('field', 'The picture. Its brightest light goes above 1.') },
  uses: [finite, srgb, atlas],
  cost: 4,
  uniforms: CAMERA_UNIFORMS,
  evaluate: ({ camera }) => cameraUniforms(camera),
  buffers: (settings: Pick<Inputs, 'cells' | 'resolution'>, stage: Size) => {
    const { cells } = settings;
    const grid: BufferSpec = {
      size: [cells * columnsOf(cells), cells * Math.ceil(cells / columnsOf(cells))],
      precision: 'half',
    };
    return { smoke: grid, lit: grid, picture: stageBuffer(settings, stage) };
  },
  kernels: [
    { writes: 'smoke', glsl: fill },
    { writes: 'lit', glsl: shine },
    { writes: 'picture', glsl: march },
  ],
  bodies: {
    out: ({ onto }, { buffers: { picture } }) => `
      vec4 drawn = ${picture('p')}, behind = premultiply(${onto('p')});
      vec3 shown = toShown(drawn.rgb + toLight(behind.rgb) * (1.0 - drawn.a));
      return unpremultiply(vec4(shown, max(mix(behind.a, 1.0, drawn.a), min(largest(shown), 1.0))));`,
  },
});
