import { NO_EVENTS, choice, clamp, defineValue, number, output, reset, trigger, wrap } from '../../src/core/node';

export default defineValue({
  doc: 'Counts triggers, up and down from zero. Wrapping at a length of 2, it is a switch that each trigger flips.',
  aliases: ['count', 'tally', 'increment', 'flip-flop', 'toggle', 'clock divider'],
  inputs: {
    up: trigger('Adds one.', { socket: true }),
    down: trigger('Takes one away.'),
    ends: choice('Whether it counts without limit, comes round again, or stops at its ends.', ['none', 'wrap', 'stop']),
    length: number('How many counts it has: 4 gives 0, 1, 2 and 3.', {
      default: 4,
      min: 1,
      integer: true,
      slider: [1, 32],
      only: { ends: ['wrap', 'stop'] },
    }),
    reset: reset('Returns to zero. A trigger in the same step is still counted.'),
  },
  outputs: {
    out: output('number', 'The count.'),
    wrapped: output('event', 'Fires each time that it comes round, either way.'),
  },
  state: () => ({ count: 0 }),
  value: ({ up, down, ends, length }, state) => {
    const change = up.length - down.length;
    if (ends !== 'wrap') {
      state.count = ends === 'stop' ? clamp(state.count + change, 0, length - 1) : state.count + change;
      return { out: state.count, wrapped: NO_EVENTS };
    }
    const reached = wrap(state.count, length) + change;
    state.count = wrap(reached, length);
    return { out: state.count, wrapped: Array<number>(Math.abs(Math.floor(reached / length))).fill(1) };
  },
});
