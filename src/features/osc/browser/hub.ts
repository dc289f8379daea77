// OSC for the page: each message goes to the nodes that listen for it, and to a mapping or to what its address names.
import type { Arming } from '../../../core/browser/consent';
import type { OutputLocks } from '../../../core/browser/output-locks';
import { localSettings } from '../../../core/browser/settings';
import type { Notice } from '../../../core/node/devices';
import { Refusal } from '../../../core/patch/refusal';
import type { OscDevices } from '../devices';
import { valueOf, type Message } from '../message';
import { addressMatcher } from '../pattern';
import { route, type OscTargets } from '../route';
import { AddressInput } from './input';
import { OscListener } from './listener';
import { ArmedOutput } from './output';
import { OscSenders } from './senders';

interface OscOptions {
  /** Offers a message to learning and to the mappings. Returns whether either used it. */
  mapped(address: string, value: number): boolean;
  armingOf(node: string): Arming;
  locks: OutputLocks;
}

/** The last message at an address, and why it was not understood, if it was not. */
export interface LoggedMessage extends Message {
  count: number;
  fault: string | undefined;
}

const SETTING = 'osc';
/** TouchOSC and many others send here unless told otherwise. */
const DEFAULT_PORT = 8000;
const MOST_LOGGED = 40;

export function isPort(port: unknown): port is number {
  return Number.isInteger(port) && Number(port) >= 1 && Number(port) <= 65_535;
}

export class OscHub {
  readonly devices: OscDevices = { oscIn: () => this.#openInput(), oscOut: (node) => this.#openOutput(node) };
  readonly outputs = new Set<ArmedOutput>();
  /** By address, the latest last, so that a fader does not wash everything else away. */
  readonly log = new Map<string, LoggedMessage>();
  port = DEFAULT_PORT;
  /** Set while OSC is switched on. */
  listener: OscListener | undefined;
  notUnderstood = 0;
  messagesPerSecond = 0;
  readonly #controls: OscTargets;
  readonly #options: OscOptions;
  readonly #inputs = new Set<AddressInput>();
  readonly #senders = new OscSenders();
  #rateWindow = { from: 0, messages: 0 };

  constructor(controls: OscTargets, options: OscOptions) {
    this.#controls = controls;
    this.#options = options;
  }

  /** Listens again if the user had it listening on this machine. */
  resume(): void {
    const { on, port } = localSettings.read<{ on?: unknown; port?: unknown }>(SETTING) ?? {};
    if (isPort(port)) this.#setListening(on === true, port);
  }

  /** Switches listening on or off, and stores that as a local setting. While the port is unavailable, it retries. */
  configure(on: boolean, port = this.port): void {
    localSettings.write(SETTING, { on, port });
    this.#setListening(on, port);
  }

  /** Listens without storing the setting. Rejects with a `Refusal` if the port is unavailable. */
  async listen(port: number): Promise<void> {
    this.#setListening(true, port);
    const { listener } = this;
    const failure = await listener?.firstAttempt;
    if (!failure || listener?.host) return;
    if (listener === this.listener) this.#setListening(false, port);
    throw new Refusal(failure);
  }

  /** Called before every frame. Messages do not wait for it: they apply as they come. */
  tick(now: number): void {
    const { from, messages } = this.#rateWindow;
    if (now - from < 1000) return;
    this.messagesPerSecond = Math.round((1000 * messages) / (now - from));
    this.#rateWindow = { from: now, messages: 0 };
  }

  receive(message: Message): void {
    const { address, args } = message;
    const matches = addressMatcher(address);
    const inputs = [...this.#inputs].filter((input) => matches(input.address));
    for (const input of inputs) input.receive(args);
    const routeFault = this.#options.mapped(address, valueOf(args)) ? undefined : route(this.#controls, message);
    const fault = inputs.length > 0 ? undefined : routeFault;
    if (fault) this.notUnderstood++;
    this.#rateWindow.messages++;

    const count = (this.log.get(address)?.count ?? 0) + 1;
    this.log.delete(address);
    this.log.set(address, { address, args, count, fault });
    if (this.log.size > MOST_LOGGED) this.log.delete(this.log.keys().next().value as string);
  }

  #setListening(on: boolean, port: number): void {
    this.port = port;
    if (on && this.listener?.port === port) return;
    this.listener?.close();
    this.listener = on ? new OscListener(port, (message) => this.receive(message)) : undefined;
    this.notUnderstood = 0;
  }

  #notice(): Notice | undefined {
    const { listener, port } = this;
    if (listener) return listener.failure ? { severity: 'error', message: listener.failure } : undefined;
    const action = { label: `Listen on port ${port}`, run: () => this.configure(true) };
    return { severity: 'info', message: 'OSC is switched off.', action };
  }

  #openInput(): AddressInput {
    const input = new AddressInput({ notice: () => this.#notice(), remove: (gone) => this.#inputs.delete(gone) });
    this.#inputs.add(input);
    return input;
  }

  followArming(): void {
    for (const output of this.outputs) output.followArming();
  }

  #openOutput(node: string): ArmedOutput {
    const output = new ArmedOutput(node, this.#options.armingOf(node), this.#senders, this.#options.locks, () =>
      this.outputs.delete(output),
    );
    this.outputs.add(output);
    return output;
  }
}
