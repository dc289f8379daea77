import distances from '../../shaders/distances.glsl?raw';
import shading from '../../shaders/shading.glsl?raw';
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
  type InputGlsl,
  type InputQueries,
  type Size,
} from '../../src/core/node';
import { CAMERA_UNIFORMS, cameraUniforms, rayThrough, type CameraUniform } from '../../src/features/scene/camera-rays';
import {
  blurredKernel,
  mapping,
  sharpKernel,
  SURROUNDINGS_GLSL,
  surroundingsBuffers,
} from '../../src/features/scene/surroundings';

const share = { min: 0, max: 1 };
const uniform = { rate: 'uniform' } as const;
/** The depth of a place where nothing is seen. */
const NOTHING = 1000;
const SHADOW_STEPS = 48;

const ports = {
  source: field('The solid. Any other field is solid where it is brighter than 0.5, and may need more caution.'),
  colour: {
    ...colour('Its colour. A field here, or in the next three, is read on its surface.', { default: '#d9d2c7' }),
    socket: true,
  },
  roughness: number('From polished to dull.', { default: 0.35, ...share }),
  metal: number('How far it mirrors its surroundings in its own colour.', { default: 0, ...share }),
  glow: number('How much it shines by itself.', { default: 0, min: 0, slider: [0, 4] }),
  camera: scene('A camera or a viewer. Without one, it faces the plane z = 0.'),
  sky: field('What lies all round, and lights it. Unwired, it is a studio.'),
  mapping: mapping('sky'),
  onto: field('What lies behind it.', { default: '#000000', socket: false }),
  sun: vector('The direction towards the sun.', { default: [-0.5, 0.8, 0.5], ...uniform }),
  sunlight: colour('The sun’s colour.', { default: '#fff2e0', ...uniform }),
  brightness: number('How bright the sun is.', { default: 0.8, min: 0, slider: [0, 4] }),
  ambient: number('How much the surroundings light it.', { default: 1, min: 0, slider: [0, 4] }),
  softness: number('How blurred the sun’s shadows are.', { default: 0.3, min: 0.01, max: 1 }),
  occlusion: number('How dark its crevices are.', { default: 0.8, ...share }),
  reflections: count('How many times its parts mirror one another. The surroundings are always mirrored.', {
    default: 1,
    min: 0,
    max: 3,
  }),
  far: number('The depth by which it has faded away.', {
    default: 16,
    min: 0.1,
    max: 500,
    slider: [4, 100],
    curve: 'log',
    ...uniform,
  }),
  caution: number('Divides each step. Raise it if the surface has holes or rings.', {
    default: 1,
    min: 1,
    max: 50,
    slider: [1, 8],
    ...uniform,
  }),
  steps: count('The most steps that a ray takes. Raise it if edges swell, or far parts are missing.', {
    default: 160,
    min: 16,
    max: 1024,
    slider: [32, 512],
  }),
  antialias: choice('Whether edges are smoothed, with four more rays in each of their pixels.', ['on', 'off']),
  resolution: resolution(),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = InputQueries & {
  buffers: Record<'rays' | 'picture' | 'sharp' | 'blurred', BufferGlsl>;
  uniforms: Record<CameraUniform | 'zero', string>;
};

// The solid is called from three places only, each in a loop that starts from a uniform, so that no driver unrolls it.

/** Follows `way` from `from`, and sets `along`. It stops within half a pixel, which `widening` is at one unit away. */
function march({ source, steps }: Inputs, zero: string): string {
  return `
        float along = 0.0, last = 0.0;
        for (int taken = int(${zero}); taken < ${steps} && along < limit; taken++) {
          last = gapOf(${source('from + along * way')}) * stride;
          along += last;
          if (min(abs(last), along) < widening * (travelled + along)) break;
        }
        // A ray that has run out of steps counts as having hit only if it was close.
        if (last > 0.01 * stride * (travelled + along + 1.0)) along = limit;`;
}

/** Sets `normal` from the corners of a small tetrahedron, and `open` from how the distance then grows along it. */
function surface({ source }: Inputs, zero: string): string {
  return `
        vec3 rise = vec3(0.0), normal = rise;
        float reach = max(2.0 * widening * travelled, 2e-4), here = 0.0, open = 0.0, steepness = 0.0;
        for (int tap = int(${zero}); tap < 7; tap++) {
          float forNormal = float(tap < 4);
          vec3 corner = 2.0 * vec3((ivec3(0x9, 0xc, 0xa) >> tap) & 1) - 1.0;
          float away = 0.04 + float(tap - 4) * (0.0062 + 0.0669 * float(tap - 4));
          float gap = gapOf(${source('hit + mix(away * normal, reach * corner, forNormal)')});
          rise += forNormal * corner * gap;
          here += forNormal * 0.25 * gap;
          steepness = length(rise) + 1e-20;
          normal = rise / steepness;
          open += (1.0 - forNormal) * clamp((gap - here) * 4.0 * reach / (away * steepness), 0.0, 1.0) / 3.0;
        }
        steepness /= 4.0 * reach;
        hit += normal * (3.0 * reach - here / max(steepness, 0.05));`;
}

/** Sets `lit` by how narrowly the ray to the sun misses the solid. Bent space shortens distances, which is undone. */
function shadow({ source, softness }: Inputs, zero: string): string {
  return `
        float lit = float(facing > 0.0), onward = 0.02, sharpness = 1.0 / (${softness} * clamp(steepness, 0.1, 10.0));
        for (int taken = int(${zero}); taken < ${SHADOW_STEPS} && lit > 0.005 && onward < 6.0; taken++) {
          float gap = gapOf(${source('hit + onward * toSun')});
          lit = min(lit, 0.5 + gap * sharpness / onward);
          onward += max(gap * stride, 0.01 + 0.04 * onward);
        }
        lit = smoothstep(0.0, 1.0, lit);`;
}

/** Statements that set `light` and `depth` to what is seen at the position `seen` on the stage. */
function trace(inputs: Inputs, { buffers, uniforms, once, valueAt }: Resources): string {
  const { zero, eye, up, forward } = uniforms;
  const around = (way: string, roughness: string): string =>
    `${inputs.ambient} * ${buffers.sharp ? `surroundingLight(${buffers.sharp.sampler}, ${buffers.blurred.sampler}, ` : 'studioLight('}${way}, ${roughness})`;
  return `
      vec3 from = ${eye}, way = ${rayThrough(uniforms, 'seen')}, light = vec3(0.0), kept = vec3(1.0), mirrored = light;
      vec3 toSun = ${once('vec3', `normalize(${inputs.sun} + vec3(0.0, 1e-6, 0.0))`)};
      vec3 sunlight = ${once('vec3', `${inputs.brightness} * toLight(${inputs.sunlight}.rgb)`)};
      float ahead = dot(way, ${forward}), limit = ${inputs.far} / ahead, depth = ${float(NOTHING)};
      float widening = 0.25 * length(${up}) * ${buffers.rays.pixel}.y, travelled = 0.0, stride = 1.0 / ${inputs.caution};
      for (int bounce = int(${zero}); bounce <= ${inputs.reflections}; bounce++) {${march(inputs, zero)}
        if (along >= limit) break;
        along = max(along, 0.0);
        travelled += along;
        if (bounce == 0) depth = along * ahead;
        vec3 hit = from + along * way;
        vec3 base = ${once('vec3', `toLight(max(${valueAt('colour', 'hit')}.rgb, 0.0))`)};
        float rough = ${valueAt('roughness', 'hit')}, metallic = ${valueAt('metal', 'hit')};
        light += kept * base * ${valueAt('glow', 'hit')};${surface(inputs, zero)}
        open = mix(1.0, open * open, ${inputs.occlusion});
        float facing = max(dot(normal, toSun), 0.0);${shadow(inputs, zero)}
        vec3 shine = mirroredShare(mix(vec3(0.04), base, metallic), -dot(way, normal), rough), sunlit = sunlight * lit * facing;
        light += kept * (1.0 - shine) * (1.0 - metallic) * base * (sunlit + open * ${around('normal', '1.0')});
        light += kept * shine * sunlit * highlight(normal, -way, toSun, rough);
        // A rough surface mirrors only the surroundings. A smooth one sends a ray, and mirrors them if that meets nothing.
        way = reflect(way, normal);
        float sent = bounce < ${inputs.reflections} ? 1.0 - smoothstep(0.1, 0.4, rough) : 0.0;
        mirrored = kept * shine * ${around('way', 'rough')};
        light += mirrored * (1.0 - sent) * open;
        mirrored *= sent;
        kept *= shine * sent;
        from = hit;
        limit = min(limit, 8.0);
        if (largest(kept) < 0.01) break;
      }
      light += mirrored;`;
}

/** GLSL for what a ray saw, as a premultiplied colour. */
const shownOf = (ray: string, far: string): string =>
  `vec4(toShown(${ray}.rgb), 1.0) * (1.0 - smoothstep(0.5 * ${far}, ${far}, ${ray}.a))`;

/** A flat surface's depth changes evenly, so an edge shows as a bend in the depth, or else as a jump in brightness. */
function smoothEdges(inputs: Inputs, resources: Resources): string {
  const { rays } = resources.buffers;
  const own = `vec4 own = ${rays('p')}, sum = ${shownOf('own', inputs.far)};`;
  if (inputs.antialias === 'off') return `${own}\nreturn sum;`;
  const beside = (offset: string): string => rays.texel(`ivec2(gl_FragCoord.xy) + ivec2(${offset})`);
  return `
    ${own}
    vec4 west = ${beside('-1, 0')}, east = ${beside('1, 0')}, south = ${beside('0, -1')}, north = ${beside('0, 1')};
    vec4 levels = sqrt(vec4(luma(west.rgb), luma(east.rgb), luma(south.rgb), luma(north.rgb))) - sqrt(luma(own.rgb));
    float bend = abs(west.a + east.a - 2.0 * own.a) + abs(south.a + north.a - 2.0 * own.a);
    if (bend < 0.01 * own.a && abs(levels.x + levels.y) + abs(levels.z + levels.w) < 0.06) return sum;
    for (int extra = int(${resources.uniforms.zero}); extra < 4; extra++) {
      vec2 seen = p.xy + 0.42 * turnOf(26.6 + 90.0 * float(extra)) * ${rays.pixel};${trace(inputs, resources)}
      // One very bright ray would otherwise fill its pixel, and leave the edge jagged.
      vec4 ray = vec4(light / max(1.0, largest(light) / (2.0 + largest(own.rgb))), depth);
      sum += ${shownOf('ray', inputs.far)};
    }
    return sum / 5.0;`;
}

export default defineProcess({
  doc: 'Draws a solid made of distances, lit, with soft shadows, dark crevices and reflections.',
  aliases: ['sdf', 'ray march', 'sphere tracing', 'render solid', 'chrome', 'isosurface', '3d'],
  inputs: ports,
  outputs: {
    out: output('field', 'The picture. Its highlights go above 1.'),
    depth: output('field', `How far ahead of the camera each place is, or ${NOTHING} where there is nothing.`),
  },
  uses: [...SURROUNDINGS_GLSL, distances, shading],
  cost: 6,
  uniforms: { ...CAMERA_UNIFORMS, zero: 'float' },
  evaluate: ({ camera }) => ({ ...cameraUniforms(camera), zero: 0 }),
  buffers: (
    settings: Pick<Inputs, 'resolution' | 'antialias'>,
    stage: Size,
    _: unknown,
    fed: (input: string) => number,
  ) => ({
    ...(fed('sky') > 0 && surroundingsBuffers(256)),
    rays: { ...stageBuffer(settings, stage), precision: 'float', filter: 'nearest' },
    // Without smoothing, the rays are the picture, unless that has to be scaled.
    ...((settings.antialias === 'on' || settings.resolution !== 'full') && { picture: stageBuffer(settings, stage) }),
  }),
  kernels: [
    { writes: 'sharp', with: 'sky', glsl: (inputs) => sharpKernel(inputs.sky, inputs.mapping) },
    { writes: 'blurred', with: 'sky', glsl: (_, { buffers }) => blurredKernel(buffers.sharp) },
    {
      writes: 'rays',
      glsl: (inputs: Inputs, resources: Resources) =>
        `\n      vec2 seen = p.xy;${trace(inputs, resources)}\n      return vec4(min(light, 1e4), depth);`,
    },
    { writes: 'picture', optional: true, glsl: smoothEdges },
  ],
  bodies: {
    out: ({ onto, far }, { buffers: { picture, rays } }) => `
      ${picture ? `vec4 drawn = ${picture('p')};` : `vec4 ray = ${rays('p')}, drawn = ${shownOf('ray', far)};`}
      return unpremultiply(drawn + premultiply(${onto('p')}) * (1.0 - drawn.a));`,
    depth: (_, { buffers: { rays } }) => `vec4(${rays('p')}.aaa, 1.0)`,
  },
});
