// The last message at each address of a flood, so that a fader that sends too fast still ends where it stopped.
import { OSC_LIMITS, costOf } from './limits';
import type { TimedMessage } from './packet';

export class Overflow {
  /** When the kept messages should be taken. */
  due: number | undefined;
  /** By address, the latest last. */
  readonly #kept = new Map<string, TimedMessage>();
  #cost = 0;

  /** The messages of one packet are kept together or not at all. */
  keep(messages: readonly TimedMessage[], now: number): void {
    this.supersede(messages);
    if (messages.length === 0 || this.#cost + costOf(messages) > OSC_LIMITS.overflow) return;
    for (const timed of messages) {
      this.supersede([timed]);
      this.#kept.set(timed.message.address, timed);
      this.#cost += costOf([timed]);
    }
    this.due ??= now + OSC_LIMITS.overflowMilliseconds;
  }

  /** Forgets the kept messages at the addresses of these later ones. */
  supersede(messages: readonly TimedMessage[]): void {
    for (const { message } of messages) {
      const older = this.#kept.get(message.address);
      if (older) this.#cost -= costOf([older]);
      this.#kept.delete(message.address);
    }
  }

  take(now: number): TimedMessage[] {
    if (now < (this.due ?? Infinity)) return [];
    const messages = [...this.#kept.values()];
    this.supersede(messages);
    this.due = undefined;
    return messages;
  }
}
