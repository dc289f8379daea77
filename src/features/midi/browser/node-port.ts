// What a MIDI node is given: a queue of incoming messages, and a way to send.
import type { Notice } from '../../../core/node/devices';
import { quote } from '../../../core/node/params';
import type { ControlMove } from '../mapping/decoder';
import { findDevice } from '../mapping/names';
import { encodeMidi, MIDI_FILE, type MidiLine, type MidiMessage } from '../messages';
import type { MidiPorts } from './ports';

export const ON_SCREEN = 'On-screen controller';

interface Hub {
  readonly ports: MidiPorts;
  readonly lockNotice: Notice | undefined;
  maySendTo(output: string): boolean;
  enable(output?: string): void;
}

/** Bounds the queue, which no node reads while the patch is paused. */
const MOST_QUEUED = 4096;

export class MidiNodePort implements MidiLine {
  readonly dispose: () => void;
  readonly #hub: Hub;
  #queue: ControlMove[] = [];

  constructor(hub: Hub, dispose: () => void) {
    this.#hub = hub;
    this.dispose = dispose;
  }

  enqueue(moves: readonly ControlMove[]): void {
    if (this.#queue.push(...moves) > MOST_QUEUED) this.#queue.splice(0, MOST_QUEUED / 2);
  }

  read(device: string): MidiMessage[] {
    const queue = this.#queue;
    if (queue.length === 0) return [];
    this.#queue = [];
    // A device that has just been unplugged is no longer listed, but its note-offs are still in the queue.
    const queuedDevices = queue.flatMap((move) => move.device ?? []);
    const name = findDevice(device, this.#names('input')) ?? findDevice(device, [...new Set(queuedDevices)]);
    return queue.filter(
      (move) => !move.steps && (!device.trim() || move.device === name || move.device === MIDI_FILE),
    ) as MidiMessage[];
  }

  send(device: string, message: MidiMessage): boolean {
    const name = findDevice(device, this.#names('output'));
    return (
      name !== undefined &&
      this.#hub.maySendTo(name) &&
      encodeMidi(message).every((bytes) => this.#hub.ports.send(name, bytes))
    );
  }

  notice(device: string, side: 'input' | 'output'): Notice | undefined {
    const { unavailableReason, canEnable, faults } = this.#hub.ports;
    const names = this.#names(side);
    const name = findDevice(device, names);
    if (unavailableReason && name === undefined) {
      const action = canEnable ? { label: 'Enable MIDI', run: () => this.#hub.enable() } : undefined;
      return { severity: 'info', message: unavailableReason, action };
    }
    if (name !== undefined && side === 'output' && !this.#hub.maySendTo(name)) {
      const action = { label: 'Let it send', run: () => this.#hub.enable(name) };
      return this.#hub.lockNotice ?? { severity: 'info', message: `This patch would send to ${name}.`, action };
    }
    if (name !== undefined) {
      const fault = faults.get(name);
      return fault === undefined ? undefined : { severity: 'warning', message: `${name}: ${fault}` };
    }
    if (side === 'input' && !device.trim()) return undefined;
    const problem = device.trim() ? `No MIDI ${side} is called ${quote(device)}.` : 'Name a device to send to.';
    return { severity: 'warning', message: `${problem} Connected: ${names.join(', ') || 'none'}.` };
  }

  #names(side: 'input' | 'output'): string[] {
    return side === 'input' ? [...this.#hub.ports.inputs.keys(), ON_SCREEN] : [...this.#hub.ports.outputs.keys()];
  }
}
