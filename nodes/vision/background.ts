import above from '../../shaders/above.glsl?raw';
import {
  STEP_SECONDS,
  defineProcess,
  field,
  number,
  output,
  resolution,
  stageBuffer,
  trigger,
} from '../../src/core/node';

const TEXEL = 'ivec2(gl_FragCoord.xy)';
/** When more of the picture than this differs, the cause is taken to be the camera or the lighting, not a dancer. */
const SCENE_CHANGE_SHARE = '0.85';
/** The memory starts this short and grows, because the first picture probably has someone in it. */
const FIRST_MEMORY_SECONDS = 3;
/** A pace that covers any difference in one step. */
const INSTANT_PACE = 1000;

export default defineProcess({
  doc: 'Learns what the empty room looks like, and shows whatever differs from it.',
  aliases: ['background subtraction', 'foreground', 'silhouette', 'mask', 'difference key', 'presence'],
  inputs: {
    source: field('The camera.'),
    threshold: number('How different from the room a place must be.', { default: 0.14, min: 0, slider: [0, 0.6] }),
    softness: number('How gradual that is.', { default: 0.08, min: 0, slider: [0, 0.4] }),
    shadows: number('How far a mere dimming, as by a shadow, is overlooked.', { default: 0.3, min: 0, max: 0.9 }),
    memory: number(
      'How long white on black must keep still to become part of the room. At 0, only a capture changes the room.',
      {
        default: 20,
        unit: 's',
        min: 0,
        slider: [0, 120],
        rate: 'uniform',
      },
    ),
    capture: trigger('Takes the present picture for the empty room. Step out of view first.'),
    resolution: resolution('256 rows'),
  },
  outputs: {
    out: output('field', 'White where something is, and black elsewhere.'),
    cutout: output('field', 'The camera, transparent where there is only the room.'),
    room: output('field', 'What it takes the room to be.'),
  },
  uses: [above],
  uniforms: { pace: 'float' },
  buffers: (settings, stage) => {
    const picture = stageBuffer(settings, stage);
    return {
      seen: picture,
      room: { ...picture, precision: 'float', state: true },
      mask: { ...picture, precision: 'byte', state: true },
      changed: { size: [1, 1], precision: 'byte', filter: 'nearest' },
    };
  },
  kernels: [
    { writes: 'seen', glsl: ({ source }) => `premultiply(${source('p')})` },
    {
      writes: 'changed',
      glsl: (_, { buffers }) => `
        float sum = 0.0;
        for (int at = 0; at < 128; at++) sum += ${buffers.mask('vec3((vec2(at & 15, at >> 4) + 0.5) / vec2(8.0, 4.0) * STAGE - STAGE, 0.0)')}.r;
        return vec4(sum / 128.0);`,
    },
    {
      // Approaching the picture at a fixed pace finds the median over time, which a passing dancer hardly moves.
      writes: 'room',
      glsl: (_, { buffers: { room, seen, changed }, uniforms: { pace } }) => `
        float most = ${pace} > 0.0 && ${changed.texel('ivec2(0)')}.r > ${SCENE_CHANGE_SHARE} ? ${INSTANT_PACE}.0 : ${pace};
        return ${room.texel(TEXEL)} + clamp(${seen.texel(TEXEL)} - ${room.texel(TEXEL)}, -most, most);`,
    },
    {
      writes: 'mask',
      glsl: ({ threshold, softness, shadows }, { buffers: { seen, room } }) => `
        // Two blends of four pixels each quieten the camera's noise.
        vec3 corner = vec3(0.5 * ${seen.pixel}, 0.0);
        vec3 now = 0.5 * (${seen('p + corner')} + ${seen('p - corner')}).rgb;
        vec3 empty = 0.5 * (${room('p + corner')} + ${room('p - corner')}).rgb;
        vec3 change = abs(now - empty * clamp(dot(now, empty) / max(dot(empty, empty), 1e-4), 1.0 - ${shadows}, 1.0));
        return vec4(above(max(change.r, max(change.g, change.b)), ${threshold}, ${softness}));`,
    },
  ],
  bodies: {
    out: (_, { buffers }) => `vec4(${buffers.mask('p')}.rrr, 1.0)`,
    cutout: ({ source }, { buffers }) => `${source('p')} * vec4(1.0, 1.0, 1.0, ${buffers.mask('p')}.r)`,
    room: (_, { buffers }) => `unpremultiply(${buffers.room('p')})`,
  },
  create: () => {
    let age = 0;
    return {
      step: ({ capture, memory }) => {
        const captures = age === 0 || capture.length > 0;
        age = capture.length > 0 ? Infinity : age + STEP_SECONDS;
        if (captures) return { pace: INSTANT_PACE };
        return { pace: memory > 0 ? STEP_SECONDS / Math.min(memory, FIRST_MEMORY_SECONDS + age) : 0 };
      },
      reset: () => void (age = 0),
    };
  },
});
