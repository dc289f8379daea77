import { defineValue, number, output, toggle, trigger } from '../../src/core/node';

export default defineValue({
  doc: 'Takes a number on a trigger, and keeps it until the next.',
  aliases: ['sample and hold', 'latch', 'snapshot', 'track and hold', 'remember'],
  inputs: {
    value: number('The number to take.', { default: 0, socket: true }),
    sample: trigger('Takes it now.', { socket: true }),
    follow: toggle('Takes it all the time while this is on.', { default: false }),
  },
  outputs: { out: output('number', 'The number last taken. Until then, the one that it started with.') },
  state: (): { kept?: number } => ({}),
  value: ({ value, sample, follow }, state) => {
    if (state.kept === undefined || follow || sample.length > 0) state.kept = value;
    return { out: state.kept };
  },
});
