// The room's own copy of a shared patch. Every update is tried on it before anyone else sees that update.
import * as Y from 'yjs';
import type { Catalog } from '../../../core/node/definition';
import { megabytes } from '../../../core/patch/limits';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import type { PatchFormat } from '../../../core/patch/sections';
import { DEEPEST_MAP, PatchDocument } from '../document';
import { ROOM } from '../limits';
import { isPlainJson } from '../repair';

export class ValidationCopy {
  #doc = new Y.Doc();
  /** A snapshot and the updates accepted since. The document is rebuilt from these after a rejected update. */
  #accepted: Uint8Array[] = [];
  #bytes = 0;

  constructor(snapshot: Uint8Array) {
    this.#rebuildFrom([snapshot]);
  }

  static of(patch: Patch, catalog: Catalog, format: PatchFormat): ValidationCopy {
    const doc = new Y.Doc();
    new PatchDocument(doc, format).write({}, patch, catalog);
    return new ValidationCopy(Y.encodeStateAsUpdate(doc));
  }

  /** An upper bound on the size of a snapshot. */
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
   * Applies an update if it is valid. It is `early` if it builds on one that has not arrived, as after a kill: its
   * sender is about to sync, which brings both. A malformed or oversized update throws. In both cases the copy is
   * unchanged.
   */
  offer(update: Uint8Array): 'taken' | 'known' | 'early' {
    const doc = this.#doc;
    const { structs } = Y.decodeUpdate(update);
    const items = structs.filter((struct) => struct instanceof Y.Item);
    if (!items.every(({ content }) => isAllowedContent(content))) throw new Refusal('An edit held what no patch can.');
    let changed = false;
    const onUpdate = (): void => void (changed = true);
    doc.on('update', onUpdate);
    try {
      Y.applyUpdate(doc, update);
      if (doc.store.pendingStructs || doc.store.pendingDs) return (this.#rebuildFrom(this.#accepted), 'early');
      if (items.some(({ id }) => !isAllowedPosition(Y.getItem(doc.store, id))))
        throw new Refusal('An edit was out of place.');
      if (this.#bytes + update.length > ROOM.documentBytes && Y.encodeStateAsUpdate(doc).length > ROOM.documentBytes)
        throw new Refusal(`The patch has passed ${megabytes(ROOM.documentBytes)}. Remix it to go on.`);
    } catch (error) {
      this.#rebuildFrom(this.#accepted);
      throw error;
    } finally {
      doc.off('update', onUpdate);
    }
    if (!changed) return 'known';
    this.#accepted.push(update);
    if ((this.#bytes += update.length) > ROOM.documentBytes) this.snapshot();
    return 'taken';
  }

  #rebuildFrom(updates: readonly Uint8Array[]): void {
    this.#doc = new Y.Doc();
    for (const update of updates) Y.applyUpdate(this.#doc, update);
    this.snapshot();
  }
}

function isAllowedContent(content: Y.Item['content']): boolean {
  if (content instanceof Y.ContentType) return content.type instanceof Y.Map || content.type.constructor === Y.Text;
  if (!(content instanceof Y.ContentAny))
    return content instanceof Y.ContentDeleted || content instanceof Y.ContentString;
  return content.arr.every((value) => isPlainJson(value));
}

/** Yjs walks nested maps by recursion, so a deep enough nest would stop every page that has it. */
function isAllowedPosition(item: Y.Item | Y.GC): boolean {
  let ancestor = item instanceof Y.Item ? item : null;
  // A text holds characters and attributes, and no nested types.
  if (ancestor?.parent instanceof Y.Text) {
    if (ancestor.content instanceof Y.ContentType) return false;
    // oxlint-disable-next-line no-underscore-dangle -- It is Yjs's only way from a text to its entry.
    ancestor = ancestor.parent._item;
  }
  for (let depth = 0; ancestor && depth <= DEEPEST_MAP; depth++) {
    if (ancestor.parentSub === null) return false;
    // oxlint-disable-next-line no-underscore-dangle -- It is Yjs's only way from a map to its entry.
    ancestor = (ancestor.parent as Y.Map<unknown>)._item;
  }
  return ancestor === null;
}
