import { NO_EVENTS, choice, defineValue, number, output, toggle, trigger } from '../../src/core/node';

export default defineValue({
  doc: 'Lets triggers and a number through while it is open.',
  aliases: ['spigot', 'valve', 'enable', 'mute', 'route'],
  inputs: {
    trigger: trigger('The events to let through.', { socket: true }),
    value: number('The number to let through.', { default: 0, socket: true }),
    open: toggle('Opens it.', { default: true, socket: true }),
    closed: choice('What the number does while it is closed: stays where it was, or drops to zero.', ['hold', 'zero']),
  },
  outputs: {
    out: output('number', 'The number.'),
    passed: output('event', 'The events that came while it was open.'),
    blocked: output('event', 'The events that came while it was closed.'),
  },
  state: () => ({ last: 0 }),
  value: ({ trigger: events, value, open, closed }, state) =>
    open
      ? { out: (state.last = value), passed: events, blocked: NO_EVENTS }
      : { out: closed === 'hold' ? state.last : 0, passed: NO_EVENTS, blocked: events },
});
