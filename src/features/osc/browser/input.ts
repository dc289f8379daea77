// What one node has received at its address.
import type { Notice } from '../../../core/node/devices';
import { limit } from '../../../core/node/params';
import { MOST_OSC_NUMBERS, type OscInput } from '../devices';
import { numbersOf, type Args } from '../message';

const MOST_EVENTS_A_STEP = 64;

interface Owner {
  /** Why nothing can arrive, if nothing can. */
  notice(): Notice | undefined;
  remove(input: AddressInput): void;
}

export class AddressInput implements OscInput {
  address = '';
  readonly #owner: Owner;
  #numbers: readonly number[] = [];
  #events: number[] | undefined;
  #hasReceived = false;

  constructor(owner: Owner) {
    this.#owner = owner;
  }

  receive(args: Args): void {
    const numbers = numbersOf(args.slice(0, MOST_OSC_NUMBERS)).map((value) => limit(value, {}));
    if (numbers.length > 0) this.#numbers = numbers;
    if (this.#events && this.#events.length < MOST_EVENTS_A_STEP) this.#events.push(numbers[0] ?? 1);
    this.#hasReceived = true;
  }

  read(address: string): ReturnType<OscInput['read']> {
    if (address !== this.address) {
      this.address = address;
      this.#numbers = [];
      this.#events = [];
      this.#hasReceived = false;
    }
    const events = this.#events ?? [];
    this.#events = [];
    return { numbers: this.#numbers, events };
  }

  sleep(): void {
    this.#events = undefined;
  }

  notice(): Notice | undefined {
    const waiting = this.address && !this.#hasReceived;
    return (
      this.#owner.notice() ??
      (waiting ? { severity: 'info', message: `Nothing has arrived at ${this.address} yet.` } : undefined)
    );
  }

  dispose(): void {
    this.#owner.remove(this);
  }
}
