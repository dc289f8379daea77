import { messageOf } from '../../core/patch/refusal';
// What stands between the network and the page: it drops floods and malformed packets, and holds what is not yet due.
import { TokenBucket } from '../../core/token-bucket';
import { OSC_LIMITS, costOf } from './limits';
import { NO_COUNTS, type Message } from './message';
import { Overflow } from './overflow';
import { readPacket, type TimedMessage } from './packet';

const MOST_SENDERS = 256;

/** Times are in milliseconds since 1970. */
export class Inbox {
  readonly counts = { ...NO_COUNTS };
  fault = '';
  readonly #all = new TokenBucket(OSC_LIMITS.perSecondFromAll);
  /** Each has its own, so that one that floods cannot cost another its cue. */
  readonly #senders = new Map<string, TokenBucket>();
  readonly #overflow = new Overflow();
  readonly #ready: Message[] = [];
  #readyCost = 0;
  /** The soonest first. */
  #held: TimedMessage[] = [];
  #heldCost = 0;

  get nextDue(): number | undefined {
    const due = Math.min(this.#held[0]?.due ?? Infinity, this.#overflow.due ?? Infinity);
    return due < Infinity ? due : undefined;
  }

  receive(packet: Uint8Array, sender: string, now: number): void {
    const own = this.#allowanceOf(sender);
    if (!own.has(now) || !this.#all.has(now) || this.#readyCost >= OSC_LIMITS.ready)
      return this.#spill(packet, sender, now);
    const messages = this.#read(packet, sender);
    const cost = Math.max(costOf(messages), Math.ceil(packet.length / OSC_LIMITS.bytesInMessage), 1);
    for (const allowance of [own, this.#all]) allowance.spend(cost);
    if (cost > OSC_LIMITS.ready) return this.#drop('flooded', 1, `A bundle from ${sender} is too large. Divide it.`);
    this.counts.received += messages.length;
    this.#release(now);
    this.#pass(messages.filter(({ due }) => due <= now));
    this.#hold(
      messages.filter(({ due }) => due > now),
      sender,
      now,
    );
  }

  /** All that is due, in order. */
  take(now: number): Message[] {
    this.#pass(this.#overflow.take(now));
    this.#release(now);
    this.#readyCost = 0;
    return this.#ready.splice(0);
  }

  #allowanceOf(sender: string): TokenBucket {
    const known = this.#senders.get(sender);
    if (known) return known;
    // A program that is started for each message has a new port each time.
    if (this.#senders.size >= MOST_SENDERS) this.#senders.clear();
    const allowance = new TokenBucket(OSC_LIMITS.perSecondFromOne);
    this.#senders.set(sender, allowance);
    return allowance;
  }

  #read(packet: Uint8Array, sender: string): TimedMessage[] {
    try {
      return readPacket(packet);
    } catch (error) {
      this.#drop('malformed', 1, `A packet from ${sender} is not OSC: ${messageOf(error)}.`);
      return [];
    }
  }

  #spill(packet: Uint8Array, sender: string, now: number): void {
    const messages = packet.length > OSC_LIMITS.overflowBytes ? [] : this.#read(packet, sender);
    this.#overflow.keep(
      messages.filter(({ due }) => due <= now),
      now,
    );
    this.#drop('flooded', 1, `${sender} sends more than can be taken. Lower its rate.`);
  }

  #pass(messages: TimedMessage[]): void {
    this.#overflow.supersede(messages);
    for (const { message } of messages) this.#ready.push(message);
    this.#readyCost += costOf(messages);
  }

  #hold(messages: TimedMessage[], sender: string, now: number): void {
    if (messages.length === 0) return;
    const ahead = (Math.max(...messages.map(({ due }) => due)) - now) / 1000;
    const cost = costOf(messages);
    if (ahead > OSC_LIMITS.heldSeconds) {
      const fault = `A bundle from ${sender} is timed ${Math.round(ahead / 60)} minutes ahead. Check that both clocks agree.`;
      return this.#drop('unheld', messages.length, fault);
    }
    if (this.#heldCost + cost > OSC_LIMITS.held)
      return this.#drop(
        'unheld',
        messages.length,
        `Too many timed messages are waiting. Have ${sender} send them later.`,
      );
    this.#held = [...this.#held, ...messages].toSorted((a, b) => a.due - b.due);
    this.#heldCost += cost;
    this.counts.held = this.#held.length;
  }

  #release(now: number): void {
    const waiting = this.#held.findIndex(({ due }) => due > now);
    const due = this.#held.splice(0, waiting < 0 ? Infinity : waiting);
    this.#pass(due);
    this.#heldCost -= costOf(due);
    this.counts.held = this.#held.length;
  }

  #drop(reason: 'flooded' | 'malformed' | 'unheld', count: number, fault: string): void {
    this.counts[reason] += count;
    this.fault = fault;
  }
}
