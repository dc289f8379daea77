import { expect, test } from 'vitest';
import { encodeMidi } from '../../src/features/midi/messages';
import { rig, watch } from '../support/rig';

function port() {
  const queue = [];
  const sent = [];
  const line = {
    plugged: true,
    read: () => queue.splice(0),
    send: (_, message) => line.plugged && sent.push(...encodeMidi(message)) > 0,
    notice() {},
    dispose() {},
  };
  return { queue, sent, line, devices: { midi: () => line } };
}

const note = (number, value, channel = 1) => ({ kind: 'note', channel, number, value });
const input = (params) => ({ midi: { type: 'control/midi-in', params } });
const output = (params) => ({ midi: { type: 'control/midi-out', params: { device: 'Synth', ...params } } });

test('MIDI in reads one controller of one channel', () => {
  const { queue, devices } = port();
  const { run } = watch(input({ any: false, number: 7, channel: 2 }), 'midi.out', 'number', { devices });
  queue.push({ ...note(7, 0.25, 2), kind: 'cc' }, { ...note(8, 1, 2), kind: 'cc' }, { ...note(7, 1), kind: 'cc' });
  expect(run(2)).toEqual([0.25, 0.25]);
});

test('MIDI in drops no key between frames, and falls back to the one still down', () => {
  const { queue, devices } = port();
  const { run, scheduler } = watch(input({ message: 'note' }), 'midi.pressed', 'event', { devices });
  queue.push(note(60, 0.5), note(64, 1), note(64, 0));
  expect(run(2)).toEqual([[0.5, 1], []]);
  expect(scheduler.instance('midi').results).toMatchObject({ out: 0.5, number: 60, held: true });
});

test('without MIDI, a wheel is at rest', () => {
  expect(watch(input({ message: 'pitch bend' }), 'midi.out').run()).toEqual([0.5]);
});

test('MIDI out sends changes alone, and again to a device that was away', () => {
  const { sent, line, devices } = port();
  const { run, set } = rig(output({ number: 7, channel: 3, value: 1 }), { devices });
  run(3);
  line.plugged = false;
  set('midi', { value: 0 });
  run(3);
  line.plugged = true;
  run(3);
  expect(sent.map(String)).toEqual(['178,7,127', '178,7,0']);
});

test('MIDI out ends a note after its length, or when the node goes', () => {
  const { sent, devices } = port();
  const { run, fire, edit } = rig(output({ message: 'note', value: 1, length: 0.1 }), { devices });
  fire('midi', 'play');
  run(6);
  expect(sent).toHaveLength(1);
  run(2);
  fire('midi', 'play');
  run();
  edit((patch) => delete patch.nodes.midi);
  expect(sent.map(([, , velocity]) => velocity)).toEqual([127, 0, 127, 0]);
});
