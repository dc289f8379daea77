import { defineProcess, number, output, text } from '../../src/core/node';
import { oscAddressFault } from '../../src/features/osc/devices';

export default defineProcess({
  doc: 'Gives the values and events that arrive at an OSC address.',
  aliases: ['open sound control', 'touchosc', 'receive', 'network'],
  inputs: {
    address: text('The address to listen to.', { default: '/fader', commitsOnFinish: true }),
    start: number('What it gives until a number arrives.', { default: 0, rate: 'uniform' }),
  },
  outputs: {
    out: output('number', 'The first number of the last message.'),
    vector: output('vector', 'Its first three numbers, as from an XY pad.'),
    pressed: output('event', 'Fires on a message with no number or one that is not 0, so never on a release.'),
    received: output('event', 'Fires on every message.'),
  },
  check: ({ address }) => oscAddressFault(address.trim()),
  create: ({ devices }) => {
    const input = devices.oscIn();
    return {
      step: ({ address, start }) => {
        const { numbers, events } = input.read(address.trim());
        const [x = start, y = 0, z = 0] = numbers;
        return { out: x, vector: [x, y, z], pressed: events.filter((value) => value !== 0), received: events };
      },
      sleep: () => input.sleep(),
      notice: () => input.notice(),
      dispose: () => input.dispose(),
    };
  },
});
