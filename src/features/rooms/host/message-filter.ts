// Stands between one socket and Hocuspocus, and lets through only what is well formed, allowed and within its rate.
import { MessageType } from '@hocuspocus/server';
import { createDecoder, readVarString, readVarUint, readVarUint8Array, type Decoder } from 'lib0/decoding';
import { encode, writeVarString, writeVarUint, writeVarUint8Array } from 'lib0/encoding';
import { Refusal } from '../../../core/patch/refusal';
import { TokenBucket } from '../../../core/token-bucket';
import { ROOM } from '../limits';
import type { ShelfEntry } from '../protocol';
import { isPlain } from '../repair';
import type { Shelf } from './shelf';

/** The kinds of Yjs's sync message. */
const ASKS = 0;
const ANSWERS = 1;
const UPDATES = 2;

export class MessageFilter {
  readonly #shelf: Shelf;
  readonly #entry: ShelfEntry;
  readonly #leader: boolean;
  readonly #messages = new TokenBucket(ROOM.messages.perSecond, ROOM.messages.burst);
  readonly #bytes = new TokenBucket(ROOM.bytes.perSecond, ROOM.bytes.burst);
  #greeted = false;
  #hasHeldBack = false;
  /** The one person for whom it speaks. */
  #client: number | undefined;

  constructor(shelf: Shelf, entry: ShelfEntry, leader: boolean) {
    this.#shelf = shelf;
    this.#entry = entry;
    this.#leader = leader;
  }

  /** False for a message that is passed over. It throws for one that costs its sender the connection. */
  admits(message: Uint8Array): boolean {
    const now = performance.now();
    if (!this.#messages.has(now) || !this.#bytes.has(now)) throw new Refusal('Too much was sent too quickly.');
    this.#messages.spend(1);
    this.#bytes.spend(message.length);
    // A decoder reads on past the end of a view, into whatever shares its buffer.
    const decoder = createDecoder(Uint8Array.from(message));
    if (readVarString(decoder) !== this.#entry.id) throw new Refusal('A message was for another patch.');
    const type = readVarUint(decoder);
    if (type === MessageType.Auth) return this.#greets(decoder);
    if (type === MessageType.Sync) return this.#greeted && this.#syncs(decoder);
    if (type === MessageType.Awareness) return this.#greeted && this.#tells(readVarUint8Array(decoder));
    if (type === MessageType.CLOSE) return false;
    throw new Refusal('A message was of no known kind.');
  }

  /** Once a lock is lifted, the message that asks the page for what the lock held back. */
  takeReminder(): Uint8Array | undefined {
    if (!this.#hasHeldBack || this.#entry.locked) return undefined;
    this.#hasHeldBack = false;
    return encode((encoder) => {
      writeVarString(encoder, this.#entry.id);
      writeVarUint(encoder, MessageType.Sync);
      writeVarUint(encoder, ASKS);
      writeVarUint8Array(encoder, this.#shelf.copyOf(this.#entry).stateVector);
    });
  }

  #greets(decoder: Decoder): boolean {
    readVarUint(decoder);
    readVarString(decoder);
    return !this.#greeted && (this.#greeted = true);
  }

  #syncs(decoder: Decoder): boolean {
    const step = readVarUint(decoder);
    const content = readVarUint8Array(decoder);
    const copy = this.#shelf.copyOf(this.#entry);
    if (step === ASKS) {
      const vector = createDecoder(content);
      for (let left = 2 * readVarUint(vector); left > 0; left--) readVarUint(vector);
      // The answer may be the whole document.
      this.#bytes.spend(copy.bytes);
      return true;
    }
    if (step !== ANSWERS && step !== UPDATES) throw new Refusal('A message was of no known kind.');
    if (this.#entry.locked && !this.#leader) {
      this.#hasHeldBack = true;
      return false;
    }
    const outcome = copy.offer(content);
    if (outcome === 'taken') this.#shelf.edited(this.#entry);
    if (outcome === 'early') this.#bytes.spend(copy.bytes);
    return outcome !== 'early';
  }

  #tells(update: Uint8Array): boolean {
    const decoder = createDecoder(update);
    const count = readVarUint(decoder);
    const client = readVarUint(decoder);
    // Its clock.
    readVarUint(decoder);
    if (update.length > ROOM.presenceBytes) throw new Refusal('A message about its sender was too large.');
    const state = JSON.parse(readVarString(decoder)) as { leader?: unknown } | null;
    if (count !== 1 || client !== (this.#client ??= client) || !isPlain(state) || (state?.leader && !this.#leader))
      throw new Refusal('A message spoke for somebody else.');
    return true;
  }
}
