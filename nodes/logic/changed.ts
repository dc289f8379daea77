import { NO_EVENTS, defineValue, number, output } from '../../src/core/node';

export default defineValue({
  doc: 'Fires when a number changes.',
  aliases: ['change', 'edge', 'watch', 'moved'],
  inputs: {
    value: number('The number to watch.', { default: 0, socket: true }),
    threshold: number('How far it may move from where it last fired without firing again.', { default: 0, min: 0 }),
  },
  outputs: {
    out: output('event', 'Fires on a change either way.'),
    rose: output('event', 'Fires on a change upwards.'),
    fell: output('event', 'Fires on a change downwards.'),
  },
  state: (): { last?: number } => ({}),
  value: ({ value, threshold }, state) => {
    const change = value - (state.last ??= value);
    const out = Math.abs(change) > threshold ? [(state.last = value)] : NO_EVENTS;
    return { out, rose: change > 0 ? out : NO_EVENTS, fell: change < 0 ? out : NO_EVENTS };
  },
});
