import { STEP_SECONDS, defineValue, eased, number, output, reset, trigger } from '../../src/core/node';

/** Sums of 1/60 s are inexact. This tolerance keeps a cycle from ending a step late. */
const ROUNDING = 1e-9;

export default defineValue({
  doc: 'A number picked by chance, again and again or on a trigger.',
  aliases: ['chance', 'dice', 'sample and hold', 'wander', 'drift', 'drunk'],
  inputs: {
    low: number('The least that it picks.', { default: 0, slider: [-1, 1] }),
    high: number('The most that it picks.', { default: 1, slider: [-1, 1] }),
    speed: number('How often it picks; at 0 it waits for a trigger.', {
      default: 1,
      unit: 'Hz',
      min: 0,
      max: 1 / STEP_SECONDS,
      slider: [0, 10],
    }),
    glide: number('How long it takes to reach each pick, at most until the next is due; at 0 it jumps.', {
      default: 0,
      unit: 's',
      min: 0,
      slider: [0, 5],
    }),
    next: trigger('Picks now, and starts the wait again.', { socket: true }),
    reset: reset('Starts the same run of numbers again.'),
  },
  outputs: { out: output('number', 'The present number.') },
  // Picks are kept from 0 to 1, so that low and high act at once. `waited` is in cycles, `travelled` in glides.
  state: ({ random }) => {
    const first = random();
    return { from: first, to: first, waited: 0, travelled: 1 };
  },
  value: ({ low, high, speed, glide, next }, state, { random }) => {
    const current = state.from + (state.to - state.from) * eased(state.travelled);
    if (next.length > 0 || state.waited >= 1 - ROUNDING) {
      state.from = current;
      state.to = random();
      state.waited = next.length > 0 ? 0 : state.waited - 1;
      state.travelled = 0;
    }
    state.waited += speed * STEP_SECONDS;
    state.travelled = glide > 0 ? Math.min(1, state.travelled + STEP_SECONDS * Math.max(1 / glide, speed)) : 1;
    return { out: low + (high - low) * (glide > 0 ? current : state.to) };
  },
});
