import smoothRead from '../../shaders/smooth-read.glsl?raw';
import {
  clamp,
  defineProcess,
  field,
  float,
  number,
  output,
  reset,
  resolution,
  stageBuffer,
  STEP_SECONDS,
  trigger,
  vector,
} from '../../src/core/node';

/** The scheme is stable while a wave crosses less than about 0.8 of a pixel in one iteration. */
const MOST_PIXELS_PER_ITERATION = 0.7;
const MOST_ITERATIONS = 32;

export default defineProcess({
  doc: 'A pond. Whatever moves in a picture makes waves, which spread, cross and bounce.',
  aliases: ['water', 'waves', 'pond', 'rain', 'wave equation', 'caustics'],
  inputs: {
    source: field('What stirs the water, wherever its brightness changes.'),
    walls: field('Waves bounce off wherever this is bright.', { socket: false }),
    speed: number('How fast waves travel, in field units a second.', {
      default: 0.4,
      min: 0,
      max: 4,
      slider: [0, 2],
      rate: 'uniform',
    }),
    drag: number('How quickly they die down.', { default: 0.8, unit: '/s', min: 0, slider: [0, 5] }),
    strength: number('How high they are made.', { default: 1, slider: [0, 4] }),
    rain: number('How many drops fall in a second.', {
      default: 2,
      unit: '/s',
      min: 0,
      max: 60,
      slider: [0, 30],
      rate: 'uniform',
    }),
    radius: number('The radius of a drop.', { default: 0.04, min: 0.001, slider: [0.02, 0.3], curve: 'log' }),
    trigger: trigger('Lets a drop fall at the centre.'),
    centre: vector('Where that drop falls.', { default: [0, 0, 0], rate: 'uniform' }),
    resolution: resolution('256 rows'),
    reset: reset('Stills the water.'),
  },
  outputs: {
    out: output('field', 'The height of the water, which is 0.5 at rest.'),
    slope: output(
      'field',
      'How it rises along x and y, in red and green about 0.5. Displace by this to look through it.',
    ),
  },
  uses: [smoothRead],
  cost: 2,
  uniforms: { drop: 'vec3', stiffness: 'float', iterations: 'float' },
  buffers: (settings, stage) => {
    const spec = { ...stageBuffer(settings, stage), precision: 'float', filter: 'nearest' } as const;
    // `water` holds the height, how fast that changes, and the source as it last was.
    return { forces: spec, water: { ...spec, state: true }, shown: stageBuffer(settings, stage) };
  },
  kernels: [
    {
      writes: 'forces',
      glsl: ({ source, walls, drag, strength, radius }, { uniforms: { drop, iterations } }) => `
        // A drop raises a rim as much as it dents the middle, so the pond's level stays.
        vec2 off = (p.xy - ${drop}.xy) / ${radius};
        float dent = ${drop}.z * (2.0 * dot(off, off) - 1.0) * exp(-2.0 * dot(off, off));
        float kept = exp(-${drag} * ${float(STEP_SECONDS)} / ${iterations}) * (1.0 - clamp(level(${walls('p')}), 0.0, 1.0));
        return vec4(0.3 * level(${source('p')}), dent / ${iterations}, kept, ${strength});`,
    },
    {
      writes: 'water',
      repeat: 'iterations',
      glsl: (_, { buffers: { water, forces }, uniforms: { stiffness } }) => `
        vec4 force = ${forces('p')}, own = ${water('p')};
        // Weighing the corners too keeps rings round.
        float bend = 0.0;
        for (int y = -1; y <= 1; y++)
          for (int x = -1; x <= 1; x++)
            bend += (${water.texel('ivec2(gl_FragCoord.xy) + ivec2(x, y)')}.x - own.x) * (x * y == 0 ? 4.0 : 1.0) / 6.0;
        float rising = (own.y + ${stiffness} * bend) * force.z;
        return vec4((own.x + rising + force.w * (force.x - own.z + force.y)) * force.z, rising, force.x, 1.0);`,
    },
    {
      writes: 'shown',
      glsl: (_, { buffers: { water } }) => {
        const rise = (way: string): string =>
          `${water.texel(`here + ivec2(${way})`)}.x - ${water.texel(`here - ivec2(${way})`)}.x`;
        return `
        ivec2 here = ivec2(gl_FragCoord.xy);
        return vec4(0.01 * vec2(${rise('1, 0')}, ${rise('0, 1')}) / ${water.pixel}, 0.0, ${water('p')}.x);`;
      },
    },
  ],
  bodies: {
    out: (_, { buffers }) => `vec4(vec3(0.5 + readSmoothly(${buffers.shown.sampler}, stageUv(p)).a), 1.0)`,
    slope: (_, { buffers }) => `vec4(0.5 + readSmoothly(${buffers.shown.sampler}, stageUv(p)).rgb, 1.0)`,
  },
  create: (context) => ({
    step: (inputs) => {
      const [width, height] = stageBuffer(inputs, context.stage).size;
      const pixels = (inputs.speed * STEP_SECONDS * height) / 2;
      const iterations = clamp(Math.ceil(pixels / MOST_PIXELS_PER_ITERATION), 1, MOST_ITERATIONS);
      const x = context.random();
      const y = context.random();
      const luck = context.random();
      const rain = [((2 * x - 1) * width) / height, 2 * y - 1, Number(luck < inputs.rain * STEP_SECONDS)];
      const drop = inputs.trigger.length > 0 ? inputs.centre.with(2, 1) : rain;
      return { drop, iterations, stiffness: Math.min(pixels / iterations, MOST_PIXELS_PER_ITERATION) ** 2 };
    },
  }),
});
