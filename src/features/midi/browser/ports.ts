// The machine's MIDI ports, by name, through webmidi.
import type { Input, Output, WebMidi } from 'webmidi';
import { localSettings } from '../../../core/browser/settings';
import { messageOf } from '../../../core/patch/refusal';
import { sameDevice } from '../mapping/names';

type Access = 'off' | 'asking' | 'on' | 'unsupported' | 'refused' | 'failed';

interface PortEvents {
  message(device: string, bytes: Uint8Array, at: number): void;
  /** `arrived` names the inputs that are new, or whose output is. */
  changed(arrived: readonly string[]): void;
}

const ENABLED_SETTING = 'midi';

export class MidiPorts {
  access: Access = typeof navigator.requestMIDIAccess === 'function' ? 'off' : 'unsupported';
  readonly inputs = new Map<string, Input>();
  readonly outputs = new Map<string, Output>();
  /** What last went wrong with a port, by its name. */
  readonly faults = new Map<string, string>();
  readonly #events: PortEvents;
  #library: typeof WebMidi | undefined;
  #failure = '';

  constructor(events: PortEvents) {
    this.#events = events;
  }

  /** Why MIDI hardware cannot be used, and what to do about it. Undefined while MIDI is on. */
  get unavailableReason(): string | undefined {
    return {
      on: undefined,
      off: 'MIDI is off on this machine.',
      asking: 'Waiting for the browser to allow MIDI…',
      unsupported: isSecureContext
        ? 'This browser has no Web MIDI. Chrome, Edge and Firefox have it.'
        : 'Web MIDI needs a page from https or localhost.',
      refused: 'The browser refused MIDI. Allow it in the settings for this site. Firefox needs a device plugged in.',
      failed: `MIDI could not start: ${this.#failure}`,
    }[this.access];
  }

  get canEnable(): boolean {
    return this.access === 'off' || this.access === 'refused' || this.access === 'failed';
  }

  async resume(): Promise<void> {
    if (localSettings.read(ENABLED_SETTING) !== true) return;
    const permission = await navigator.permissions?.query({ name: 'midi' }).catch(() => undefined);
    if (permission?.state === 'granted') await this.enable();
  }

  /** The browser may prompt, so call this within a click. */
  async enable(): Promise<void> {
    if (!this.canEnable) return;
    this.access = 'asking';
    try {
      const access = await navigator.requestMIDIAccess({ sysex: false });
      const { WebMidi: library } = await import('webmidi');
      // `enable` rejects if another program holds any one port, although the other ports have opened.
      await library.enable({ requestMIDIAccessFunction: () => access }).catch((error: unknown) => {
        if (!library.enabled) throw error;
      });
      // webmidi reports a port only once it has opened, and a lost one only if it had.
      const libraryHandler = access.onstatechange;
      // oxlint-disable-next-line unicorn/prefer-add-event-listener -- Ours must run after webmidi's own handler.
      access.onstatechange = (event) => {
        libraryHandler?.call(access, event);
        this.#refreshPorts();
      };
      this.#library = library;
      this.access = 'on';
      localSettings.write(ENABLED_SETTING, true);
      this.#refreshPorts();
    } catch (error) {
      const refused = error instanceof Error && /^(NotAllowed|Security)Error$/.test(error.name);
      this.access = refused ? 'refused' : 'failed';
      this.#failure = messageOf(error);
    }
  }

  /** Lets go of every port, and stays off after a reload. */
  async disable(): Promise<void> {
    const library = this.#library;
    if (!library) return;
    this.#library = undefined;
    this.access = 'asking';
    localSettings.write(ENABLED_SETTING, undefined);
    this.#refreshPorts();
    await library.disable().catch(() => {});
    this.access = 'off';
  }

  /** The output that belongs with an input. */
  outputFor(input: string): string | undefined {
    const free = [...this.outputs.keys()].filter((name) => name === input || !this.inputs.has(name));
    return sameDevice(input, free);
  }

  /** `time` is when the port is to send it, by `performance.now()`. */
  send(name: string, bytes: number[], time?: number): boolean {
    const output = this.outputs.get(name);
    try {
      output?.send(bytes, { time });
      if (output) this.faults.delete(name);
      return output !== undefined;
    } catch (error) {
      this.faults.set(name, messageOf(error));
      return false;
    }
  }

  #refreshPorts(): void {
    const inputs = this.#syncNames(this.inputs, this.#library?.inputs);
    const outputs = this.#syncNames(this.outputs, this.#library?.outputs);
    for (const name of inputs) {
      const input = this.inputs.get(name);
      // A port that comes back is the same object, with its old listener.
      input?.removeListener('midimessage');
      input?.addListener('midimessage', ({ message, timestamp }) => {
        if (this.inputs.get(name) === input) this.#events.message(name, message.rawData, timestamp);
      });
    }
    const isNew = (name: string): boolean => inputs.includes(name) || outputs.includes(this.outputFor(name) ?? '');
    this.#events.changed([...this.inputs.keys()].filter(isNew));
  }

  /** Updates `named`, and returns the new names. A port keeps its name while connected, and a duplicate is numbered. */
  #syncNames<Port extends Input | Output>(named: Map<string, Port>, all: readonly Port[] = []): string[] {
    const present = all.filter(({ state }) => state === 'connected');
    for (const [name, port] of named) if (!present.includes(port)) named.delete(name);
    const known = new Set(named.values());
    return present
      .filter((port) => !known.has(port))
      .map((port) => {
        const baseName = port.name || 'Unnamed device';
        let name = baseName;
        for (let suffix = 2; named.has(name); suffix++) name = `${baseName} (${suffix})`;
        named.set(name, port);
        this.faults.delete(name);
        port.open().catch((error: unknown) => {
          this.faults.set(name, `It would not open, so another program may be using it. ${messageOf(error)}`);
        });
        return name;
      });
  }
}
