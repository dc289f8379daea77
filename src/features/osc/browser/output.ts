// One node's OSC output: its destination, and whether the user has armed that.
import { addressFault } from '../../../core/address';
import type { Arming } from '../../../core/browser/consent';
import { takenNotice, type OutputLocks } from '../../../core/browser/output-locks';
import type { Notice } from '../../../core/node/devices';
import { limit, quote } from '../../../core/node/params';
import { oscAddressFault, type OscOutput } from '../devices';
import type { Destination, OscSender, OscSenders } from './senders';

/** Also takes the `osc.udp://host:port/` that liblo prints. */
function readDestination(text: string): Destination | undefined {
  const [, host, digits] = /^(?:(?:osc|udp|osc\.udp):\/\/)?([\w.-]+):(\d+)\/?$/.exec(text.trim().toLowerCase()) ?? [];
  const port = Number(digits);
  return host && !addressFault(host, port) ? { host, port, url: `osc://${host}:${port}` } : undefined;
}

export class ArmedOutput implements OscOutput {
  destination: Destination | undefined;
  address = '';
  armed = false;
  /** Set only while the destination is armed and this page holds its output lock. */
  sender: OscSender | undefined;
  readonly node: string;
  readonly #arming: Arming;
  readonly #senders: OscSenders;
  readonly #locks: OutputLocks;
  readonly #onDispose: () => void;
  readonly #onLockChange = (): void => this.#updateSender();
  #destinationText = '';

  constructor(node: string, arming: Arming, senders: OscSenders, locks: OutputLocks, onDispose: () => void) {
    this.#locks = locks;
    this.node = node;
    this.#arming = arming;
    this.#senders = senders;
    this.#onDispose = onDispose;
  }

  get connection(): number {
    return this.sender?.connection ?? 0;
  }

  setDestination(destination: string, address: string): void {
    if (destination === this.#destinationText && address === this.address) return;
    if (destination !== this.#destinationText) this.#setArmed(false);
    this.#destinationText = destination;
    this.destination = readDestination(destination);
    this.address = address;
    this.followArming();
  }

  /** Arms or disarms the output to match the local settings, which another page may have changed. */
  followArming(): void {
    if (this.destination) this.#setArmed(this.#arming.has(this.destination.url, this.address));
  }

  /** `url` is the destination that the user saw, in case the node's has changed since. */
  arm(url: string, armed: boolean): void {
    this.#arming.set(url, armed, this.address);
    if (url === this.destination?.url) this.#setArmed(armed);
    if (armed) this.#locks.take(url);
  }

  send(numbers: readonly number[], type: 'float' | 'integer'): boolean {
    const { sender, address } = this;
    if (!sender || oscAddressFault(address)) return false;
    return sender.send({ address, type, numbers: numbers.map((value) => limit(value || 0, {})) });
  }

  notice(): Notice | undefined {
    const advice = 'a host and a port, such as 127.0.0.1:9000.';
    if (!this.#destinationText.trim()) return { severity: 'info', message: `Give it a destination: ${advice}` };
    if (!this.destination)
      return { severity: 'error', message: `${quote(this.#destinationText)} is not a destination. Write ${advice}` };
    const { url } = this.destination;
    const { sender } = this;
    const action = { label: sender ? 'Disarm' : 'Arm', run: () => this.arm(url, !sender) };
    if (!sender)
      return this.#locks.notice(url, url) ?? { severity: 'info', message: `Not sending to ${url} yet.`, action };
    const { fault, rival } = sender.report;
    if (rival) return takenNotice(url, rival, () => sender.takeOver());
    return { severity: fault ? 'warning' : 'info', message: fault || `Sending to ${url}.`, action };
  }

  dispose(): void {
    this.#setArmed(false);
    this.destination = undefined;
    this.#onDispose();
  }

  #setArmed(armed: boolean): void {
    this.armed = armed;
    if (this.destination) this.#locks[armed ? 'request' : 'release'](this.destination.url, this.#onLockChange);
    this.#updateSender();
  }

  #updateSender(): void {
    const shouldSend = this.armed && this.#locks.holds(this.destination?.url ?? '');
    if (!this.destination || shouldSend === (this.sender !== undefined)) return;
    if (!shouldSend) this.#senders.release(this.destination);
    this.sender = shouldSend ? this.#senders.acquire(this.destination, this.#locks.browserId()) : undefined;
  }
}
