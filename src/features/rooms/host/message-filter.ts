// Stands between one socket and Hocuspocus, and lets through only what is well formed, allowed and within its rate.
import { MessageType } from '@hocuspocus/server';
import { createDecoder, readVarString, readVarUint, readVarUint8Array, type Decoder } from 'lib0/decoding';
import { encode, writeVarString, writeVarUint, writeVarUint8Array } from 'lib0/encoding';
import { Refusal } from '../../../core/patch/refusal';
import { TokenBucket } from '../../../core/token-bucket';
import { ROOM } from '../limits';
import type { ShelfEntry } from '../protocol';
import { isPlainJson } from '../repair';
import type { Shelf } from './shelf';

/** The kinds of Yjs's sync message: a state vector, the updates that answer it, and a new update. */
const SYNC_STEP_1 = 0;
const SYNC_STEP_2 = 1;
const SYNC_UPDATE = 2;

export class MessageFilter {
  readonly #shelf: Shelf;
  readonly #entry: ShelfEntry;
  readonly #leader: boolean;
  readonly #messageBucket = new TokenBucket(ROOM.messages.perSecond, ROOM.messages.burst);
  readonly #byteBucket = new TokenBucket(ROOM.bytes.perSecond, ROOM.bytes.burst);
  #hasSentAuth = false;
  #hasDroppedUpdates = false;
  /** The only Yjs client whose awareness this socket may send. Its first awareness message fixes that. */
  #clientId: number | undefined;

  constructor(shelf: Shelf, entry: ShelfEntry, leader: boolean) {
    this.#shelf = shelf;
    this.#entry = entry;
    this.#leader = leader;
  }

  /** Returns false for a message that is to be ignored, and throws for one that should close the connection. */
  accepts(message: Uint8Array): boolean {
    const now = performance.now();
    if (!this.#messageBucket.has(now) || !this.#byteBucket.has(now))
      throw new Refusal('Too much was sent too quickly.');
    this.#messageBucket.spend(1);
    this.#byteBucket.spend(message.length);
    // A decoder reads on past the end of a view, into whatever shares its buffer.
    const decoder = createDecoder(Uint8Array.from(message));
    if (readVarString(decoder) !== this.#entry.id) throw new Refusal('A message was for another patch.');
    const type = readVarUint(decoder);
    if (type === MessageType.Auth) return this.#acceptsAuth(decoder);
    if (type === MessageType.Sync) return this.#hasSentAuth && this.#acceptsSync(decoder);
    if (type === MessageType.Awareness) return this.#hasSentAuth && this.#acceptsAwareness(readVarUint8Array(decoder));
    if (type === MessageType.CLOSE) return false;
    throw new Refusal('A message was of no known kind.');
  }

  /** Once the patch is unlocked, returns a message that asks the page for the updates dropped during the lock. */
  takeResyncRequest(): Uint8Array | undefined {
    if (!this.#hasDroppedUpdates || this.#entry.locked) return undefined;
    this.#hasDroppedUpdates = false;
    return encode((encoder) => {
      writeVarString(encoder, this.#entry.id);
      writeVarUint(encoder, MessageType.Sync);
      writeVarUint(encoder, SYNC_STEP_1);
      writeVarUint8Array(encoder, this.#shelf.copyOf(this.#entry).stateVector);
    });
  }

  #acceptsAuth(decoder: Decoder): boolean {
    readVarUint(decoder);
    readVarString(decoder);
    return !this.#hasSentAuth && (this.#hasSentAuth = true);
  }

  #acceptsSync(decoder: Decoder): boolean {
    const step = readVarUint(decoder);
    const content = readVarUint8Array(decoder);
    const copy = this.#shelf.copyOf(this.#entry);
    if (step === SYNC_STEP_1) {
      const vector = createDecoder(content);
      for (let left = 2 * readVarUint(vector); left > 0; left--) readVarUint(vector);
      // The answer may be the whole document.
      this.#byteBucket.spend(copy.bytes);
      return true;
    }
    if (step !== SYNC_STEP_2 && step !== SYNC_UPDATE) throw new Refusal('A message was of no known kind.');
    if (this.#entry.locked && !this.#leader) {
      this.#hasDroppedUpdates = true;
      return false;
    }
    const outcome = copy.offer(content);
    if (outcome === 'taken') this.#shelf.markUnsaved(this.#entry);
    if (outcome === 'early') this.#byteBucket.spend(copy.bytes);
    return outcome !== 'early';
  }

  #acceptsAwareness(update: Uint8Array): boolean {
    const decoder = createDecoder(update);
    const count = readVarUint(decoder);
    const client = readVarUint(decoder);
    // Skips the client's awareness clock.
    readVarUint(decoder);
    if (update.length > ROOM.presenceBytes) throw new Refusal('A message about its sender was too large.');
    const state = JSON.parse(readVarString(decoder)) as { leader?: unknown } | null;
    if (
      count !== 1 ||
      client !== (this.#clientId ??= client) ||
      !isPlainJson(state) ||
      (state?.leader && !this.#leader)
    )
      throw new Refusal('A message spoke for somebody else.');
    return true;
  }
}
