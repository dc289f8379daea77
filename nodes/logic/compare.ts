import { NO_EVENTS, choice, defineValue, number, output } from '../../src/core/node';

/** `gap` is a - b, and `slack` is the margin by which a test may miss and still pass. */
const TESTS = {
  above: (gap: number, slack: number): boolean => gap > -slack,
  'at least': (gap: number, slack: number): boolean => gap >= -slack,
  below: (gap: number, slack: number): boolean => gap < slack,
  'at most': (gap: number, slack: number): boolean => gap <= slack,
  equal: (gap: number, slack: number): boolean => Math.abs(gap) <= slack,
};

export default defineValue({
  doc: 'Says whether one number is above, below or equal to another.',
  aliases: ['threshold', 'greater than', 'less than', 'equals', 'schmitt trigger', 'if'],
  inputs: {
    a: number('The number to test.', { default: 0, socket: true }),
    test: choice('What a must be, beside b.', ['above', 'at least', 'below', 'at most', 'equal']),
    b: number('The number to test it against.', { default: 0.5 }),
    tolerance: number('How far apart they may be and still be equal.', {
      default: 0.001,
      min: 0,
      only: { test: ['equal'] },
    }),
    hysteresis: number('Once on, it stays on until a has gone this much further back, so jitter cannot flicker it.', {
      default: 0,
      min: 0,
    }),
  },
  outputs: {
    out: output('boolean', 'Whether it is so.'),
    on: output('event', 'Fires when it becomes so.'),
    off: output('event', 'Fires when it stops being so.'),
  },
  state: () => ({ isOn: false }),
  value: ({ a, test, b, tolerance, hysteresis }, state) => {
    const wasOn = state.isOn;
    const out = (state.isOn = TESTS[test](a - b, (test === 'equal' ? tolerance : 0) + (wasOn ? hysteresis : 0)));
    return { out, on: out && !wasOn ? [1] : NO_EVENTS, off: wasOn && !out ? [1] : NO_EVENTS };
  },
});
