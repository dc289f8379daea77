// The MIDI router over a fake show that only keeps values, with a clock that the test moves.
import { Tempo } from '../../../src/core/show/tempo';
import { learn as startLearning } from '../../../src/features/midi/mapping/learn';
import { Router } from '../../../src/features/midi/mapping/router';

const UNIT = { kind: 'number', range: { slider: [0, 1] } };
const KNOBS = {
  'a.x': UNIT,
  'a.y': UNIT,
  'a.hertz': { kind: 'number', range: { slider: [1, 100], curve: 'log' } },
  'a.on': { kind: 'toggle', range: { slider: [0, 1] } },
  'a.shape': { kind: 'choice', range: { slider: [0, 2] } },
  '/go': { ...UNIT, kind: 'trigger' },
  '/jump': { kind: 'choice', range: { slider: [1, 12] } },
};

export const cc = (number, value, channel = 1) => [0xaf + channel, number, value];
export const turn = (number, ...values) => values.map((value) => cc(number, value));

/** Each mapping is CC 7 of "Desk" to `a.x`, unless it says otherwise. */
export function routerWith(...mappings) {
  const values = { 'a.x': 0, 'a.y': 0, 'a.hertz': 1, 'a.on': 0, 'a.shape': 0 };
  const fired = [];
  const sent = [];
  const base = { target: 'a.x', device: 'Desk', kind: 'cc', channel: 1, number: 7 };
  const controls = {
    patch: { mappings: Object.fromEntries(mappings.map((mapping, at) => [`m${at}`, { ...base, ...mapping }])) },
    tempo: new Tempo(),
    knob: (target) =>
      KNOBS[target] && {
        ...KNOBS[target],
        get: () => values[target] ?? 0,
        set: (value) => (target in values ? (values[target] = value) : fired.push(value)),
      },
  };
  const router = new Router(controls, (_, bytes) => sent.push(bytes) > 0);
  router.setPresent(['Desk']);
  let now = 0;
  const play = (...messages) => messages.forEach((bytes) => router.receive('Desk', bytes, (now += 1)));
  const wait = (milliseconds) => {
    for (let left = milliseconds; left > 0; left -= 10) router.tick((now += 10));
  };
  /** A number among the messages is a pause. */
  const learn = (target, ...messages) => {
    let learned;
    startLearning(router, target, (mapping) => (learned = mapping));
    for (const message of [...messages, 1000]) (typeof message === 'number' ? wait : play)(message);
    return learned;
  };
  return { controls, router, values, fired, sent, play, wait, learn };
}
