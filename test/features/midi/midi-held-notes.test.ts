import { expect, test, vi } from 'vitest';
import { MidiHub } from '../../../src/features/midi/browser/hub';
import { watch } from '../../support/rig';

const ports = vi.hoisted(() => ({}));
vi.mock('../../../src/features/midi/browser/ports', () => ({
  MidiPorts: class {
    inputs = new Map([['Keys', {}]]);
    constructor(events) {
      Object.assign(ports, { events, inputs: this.inputs });
    }
  },
}));

test.each([
  ['All Notes Off', (hub) => hub.receive('Keys', [0xb0, 123, 0]), false],
  ['All Notes Off on another channel', (hub) => hub.receive('Keys', [0xb1, 123, 0]), true],
  ['unplugging', () => (ports.inputs.clear(), ports.events.changed([])), false],
])('a held note after %s', (_, act, stillHeld) => {
  const nodes = { midi: { type: 'control/midi-in', params: { message: 'note', device: 'key' } } };
  const mappings = { pad: { target: 'meter.number', device: 'Keys', kind: 'note', number: 60, range: [0, 1] } };
  const devices = { midi: () => hub.devices.midi() };
  const { show, run } = watch(nodes, 'midi.held', 'boolean', { devices, sections: { mappings } });
  const hub = new MidiHub(show, { has: () => false });
  const held = () => [run(2).at(-1), show.live.value('meter.number') === 1];
  held();
  hub.receive('Keys', [0x90, 60, 100]);
  expect(held()).toEqual([true, true]);
  act(hub);
  expect(held()).toEqual([stillHeld, stillHeld]);
});
