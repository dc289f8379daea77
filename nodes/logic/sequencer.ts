import { choice, defineValue, output, reset, text, trigger } from '../../src/core/node';
import { parseSteps } from '../../src/core/node/steps-text';

interface Sequence {
  text?: string;
  /** The numbers from the last text that parsed. */
  values: number[];
  /** The position within one cycle of the sequence. Undefined until the node first runs. */
  position?: number;
  randomDraw: number;
}

export default defineValue({
  doc: 'Goes through a list of numbers, one for each trigger.',
  aliases: ['step sequencer', 'steps', 'pattern', 'list', 'rhythm', 'arpeggio'],
  inputs: {
    next: trigger('Goes to the next step.', { socket: true }),
    steps: text('Numbers such as 1 0.5 1/4 25%, or a rhythm such as x..x..x., where x is 1 and a dot is 0.', {
      default: '1 0 0.5 0',
      multiline: true,
      commitsOnFinish: true,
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
    const parsed = parseSteps(steps);
    return typeof parsed === 'string' ? parsed : undefined;
  },
  state: (): Sequence => ({ values: [0], randomDraw: 0 }),
  value: ({ next, steps, order }, state, { random }) => {
    if (steps !== state.text) {
      const parsed = parseSteps((state.text = steps));
      if (typeof parsed !== 'string') state.values = parsed;
    }
    const { values } = state;
    const last = values.length - 1;
    const cycleLength = order === 'bounce' ? Math.max(1, 2 * last) : values.length;
    const indexAt = (position: number): number => {
      if (order === 'random') return Math.floor(state.randomDraw * values.length);
      return order === 'backwards' ? last - position : last - Math.abs(last - position);
    };

    const fired: number[] = [];
    const wrapped: number[] = [];
    for (let remaining = next.length; remaining > 0; remaining--) {
      const position = state.position === undefined ? 0 : (state.position % cycleLength) + 1;
      if (position === cycleLength) wrapped.push(1);
      state.position = position % cycleLength;
      if (order === 'random') state.randomDraw = random();
      const value = values[indexAt(state.position)];
      if (value) fired.push(value);
    }
    const index = indexAt((state.position ??= 0) % cycleLength);
    return { out: values[index] ?? 0, index, fired, wrapped };
  },
});
