import { NO_EVENTS, defineValue, number, output, trigger } from '../../src/core/node';

export default defineValue({
  doc: 'Lets the graph run the cue list, and tells it which cue is on.',
  aliases: ['go', 'cue list', 'next', 'scene'],
  sink: true,
  inputs: {
    go: trigger('Goes to the next cue.', { socket: true }),
    back: trigger('Goes back one cue.', { socket: true }),
    jump: trigger('Goes to the cue whose number is given.'),
    number: number('The cue to jump to.', { default: 1, min: 1, slider: [1, 32], integer: true }),
  },
  outputs: {
    number: output('number', 'The number of the present cue; 0 before the first.'),
    changed: output('event', 'Fires with that number when it changes.'),
  },
  state: () => ({ lastNumber: 0 }),
  value: (inputs, state, { devices: { show, cues } }) => {
    for (const name of ['go', 'back', 'jump'] as const)
      inputs[name].forEach(() => show.press(`/${name}`, inputs.number));
    const changed = cues.number === state.lastNumber ? NO_EVENTS : [cues.number];
    return { number: (state.lastNumber = cues.number), changed };
  },
});
