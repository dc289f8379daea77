// The shelf: its entries, their documents and their pictures, on disk. Every file is named by an id that was made here.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Folder } from '../../../core/host/network/folder';
import { printable } from '../../../core/host/terminal';
import type { Catalog } from '../../../core/node/definition';
import { hashOfPatch } from '../../../core/patch/hash';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { withoutParent } from '../../../core/patch/remix';
import type { Patch } from '../../../core/patch/schema';
import type { PatchFormat } from '../../../core/patch/sections';
import { writePatch } from '../../../core/patch/write';
import { ROOM } from '../limits';
import type { ShelfEntry } from '../protocol';
import { saveParent, readParent } from './parents';
import { ValidationCopy } from './validation-copy';

/** How often edits are saved. Pages keep their own edits and send them again, so a kill in between loses nothing. */
const SAVE_MILLISECONDS = 1000;
const PROJECTED_FILE = 'projected';
const LONGEST_TITLE = 200;

const entrySchema = v.object({
  title: v.string(),
  author: v.string(),
  parent: v.optional(v.string()),
  hash: v.optional(v.string()),
  putAt: v.number(),
  savedAt: v.number(),
  picturedAt: v.optional(v.number()),
  locked: v.boolean(),
  removed: v.optional(v.literal(true)),
});

function summaryOf(patch: Patch): Pick<ShelfEntry, 'title' | 'author' | 'hash'> {
  const { title = '', author = '' } = patch;
  return {
    title: title.slice(0, LONGEST_TITLE),
    author: author.slice(0, ROOM.nameCharacters),
    hash: hashOfPatch(patch),
  };
}

function warn(message: string): void {
  console.error(printable(message));
}

export class Shelf {
  onChange: () => void = () => {};
  projected: string | undefined;
  readonly #folder: Folder;
  readonly #catalog: Catalog;
  readonly format: PatchFormat;
  readonly #entries = new Map<string, ShelfEntry>();
  /** The entries that have been taken off the shelf since the room started, the latest last. */
  readonly #removed: ShelfEntry[] = [];
  /** The validation copies of the patches that are open or have unsaved edits, by id. */
  readonly #copies = new Map<string, ValidationCopy>();
  readonly #unsaved = new Set<string>();
  readonly #timer = setInterval(() => void this.#save(), SAVE_MILLISECONDS).unref();
  readonly #isOpen: (id: string) => boolean;
  #saving: Promise<void> | undefined;
  /** Why the last save failed, if it did. */
  #fault: string | undefined;

  constructor(folder: Folder, catalog: Catalog, format: PatchFormat, isOpen: (id: string) => boolean) {
    this.#folder = folder;
    this.#catalog = catalog;
    this.format = format;
    this.#isOpen = isOpen;
    for (const name of folder.names(/^[0-9a-f]{16}\.json$/)) {
      try {
        const { removed, ...entry } = v.parse(entrySchema, JSON.parse(String(folder.read(name))));
        if (!removed) this.#entries.set(name.slice(0, 16), { ...entry, id: name.slice(0, 16) });
      } catch {
        warn(`${folder.path}/${name} is damaged, so that patch is left off the shelf.`);
      }
    }
    this.projected = this.find(String(folder.read(PROJECTED_FILE)))?.id;
  }

  get entries(): ShelfEntry[] {
    return [...this.#entries.values()].toSorted((a, b) => a.putAt - b.putAt);
  }

  get failing(): boolean {
    return this.#fault !== undefined;
  }

  get removed(): Pick<ShelfEntry, 'id' | 'title'> | undefined {
    const last = this.#removed.at(-1);
    return last && { id: last.id, title: last.title };
  }

  find(id: string): ShelfEntry | undefined {
    return this.#entries.get(id);
  }

  copyOf({ id }: ShelfEntry): ValidationCopy {
    try {
      const copy = this.#copies.get(id) ?? new ValidationCopy(this.#folder.read(`${id}.yjs`) ?? new Uint8Array());
      this.#copies.set(id, copy);
      return copy;
    } catch {
      throw new Refusal('That patch is damaged on the leader’s disk.');
    }
  }

  /** Returns, as JSON, the stored parent of a remix or the patch on the shelf that has this hash. */
  patchByHash(hash: string): Buffer | string | undefined {
    const entry = this.entries.find((candidate) => candidate.hash === hash);
    return readParent(this.#folder, hash) ?? (entry && JSON.stringify(this.copyOf(entry).read(this.format)));
  }

  /** Resolves once the patch is on disk. If it carries its parent, that is saved in a file of its own. */
  async put(given: Patch, parent = ''): Promise<ShelfEntry> {
    this.#checkNotFull();
    const patch = withoutParent(given);
    const id = randomBytes(8).toString('hex');
    const now = Date.now();
    const entry = { id, ...summaryOf(patch), parent: this.find(parent)?.id, putAt: now, savedAt: now, locked: false };
    const snapshot = ValidationCopy.of(patch, this.#catalog, this.format).snapshot();
    if (snapshot.length > ROOM.documentBytes) throw new Refusal('The patch is too large for a room.');
    if (given.parent !== undefined) await saveParent(this.#folder, given.parent);
    await this.#folder.write(`${id}.yjs`, snapshot);
    await this.#folder.write(`${id}.json`, JSON.stringify(entry));
    this.#entries.set(id, entry);
    this.onChange();
    return entry;
  }

  markUnsaved({ id }: ShelfEntry): void {
    this.#unsaved.add(id);
  }

  pictureOf({ id }: ShelfEntry): Buffer | undefined {
    return this.#folder.read(`${id}.jpg`);
  }

  async savePicture(entry: ShelfEntry, jpeg: Buffer): Promise<void> {
    await this.#folder.write(`${entry.id}.jpg`, jpeg);
    await this.#updateEntry(entry, { picturedAt: Date.now() });
  }

  lock(entry: ShelfEntry, locked: boolean): Promise<void> {
    return this.#updateEntry(entry, { locked });
  }

  project(entry: ShelfEntry | undefined): Promise<void> {
    this.projected = entry?.id;
    this.onChange();
    return this.#folder.write(PROJECTED_FILE, entry?.id ?? '');
  }

  /** The entry's files stay on disk, so that it can be put back. */
  async remove(entry: ShelfEntry): Promise<void> {
    this.#entries.delete(entry.id);
    this.#removed.push(entry);
    await Promise.all([
      this.#updateEntry(entry, { removed: true }),
      this.projected === entry.id && this.project(undefined),
    ]);
  }

  async putBack(id: string): Promise<void> {
    this.#checkNotFull();
    const entry = this.#removed.find((removed) => removed.id === id);
    if (!entry) throw new Refusal('That patch has not been taken off the shelf.');
    this.#removed.splice(this.#removed.indexOf(entry), 1);
    this.#entries.set(id, entry);
    await this.#updateEntry(entry, { removed: undefined });
  }

  /** Rejects if there are edits that could not be saved. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#saving;
    await this.#save();
    await this.#folder.settled();
    if (this.#unsaved.size === 0) return;
    const titles = [...this.#unsaved].map((id) => `“${this.#findEvenIfRemoved(id)?.title || 'Untitled'}”`);
    throw new Refusal(
      `The last edits to ${titles.join(', ')} are not on the shelf. ${this.#fault} ${this.#saveToTemporaryFolder()}Each browser also keeps its own edits, and offers them again when it is next on that patch.`,
    );
  }

  /** Writes the unsaved patches to a temporary folder, which may be on another disk. Returns a sentence on where. */
  #saveToTemporaryFolder(): string {
    try {
      const folder = mkdtempSync(join(tmpdir(), 'fieldwork-unsaved-'));
      for (const [id, copy] of this.#copies)
        if (this.#unsaved.has(id))
          writeFileSync(join(folder, `${id}.json`), writePatch(copy.read(this.format), this.format));
      return `They are in ${folder}, as patch files. `;
    } catch {
      return '';
    }
  }

  #findEvenIfRemoved(id: string): ShelfEntry | undefined {
    return this.find(id) ?? this.#removed.find((removed) => removed.id === id);
  }

  #setFault(fault: string | undefined): void {
    if (fault && !this.failing) warn(`The shelf is not being saved, and the room keeps trying. ${fault}`);
    const hasChanged = this.failing !== (fault !== undefined);
    this.#fault = fault;
    if (hasChanged) this.onChange();
  }

  #checkNotFull(): void {
    if (this.#entries.size >= ROOM.patches) throw new Refusal(`The shelf is full: it holds ${ROOM.patches} patches.`);
  }

  async #updateEntry(entry: ShelfEntry, changes: Partial<ShelfEntry & { removed: true }>): Promise<void> {
    Object.assign(entry, changes);
    this.onChange();
    try {
      await this.#folder.write(`${entry.id}.json`, JSON.stringify(entry));
    } catch (error) {
      // The change already applies in the running room, so the patch is marked unsaved and the next save retries it.
      this.copyOf(entry);
      this.markUnsaved(entry);
      throw error;
    }
  }

  #save(): Promise<void> {
    return (this.#saving ??= this.#saveEach().finally(() => (this.#saving = undefined)));
  }

  async #saveEach(): Promise<void> {
    let fault: string | undefined;
    for (const [id, copy] of this.#copies) {
      const entry = this.#findEvenIfRemoved(id);
      try {
        if (entry && this.#unsaved.delete(id)) {
          await this.#folder.write(`${id}.yjs`, copy.snapshot());
          await this.#updateEntry(entry, { ...summaryOf(copy.read(this.format)), savedAt: Date.now() });
        } else if (!this.#isOpen(id)) this.#copies.delete(id);
      } catch (error) {
        fault = messageOf(error);
        this.#unsaved.add(id);
      }
    }
    this.#setFault(fault);
  }
}
