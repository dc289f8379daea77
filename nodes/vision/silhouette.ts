import { STEP_SECONDS, defineProcess, field, number, output, type Vector } from '../../src/core/node';

const COLUMNS = 128;
const ROWS = 64;
const BLOCK = 8;
/** Motion is measured over this many steps, which spans a frame of even a slow camera. */
const STEPS_APART = 4;
/** A smaller share of the stage than this counts as noise, and does not move the centre. */
const LEAST_AREA = 0.001;

export default defineProcess({
  doc: 'Measures the bright part of a picture: where it is, how large, and how much it moves.',
  aliases: ['blob', 'centroid', 'track', 'presence', 'quantity of motion', 'measure'],
  inputs: {
    source: field('A silhouette, such as the background node gives.'),
    threshold: number('The brightness above which a place counts.', { default: 0.5 }),
  },
  outputs: {
    centre: output('vector', 'Its centre. While there is nothing, this stays where it was.'),
    x: output('number', 'The x of its centre.'),
    y: output('number', 'The y of its centre.'),
    area: output('number', 'The share of the stage that it covers.'),
    motion: output('number', 'The share of the stage that it enters or leaves in a second.'),
    present: output('boolean', 'Whether there is anything.'),
  },
  uniforms: { now: 'float', before: 'float' },
  buffers: () => ({
    past: { size: [COLUMNS, ROWS], precision: 'byte', filter: 'nearest', layers: STEPS_APART + 1, state: true },
    sums: { size: [COLUMNS / BLOCK, ROWS / BLOCK], precision: 'float', filter: 'nearest', readBack: true },
  }),
  kernels: [
    { writes: 'past', layer: 'now', glsl: ({ source, threshold }) => `vec4(level(${source('p')}) > ${threshold})` },
    {
      writes: 'sums',
      glsl: (_, { buffers: { past }, uniforms: { now, before } }) => `
        vec4 sum = vec4(0.0);
        for (int at = 0; at < ${BLOCK ** 2}; at++) {
          vec3 place = p + vec3((vec2(at % ${BLOCK}, at / ${BLOCK}) - ${(BLOCK - 1) / 2}) * ${past.pixel}, 0.0);
          float there = ${past('place', now)}.r;
          sum += vec4(there * place.xy, there, abs(there - ${past('place', before)}.r));
        }
        return sum;`,
    },
  ],
  create: () => {
    const initialState = (): { step: number; centre: Vector; area: number; motion: number } => ({
      step: -1,
      centre: [0, 0, 0],
      area: 0,
      motion: 0,
    });
    let state = initialState();
    return {
      receive: (_, sums) => {
        const data = sums as Float32Array;
        // Ignore a readback that was requested before a reset.
        if (state.step < 0) return;
        const total = (channel: number): number =>
          data.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0);
        state.area = total(2) / (COLUMNS * ROWS);
        state.motion = total(3) / (COLUMNS * ROWS * STEPS_APART * STEP_SECONDS);
        if (state.area > LEAST_AREA) state.centre = [total(0) / total(2), total(1) / total(2), 0];
      },
      step: () => {
        const { centre, area, motion } = state;
        const now = ++state.step % (STEPS_APART + 1);
        const before = Math.max(0, state.step - STEPS_APART) % (STEPS_APART + 1);
        return { centre, x: centre[0], y: centre[1], area, motion, present: area > LEAST_AREA, now, before };
      },
      reset: () => void (state = initialState()),
    };
  },
});
