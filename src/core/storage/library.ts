// The user's patches and media, in IndexedDB. What cannot be stored yet stays in memory and is tried again.
import { del, get, keys, set, update } from 'idb-keyval';
import * as v from 'valibot';
import { localSettings } from '../browser/settings';
import { migrate } from '../patch/migrations';
import { acceptPatch } from '../patch/read';
import type { RecordDetails } from '../patch/records';
import { Refusal, messageOf } from '../patch/refusal';
import { timeSchema } from '../patch/rules';
import type { Patch } from '../patch/schema';
import type { PatchFormat } from '../patch/sections';
import { SHARED } from './bookmarks';
import { exampleAsset } from './examples';
import { InUse, whileUnused } from './in-use';
import { Journal, type PatchRecord, type UnsavedRecord } from './journal';
import { openStore } from './migrations';
import { Parents } from './parents';
import { attempt, causeOf, newId } from './stores';
import { sweep } from './sweep';
import { Versions } from './versions';

export interface StoredPatch extends RecordDetails {
  id: string;
  /** Not validated. See `acceptStored`. */
  patch: Patch;
}

export type SaveState = { kind: 'saved' } | { kind: 'saving' } | { kind: 'failed'; cause: string };

export interface LibraryListener {
  state(state: SaveState): void;
  /** Another tab had changed the patch, so this tab's version has been kept under a new id. */
  forked(from: string, to: string): void;
}

const RETRY_MILLISECONDS = 3000;
/** The pause between writes, so that a dragged knob is stored a few times a second and not sixty. */
const WRITE_INTERVAL_MILLISECONDS = 200;

/** The patch in a record, or why there is none. */
export function acceptStored(record: { patch: unknown }, format: PatchFormat): Patch | Refusal {
  try {
    return acceptPatch(record.patch, 'The saved patch', format);
  } catch (error) {
    return new Refusal(messageOf(error));
  }
}

/** The prefix of the keys of a patch's local settings, such as which of its outputs are armed. */
export function settingsPrefixOf(id: string): string {
  return `patch/${id}/`;
}

export class Library {
  readonly versions = new Versions();
  readonly parents = new Parents();
  readonly #inUse = new InUse();
  readonly #listener: LibraryListener;
  readonly #writer = newId();
  readonly #revisions = new Map<string, string>();
  readonly #unsaved = new Map<string, UnsavedRecord>();
  readonly #unsavedAssets = new Map<string, Blob>();
  readonly #patches = openStore('patches');
  readonly #assets = openStore('assets');
  readonly #thumbnails = openStore('thumbnails');
  readonly #journal = new Journal();
  /** The record that was last read or written, and the one that is being written. */
  #lastStored: PatchRecord | undefined;
  #beingWritten: PatchRecord | undefined;
  /** Called when the next write is over. */
  readonly #flushWaiters: (() => void)[] = [];
  #released = Promise.resolve();
  #writing = false;
  #failed = false;

  constructor(listener: LibraryListener) {
    this.#listener = listener;
  }

  /** Whether closing the page now would lose something. */
  get atRisk(): boolean {
    return this.#failed || this.#unsavedAssets.size > 0;
  }

  /** Newest first, without the bin. */
  async list(): Promise<StoredPatch[]> {
    return (await this.listWithBin()).filter(({ binned }) => !binned);
  }

  /** Records are read one by one and are not checked, so a damaged one does not hide the others. */
  async listWithBin(): Promise<StoredPatch[]> {
    const unsaved = [...this.#unsaved.keys()];
    const ids = new Set([...unsaved, ...((await attempt(() => keys(this.#patches))) ?? []).map(String)]);
    const records = await Promise.all([...ids].map(async (id) => normalise(id, await this.#read(id))));
    return records.toSorted((a, b) => b.savedAt - a.savedAt);
  }

  async isReadable(): Promise<boolean> {
    return (await attempt(() => keys(this.#patches))) !== undefined;
  }

  /** Remembers the revision that it read, so that a later `save` can detect another tab's changes. */
  async load(id: string): Promise<StoredPatch | undefined> {
    const unsaved = this.#unsaved.has(id);
    const record = await this.#read(id);
    if (record === undefined) return undefined;
    if (!unsaved) {
      this.#revisions.set(id, record?.revision);
      this.#lastStored = record;
    }
    return normalise(id, record);
  }

  save(id: string, patch: Patch, details: Partial<RecordDetails> = {}): void {
    const base = this.#revisions.get(id);
    const unsaved = { id, patch, savedAt: Date.now(), ...details, writer: this.#writer, revision: newId(), base };
    this.#unsaved.set(id, unsaved);
    // Journal at once: a tab that is killed gets no `pagehide`, and the edit may not have reached IndexedDB.
    this.#journal.write(unsaved, this.#possiblyStored(id));
    this.#startWriting();
  }

  /**
   * Moves a patch into or out of the bin. This is not an edit, so another tab can go on with the patch, and that tab's
   * next edit takes it out of the bin.
   */
  async bin(id: string, binned: boolean): Promise<void> {
    const unsaved = this.#unsaved.get(id);
    if (unsaved) return this.save(id, unsaved.patch, { ...detailsOf(unsaved), binned });
    if ((await this.#read(id)) === undefined) await set(id, { binned }, this.#patches);
    else await update<object>(id, (stored) => ({ ...stored, binned }), this.#patches);
  }

  /** Stores an imported patch directly, without queueing it in memory. */
  async add(id: string, patch: Patch, details: RecordDetails): Promise<void> {
    await set(id, { id, patch, ...details, writer: this.#writer, revision: newId() }, this.#patches);
  }

  /**
   * Deletes patches with their versions and local settings, except those that a tab has open. Returns how many were
   * skipped.
   */
  async remove(ids: readonly string[]): Promise<number> {
    await this.#released;
    return whileUnused('patch', ids, async (unused) => {
      for (const id of unused) {
        this.#unsaved.delete(id);
        this.#journal.remove(id);
        for (const key of localSettings.keys(settingsPrefixOf(id))) localSettings.write(key, undefined);
        await Promise.all([del(id, this.#patches), del(id, this.#thumbnails), this.versions.clear(id)]);
      }
      return ids.length - unused.length;
    });
  }

  /** Frees the media and the parents that nothing uses. A failure is ignored. */
  async sweep(): Promise<void> {
    await attempt(() =>
      sweep(() => [...Array.from(this.#unsaved.values(), ({ patch }) => patch), ...this.#journal.contents()]),
    );
  }

  /**
   * Marks a patch as open in this tab, so that no tab deletes it. The previous patch and its media are released once
   * they have been saved.
   */
  use(id: string): void {
    this.#released = this.#inUse.releaseAfter(this.flushed());
    this.alsoUse(id);
  }

  /** Marks another id as open too, for when the open patch has become a copy under that id. */
  alsoUse(id: string): void {
    void this.#inUse.hold('patch', id);
  }

  /** Undo can bring media back, so it is held until another patch is opened. */
  useMediaOf({ assets = {} }: Patch): void {
    for (const hash of Object.keys(assets)) void this.#inUse.hold('media', hash);
  }

  /** Resolves once all that has been saved so far is in the store, or has failed to get there. */
  flushed(): Promise<void> {
    if (this.#failed || this.#unsaved.size + this.#unsavedAssets.size === 0) return Promise.resolve();
    return new Promise((resolve) => this.#flushWaiters.push(resolve));
  }

  async thumbnail(id: string): Promise<Blob | undefined> {
    const stored = await attempt(() => get<unknown>(id, this.#thumbnails));
    return stored instanceof Blob ? stored : undefined;
  }

  /** A failure to store a thumbnail is ignored. */
  async saveThumbnail(id: string, picture?: Blob | null): Promise<void> {
    if (picture) await attempt(() => set(id, picture, this.#thumbnails));
  }

  /** Those of the patches' media that this browser has. */
  async assetsOf(...patches: Patch[]): Promise<Map<string, Blob>> {
    const assets = new Map<string, Blob>();
    for (const hash of new Set(patches.flatMap((patch) => Object.keys(patch.assets ?? {})))) {
      const content = await this.asset(hash);
      if (content) assets.set(hash, content);
    }
    return assets;
  }

  async asset(hash: string): Promise<Blob | undefined> {
    const stored = this.#unsavedAssets.get(hash) ?? (await attempt(() => get<Blob>(hash, this.#assets)));
    const shipped = stored ? undefined : await exampleAsset(hash);
    // A remix of the example keeps its media, whatever becomes of the example.
    if (shipped) this.saveAsset(hash, shipped);
    return stored ?? shipped;
  }

  saveAsset(hash: string, content: Blob): void {
    this.#unsavedAssets.set(hash, content);
    this.#startWriting();
  }

  /** Notifies the listener after patches have been added, so that it lists them again. */
  notifyChanged(): void {
    if (!this.#writing) this.#listener.state({ kind: 'saved' });
  }

  /** As `add`, for media that a stored patch names. */
  addAsset(hash: string, content: Blob): Promise<void> {
    return set(hash, content, this.#assets);
  }

  /** Copies unsaved edits to `localStorage`, for `recover`. A page that is closing cannot wait for IndexedDB. */
  journal(): void {
    for (const unsaved of this.#unsaved.values()) this.#journal.write(unsaved);
  }

  async recover(): Promise<void> {
    for (const unsaved of await this.#journal.read((id) => get(id, this.#patches)))
      this.#unsaved.set(unsaved.id, unsaved);
    if (this.#unsaved.size > 0 && !(await this.#write())) this.#startWriting();
  }

  /** Returns the records that the store may hold under this id, the oldest first, or none if they are not at hand. */
  #possiblyStored(id: string): PatchRecord[] {
    if (this.#lastStored?.id !== id || !this.#lastStored.revision) return [];
    return this.#beingWritten?.id === id ? [this.#lastStored, this.#beingWritten] : [this.#lastStored];
  }

  async #read(id: string): Promise<PatchRecord | undefined> {
    return this.#unsaved.get(id) ?? attempt(() => get<PatchRecord>(id, this.#patches));
  }

  #startWriting(): void {
    if (!this.#failed) this.#listener.state({ kind: 'saving' });
    if (!this.#writing) void this.#keepWriting();
  }

  async #keepWriting(): Promise<void> {
    this.#writing = true;
    while (this.#failed || this.#unsaved.size + this.#unsavedAssets.size > 0) {
      const delay = (await this.#write()) ? WRITE_INTERVAL_MILLISECONDS : RETRY_MILLISECONDS;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
    this.#writing = false;
  }

  /** Patches go first: a video that does not fit must not keep the edits after it from being stored. */
  async #write(): Promise<boolean> {
    const waiters = this.#flushWaiters.splice(0);
    try {
      for (const unsaved of Array.from(this.#unsaved.values())) await this.#writePatch(unsaved);
      for (const [hash, content] of this.#unsavedAssets) {
        await this.#inUse.hold('media', hash);
        await this.addAsset(hash, content);
        this.#unsavedAssets.delete(hash);
      }
      this.#failed = false;
      this.#listener.state({ kind: this.#unsaved.size > 0 ? 'saving' : 'saved' });
    } catch (error) {
      this.#failed = true;
      this.#listener.state({ kind: 'failed', cause: causeOf(error) });
    }
    // A `flushed` call that came during this write waits for the next, if there will be one.
    if (this.#unsaved.size + this.#unsavedAssets.size === 0) waiters.push(...this.#flushWaiters.splice(0));
    for (const resolve of waiters) resolve();
    return !this.#failed;
  }

  async #writePatch({ base, ...record }: UnsavedRecord): Promise<void> {
    const { id } = record;
    let hasConflict = false;
    this.#beingWritten = record;
    await update<PatchRecord>(
      id,
      (stored) => {
        if (stored?.revision === undefined) return record;
        // A journal may be replayed by a second tab while its writer is still at work.
        if (stored.writer === record.writer)
          return record.writer !== this.#writer && stored.savedAt >= record.savedAt ? stored : record;
        // Tabs on a shared patch have merged their edits already.
        hasConflict = stored.revision !== base && !id.startsWith(SHARED);
        return hasConflict ? stored : record;
      },
      this.#patches,
    );
    this.#beingWritten = undefined;
    if (!hasConflict) this.#lastStored = record;
    const latest = this.#unsaved.get(id);
    if (!latest) return;
    if (hasConflict) {
      const fork = { ...latest, id: newId(), base: undefined, origin: 'tab' as const };
      this.#unsaved.set(fork.id, fork).delete(id);
      this.#journal.write(fork);
      this.#journal.remove(id);
      this.#listener.forked(id, fork.id);
      return this.#writePatch(fork);
    }
    this.#revisions.set(id, record.revision);
    if (latest.revision !== record.revision) return void (latest.base = record.revision);
    this.#unsaved.delete(id);
    this.#journal.remove(id);
  }
}

export function detailsOf({ savedAt, binned, received, origin }: Partial<RecordDetails>): RecordDetails {
  return { savedAt: v.is(timeSchema, savedAt) ? savedAt : 0, binned, received, origin };
}

function normalise(id: string, record: Partial<StoredPatch> | undefined): StoredPatch {
  return { id, patch: migrate(record?.patch) as Patch, ...detailsOf(record ?? {}) };
}
