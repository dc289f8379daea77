// The room's own copy of a shared patch. Every update is tried on it before anyone else sees that update.
import * as Y from 'yjs';
import type { Catalog } from '../../../core/node/definition';
import { megabytes } from '../../../core/patch/limits';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import type { PatchFormat } from '../../../core/patch/sections';
import { DEEPEST_MAP, PatchDocument } from '../document';
import { ROOM } from '../limits';
import { isPlain } from '../repair';

export class ValidationCopy {
  #doc = new Y.Doc();
  /** A snapshot and the updates since, from which it is made again if an update spoils it. */
  #accepted: Uint8Array[] = [];
  #bytes = 0;

  constructor(snapshot: Uint8Array) {
    this.#startFrom([snapshot]);
  }

  static of(patch: Patch, catalog: Catalog, format: PatchFormat): ValidationCopy {
    const doc = new Y.Doc();
    new PatchDocument(doc, format).write({}, patch, catalog);
    return new ValidationCopy(Y.encodeStateAsUpdate(doc));
  }

  /** At most. */
  get bytes(): number {
    return this.#bytes;
  }

  read(format: PatchFormat): Patch {
    const doc = new Y.Doc();
    Y.applyUpdate(doc, this.snapshot());
    return new PatchDocument(doc, format).read();
  }

  get stateVector(): Uint8Array {
    return Y.encodeStateVector(this.#doc);
  }

  snapshot(): Uint8Array {
    const snapshot = Y.encodeStateAsUpdate(this.#doc);
    this.#accepted = [snapshot];
    this.#bytes = snapshot.length;
    return snapshot;
  }

  /**
   * An update is `early` if it builds on one that has not come, as after a kill. Its sender is about to sync, which
   * brings both. One that is malformed or too large throws. Either way the copy stays as it was.
   */
  offer(update: Uint8Array): 'taken' | 'known' | 'early' {
    const doc = this.#doc;
    const { structs } = Y.decodeUpdate(update);
    const items = structs.filter((struct) => struct instanceof Y.Item);
    if (!items.every(({ content }) => belongs(content))) throw new Refusal('An edit held what no patch can.');
    let changed = false;
    const note = (): void => void (changed = true);
    doc.on('update', note);
    try {
      Y.applyUpdate(doc, update);
      if (doc.store.pendingStructs || doc.store.pendingDs) return (this.#startFrom(this.#accepted), 'early');
      if (items.some(({ id }) => !isInPlace(Y.getItem(doc.store, id)))) throw new Refusal('An edit was out of place.');
      if (this.#bytes + update.length > ROOM.documentBytes && Y.encodeStateAsUpdate(doc).length > ROOM.documentBytes)
        throw new Refusal(`The patch has passed ${megabytes(ROOM.documentBytes)}. Remix it to go on.`);
    } catch (error) {
      this.#startFrom(this.#accepted);
      throw error;
    } finally {
      doc.off('update', note);
    }
    if (!changed) return 'known';
    this.#accepted.push(update);
    if ((this.#bytes += update.length) > ROOM.documentBytes) this.snapshot();
    return 'taken';
  }

  #startFrom(updates: readonly Uint8Array[]): void {
    this.#doc = new Y.Doc();
    for (const update of updates) Y.applyUpdate(this.#doc, update);
    this.snapshot();
  }
}

function belongs(content: Y.Item['content']): boolean {
  if (content instanceof Y.ContentType) return content.type instanceof Y.Map || content.type.constructor === Y.Text;
  if (!(content instanceof Y.ContentAny))
    return content instanceof Y.ContentDeleted || content instanceof Y.ContentString;
  return content.arr.every((value) => isPlain(value));
}

/** Yjs walks nested maps by recursion, so a deep enough nest would stop every page that has it. */
function isInPlace(item: Y.Item | Y.GC): boolean {
  let above = item instanceof Y.Item ? item : null;
  // A text holds letters and attributes, and nothing deeper.
  if (above?.parent instanceof Y.Text) {
    if (above.content instanceof Y.ContentType) return false;
    // oxlint-disable-next-line no-underscore-dangle -- It is Yjs's only way from a text to its entry.
    above = above.parent._item;
  }
  for (let depth = 0; above && depth <= DEEPEST_MAP; depth++) {
    if (above.parentSub === null) return false;
    // oxlint-disable-next-line no-underscore-dangle -- It is Yjs's only way from a map to its entry.
    above = (above.parent as Y.Map<unknown>)._item;
  }
  return above === null;
}
