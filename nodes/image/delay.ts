import {
  STEP_SECONDS,
  choice,
  count,
  defineProcess,
  edges,
  field,
  float,
  number,
  output,
  reset,
  resolution,
  stageBuffer,
} from '../../src/core/node';

export default defineProcess({
  doc: 'Shows a picture as it was a moment ago. With a field in the delay, each place shows a different moment.',
  aliases: ['video delay', 'slit-scan', 'time displacement', 'time machine', 'echo', 'history'],
  inputs: {
    source: field('What to record.'),
    delay: number('How long ago, up to the length. Wire a gradient here for a slit-scan.', {
      default: 0.5,
      unit: 's',
      min: 0,
      slider: [0, 2],
      socket: true,
    }),
    length: number('How much of the past it keeps.', {
      default: 2,
      unit: 's',
      min: STEP_SECONDS,
      max: 3600,
      slider: [0.25, 10],
      curve: 'log',
      rate: 'uniform',
    }),
    frames: count('How many pictures are spread over that length: more are smoother, and take more memory.', {
      default: 61,
      min: 2,
      max: 256,
    }),
    precision: choice('8-bit keeps 0 to 1 only. Float keeps any value, in twice the memory.', ['8-bit', 'float']),
    resolution: resolution(),
    edges: edges(),
    reset: reset('Forgets the past.'),
  },
  outputs: { out: output('field', 'The earlier picture, or the oldest that it has so far.') },
  // `since` and `stride` are in steps: from the newest recording to now, and from one recording to the next.
  uniforms: { newest: 'float', filled: 'float', since: 'float', stride: 'float' },
  buffers: (settings, stage) => {
    const precision = settings.precision === 'float' ? 'half' : 'byte';
    const present = { ...stageBuffer(settings, stage), precision } as const;
    return { present, past: { ...present, state: true, layers: settings.frames } };
  },
  kernels: [
    { writes: 'present', glsl: ({ source }) => `premultiply(${source('p')})` },
    { writes: 'past', when: 'records', layer: 'newest', glsl: (_, { buffers }) => buffers.present('p') },
  ],
  bodies: {
    out: ({ delay, length, frames }, { buffers: { present, past }, uniforms: { newest, filled, since, stride } }) => `
      float age = min(${delay}, ${length}) * ${float(1 / STEP_SECONDS)};
      float back = clamp((age - ${since}) / ${stride}, 0.0, ${filled} - 1.0);
      vec2 layers = ${newest} - vec2(floor(back), ceil(back));
      layers += ${float(frames)} * vec2(lessThan(layers, vec2(0.0)));
      vec4 recorded = mix(${past('p', 'layers.x')}, ${past('p', 'layers.y')}, fract(back));
      return unpremultiply(age < ${since} ? mix(${present('p')}, recorded, age / ${since}) : recorded);`,
  },
  create: () => {
    let recordings = 0;
    let since = 0;
    return {
      step: ({ length, frames }) => {
        // Recordings lie a whole number of steps apart, so that the age of each is known exactly.
        const stride = Math.ceil(length / STEP_SECONDS / (frames - 1) - 1e-6);
        const records = recordings === 0 || ++since >= stride;
        if (records) {
          recordings++;
          since = 0;
        }
        return { records, newest: (recordings - 1) % frames, filled: Math.min(recordings, frames), since, stride };
      },
      reset: () => void (recordings = 0),
    };
  },
});
