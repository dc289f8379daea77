import { STEP_SECONDS, choice, colour, defineProcess, number, text, trigger, vector } from '../../src/core/node';
import { oscAddressFault } from '../../src/features/osc/devices';

const MOST_EVENTS_A_STEP = 8;
const valuePort = { rate: 'uniform', socket: true } as const;

export default defineProcess({
  doc: 'Sends a value or an event as OSC, once you arm its destination.',
  aliases: ['open sound control', 'send', 'network'],
  sink: true,
  sends: true,
  inputs: {
    destination: text('The receiver’s name or IP address and its port, such as 127.0.0.1:9000.', {
      default: '',
      commitsOnFinish: true,
      isNetworkAddress: true,
    }),
    address: text('The address of each message.', { default: '/value', commitsOnFinish: true }),
    send: choice('What a message holds. A value goes whenever it changes.', [
      'number',
      'integer',
      'vector',
      'colour',
      'event',
    ]),
    value: number('Sent as one float, or rounded to an integer.', {
      default: 0,
      ...valuePort,
      only: { send: ['number', 'integer'] },
    }),
    vector: vector('Sent as three floats.', { default: [0, 0, 0], ...valuePort, only: { send: ['vector'] } }),
    colour: colour('Sent as four floats.', { default: '#ffffff', ...valuePort, only: { send: ['colour'] } }),
    event: trigger('Each is sent as one float: its strength.', { socket: true, only: { send: ['event'] } }),
    rate: number('The most messages in a second. The last value always goes.', {
      default: 30,
      unit: 'Hz',
      min: 0.1,
      max: 60,
      rate: 'uniform',
      only: { send: ['number', 'integer', 'vector', 'colour'] },
    }),
  },
  outputs: {},
  check: ({ address }) => oscAddressFault(address.trim()),
  create: ({ devices, id }) => {
    const output = devices.oscOut(id);
    let lastSent = '';
    let stepsSinceSent = Infinity;
    return {
      step: (inputs) => {
        const { destination, address, send, value, rate } = inputs;
        output.setDestination(destination, address.trim());
        if (send === 'event') {
          for (const strength of inputs.event.slice(0, MOST_EVENTS_A_STEP)) output.send([strength], 'float');
          return {};
        }
        const numbers = send === 'number' ? [value] : send === 'integer' ? [Math.round(value)] : inputs[send];
        const signature = [output.connection, address, send, numbers].join();
        const due = ++stepsSinceSent * STEP_SECONDS * rate > 1 - 1e-9;
        if (due && signature !== lastSent && output.send(numbers, send === 'integer' ? 'integer' : 'float')) {
          lastSent = signature;
          stepsSinceSent = 0;
        }
        return {};
      },
      notice: () => output.notice(),
      dispose: () => output.dispose(),
    };
  },
});
