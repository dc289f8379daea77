import {
  STEP_SECONDS,
  count,
  defineProcess,
  field,
  float,
  number,
  output,
  withRows,
  type BufferSpec,
} from '../../src/core/node';

/** The pictures that are compared lie this many steps apart: one frame of an ordinary camera. */
const STEPS_APART = 2;
const TEXEL = 'ivec2(gl_FragCoord.xy)';

export default defineProcess({
  doc: 'Measures how each part of a picture is moving, as a velocity that can stir a fluid or carry particles.',
  aliases: ['motion vectors', 'lucas-kanade', 'movement', 'velocity'],
  inputs: {
    source: field('The camera.'),
    gain: number('Multiplies the velocity.', { default: 1, unit: '×', slider: [0, 4] }),
    smoothing: number('How long it takes to follow a change.', {
      default: 0.08,
      unit: 's',
      min: 0.001,
      slider: [0.01, 2],
      curve: 'log',
    }),
    quiet: number('Detail fainter than this is taken for the camera’s noise.', {
      default: 0.01,
      min: 0.0005,
      slider: [0.001, 0.1],
      curve: 'log',
    }),
    rows: count('How finely it measures. Fewer rows follow faster movement.', { default: 64, min: 16, max: 256 }),
  },
  outputs: {
    out: output('field', 'The velocity as red and green, in field units a second.'),
    speed: output('field', 'How fast each place moves, as brightness.'),
  },
  uniforms: { now: 'float', before: 'float', rounds: 'float' },
  buffers: ({ rows }, stage) => {
    const coarse: BufferSpec = { size: withRows(stage, rows), precision: 'half' };
    const persistent = { ...coarse, state: true };
    const fine: BufferSpec = { size: [4 * coarse.size[0], 4 * rows], precision: 'half' };
    return {
      fine,
      soft: coarse,
      past: { ...persistent, layers: STEPS_APART + 1 },
      shift: persistent,
      flow: persistent,
    };
  },
  kernels: [
    { writes: 'fine', glsl: ({ source }) => `vec4(level(${source('p')}))` },
    {
      writes: 'soft',
      glsl: (_, { buffers: { fine } }) => `
        float sum = 0.0;
        for (int at = 0; at < 36; at++) {
          vec2 offset = 2.0 * vec2(at % 6, at / 6) - 5.0, weight = (6.0 - abs(offset)) / 18.0;
          sum += weight.x * weight.y * ${fine(`p + vec3(offset * ${fine.pixel}, 0.0)`)}.r;
        }
        return vec4(sum);`,
    },
    {
      // The brightness gradient in x and y, and the brightness itself.
      writes: 'past',
      layer: 'now',
      glsl: (_, { buffers: { soft } }) => {
        const at = (x: number, y: number): string => `${soft.texel(`${TEXEL} + ivec2(${x}, ${y})`)}.r`;
        return `vec4(0.5 * (${at(1, 0)} - ${at(-1, 0)}), 0.5 * (${at(0, 1)} - ${at(0, -1)}), ${at(0, 0)}, 0.0)`;
      },
    },
    {
      // Lucas and Kanade's least squares over a window, starting from the last answer. What a window cannot tell, such
      // as movement along an edge, comes from its neighbours, and fades where there is no detail.
      writes: 'shift',
      repeat: 'rounds',
      glsl: ({ quiet }, { buffers: { past, shift }, uniforms: { now, before } }) => `
        vec2 guess = ${shift.texel(TEXEL)}.xy, wanted = vec2(0.0), around = vec2(0.0);
        mat2 slopes = mat2(0.0);
        for (int at = 0; at < 9; at++) {
          vec2 offset = 1.5 * vec2(at % 3 - 1, at / 3 - 1);
          vec3 a = ${past(`p + vec3((offset + 0.5 * guess) * ${past.pixel}, 0.0)`, now)}.xyz;
          vec3 b = ${past(`p + vec3((offset - 0.5 * guess) * ${past.pixel}, 0.0)`, before)}.xyz;
          vec2 slope = 0.5 * (a.xy + b.xy);
          around += ${shift(`p + vec3(offset * ${shift.pixel}, 0.0)`)}.xy / 9.0;
          slopes += outerProduct(slope, slope);
          wanted += slope * (dot(slope, guess) - (a.z - b.z));
        }
        float noise = 9.0 * ${quiet} * ${quiet}, detail = slopes[0][0] + slopes[1][1];
        wanted += noise * around * detail / (detail + 0.25 * noise);
        return vec4(clamp(inverse(slopes + mat2(noise)) * wanted, -6.0, 6.0), 0.0, 0.0);`,
    },
    {
      writes: 'flow',
      glsl: (inputs, { buffers: { flow, shift } }) => `
        vec2 velocity = ${shift.texel(TEXEL)}.xy * ${shift.pixel} / ${float(STEPS_APART * STEP_SECONDS)};
        return mix(vec4(velocity, 0.0, 0.0), ${flow.texel(TEXEL)}, exp(-${float(STEP_SECONDS)} / ${inputs.smoothing}));`,
    },
  ],
  bodies: {
    out: ({ gain }, { buffers }) => `vec4(${gain} * ${buffers.flow('p')}.xy, 0.0, 1.0)`,
    speed: ({ gain }, { buffers }) => `vec4(vec3(${gain} * length(${buffers.flow('p')}.xy)), 1.0)`,
  },
  create: () => {
    let step = -1;
    return {
      step: () => ({
        now: ++step % (STEPS_APART + 1),
        before: Math.max(0, step - STEPS_APART) % (STEPS_APART + 1),
        rounds: 2,
      }),
      reset: () => void (step = -1),
    };
  },
});
