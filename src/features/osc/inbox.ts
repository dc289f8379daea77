// The queue between the network and the page: it drops floods and malformed packets, and holds what is not yet due.
import { messageOf } from '../../core/patch/refusal';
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
  readonly #sharedBucket = new TokenBucket(OSC_LIMITS.perSecondFromAll);
  /** A bucket for each sender, so that a flood from one cannot make another lose its cue. */
  readonly #senderBuckets = new Map<string, TokenBucket>();
  readonly #overflow = new Overflow();
  readonly #ready: Message[] = [];
  #readyCost = 0;
  /** Messages that wait for their time tags, the soonest first. */
  #held: TimedMessage[] = [];
  #heldCost = 0;

  get nextDue(): number | undefined {
    const due = Math.min(this.#held[0]?.due ?? Infinity, this.#overflow.due ?? Infinity);
    return due < Infinity ? due : undefined;
  }

  receive(packet: Uint8Array, sender: string, now: number): void {
    const senderBucket = this.#bucketFor(sender);
    if (!senderBucket.has(now) || !this.#sharedBucket.has(now) || this.#readyCost >= OSC_LIMITS.ready)
      return this.#receiveOverLimit(packet, sender, now);
    const messages = this.#read(packet, sender);
    const cost = Math.max(costOf(messages), Math.ceil(packet.length / OSC_LIMITS.bytesInMessage), 1);
    for (const bucket of [senderBucket, this.#sharedBucket]) bucket.spend(cost);
    if (cost > OSC_LIMITS.ready) return this.#drop('flooded', 1, `A bundle from ${sender} is too large. Divide it.`);
    this.counts.received += messages.length;
    this.#releaseDue(now);
    this.#enqueue(messages.filter(({ due }) => due <= now));
    this.#hold(
      messages.filter(({ due }) => due > now),
      sender,
      now,
    );
  }

  /** Removes and returns every message that is due, in order. */
  take(now: number): Message[] {
    this.#enqueue(this.#overflow.take(now));
    this.#releaseDue(now);
    this.#readyCost = 0;
    return this.#ready.splice(0);
  }

  #bucketFor(sender: string): TokenBucket {
    const known = this.#senderBuckets.get(sender);
    if (known) return known;
    // A program that is started for each message has a new port each time.
    if (this.#senderBuckets.size >= MOST_SENDERS) this.#senderBuckets.clear();
    const bucket = new TokenBucket(OSC_LIMITS.perSecondFromOne);
    this.#senderBuckets.set(sender, bucket);
    return bucket;
  }

  #read(packet: Uint8Array, sender: string): TimedMessage[] {
    try {
      return readPacket(packet);
    } catch (error) {
      this.#drop('malformed', 1, `A packet from ${sender} is not OSC: ${messageOf(error)}.`);
      return [];
    }
  }

  #receiveOverLimit(packet: Uint8Array, sender: string, now: number): void {
    const messages = packet.length > OSC_LIMITS.overflowBytes ? [] : this.#read(packet, sender);
    this.#overflow.keep(
      messages.filter(({ due }) => due <= now),
      now,
    );
    this.#drop('flooded', 1, `${sender} sends more than can be taken. Lower its rate.`);
  }

  #enqueue(messages: TimedMessage[]): void {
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

  #releaseDue(now: number): void {
    const firstNotDue = this.#held.findIndex(({ due }) => due > now);
    const due = this.#held.splice(0, firstNotDue < 0 ? Infinity : firstNotDue);
    this.#enqueue(due);
    this.#heldCost -= costOf(due);
    this.counts.held = this.#held.length;
  }

  #drop(reason: 'flooded' | 'malformed' | 'unheld', count: number, fault: string): void {
    this.counts[reason] += count;
    this.fault = fault;
  }
}
