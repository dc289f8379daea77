import { choice, defineValue, output, reset, text, trigger } from '../../src/core/node';
import { parseSteps } from '../../src/core/node/steps-text';

interface Sequence {
  typed?: string;
  /** From the last text that could be read. */
  values: number[];
  /** How far into a round it is. It has no place before its first step. */
  place?: number;
  drawn: number;
}

export default defineValue({
  doc: 'Goes through a list of numbers, one for each trigger.',
  aliases: ['step sequencer', 'steps', 'pattern', 'list', 'rhythm', 'arpeggio'],
  inputs: {
    next: trigger('Goes to the next step.', { socket: true }),
    steps: text('Numbers such as 1 0.5 1/4 25%, or a rhythm such as x..x..x., where x is 1 and a dot is 0.', {
      default: '1 0 0.5 0',
      multiline: true,
      patient: true,
    }),
    order: choice('The way through them.', ['forwards', 'backwards', 'bounce', 'random']),
    reset: reset('Returns to the first step. A trigger that comes with it plays that step, rather than the second.'),
  },
  outputs: {
    out: output('number', 'The number of the present step.'),
    index: output('number', 'Which step that is, counting from 0.'),
    fired: output('event', 'Fires on coming to a step that is not 0.'),
    wrapped: output('event', 'Fires on coming round to the start again.'),
  },
  check: ({ steps }) => {
    const read = parseSteps(steps);
    return typeof read === 'string' ? read : undefined;
  },
  state: (): Sequence => ({ values: [0], drawn: 0 }),
  value: ({ next, steps, order }, state, { random }) => {
    if (steps !== state.typed) {
      const read = parseSteps((state.typed = steps));
      if (typeof read !== 'string') state.values = read;
    }
    const { values } = state;
    const last = values.length - 1;
    const round = order === 'bounce' ? Math.max(1, 2 * last) : values.length;
    const indexAt = (place: number): number => {
      if (order === 'random') return Math.floor(state.drawn * values.length);
      return order === 'backwards' ? last - place : last - Math.abs(last - place);
    };

    const fired: number[] = [];
    const wrapped: number[] = [];
    for (let left = next.length; left > 0; left--) {
      const place = state.place === undefined ? 0 : (state.place % round) + 1;
      if (place === round) wrapped.push(1);
      state.place = place % round;
      if (order === 'random') state.drawn = random();
      const value = values[indexAt(state.place)];
      if (value) fired.push(value);
    }
    const index = indexAt((state.place ??= 0) % round);
    return { out: values[index] ?? 0, index, fired, wrapped };
  },
});
