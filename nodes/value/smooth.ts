import { STEP_SECONDS, defineValue, number, output, reset } from '../../src/core/node';

/** The share of a jump that is still to go when the rise or fall time has passed. */
const REMAINDER = 0.01;
const SECONDS = { default: 0.5, unit: 's', min: 0, slider: [0, 5] } as const;

export default defineValue({
  doc: 'Follows a number gently, taking the jumps and jitter out of it.',
  aliases: ['lag', 'slide', 'slew', 'ease', 'filter', 'envelope follower'],
  inputs: {
    value: number('The number to follow.', { default: 0, socket: true }),
    rise: number('How long it takes to go 99% of the way up.', SECONDS),
    fall: number('How long it takes to go 99% of the way down.', SECONDS),
    reset: reset('Jumps straight to the number, as it does at the start.'),
  },
  outputs: { out: output('number', 'The smoothed number.') },
  state: (): { last?: number } => ({}),
  value: ({ value, rise, fall }, state) => {
    const { last = value } = state;
    const seconds = value > last ? rise : fall;
    state.last = seconds > 0 ? value + (last - value) * REMAINDER ** (STEP_SECONDS / seconds) : value;
    return { out: state.last };
  },
});
