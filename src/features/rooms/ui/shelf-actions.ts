// What someone in a room can do with its shelf.
import { computed, effect, signal } from '@preact/signals';
import { localSettings } from '../../../core/browser/settings';
import { counted } from '../../../core/node/names';
import { hashOfPatch } from '../../../core/patch/hash';
import { tooLarge } from '../../../core/patch/read';
import { sign } from '../../../core/patch/remix';
import { BOOKMARKS, SHARED, type Bookmark } from '../../../core/storage/bookmarks';
import { newId } from '../../../core/storage/stores';
import { say, sayFailure } from '../../../editor/overlays';
import { openBundle } from '../../../editor/session/opening';
import {
  collectPatches,
  exportArchive,
  fetchFromShelf,
  sayIncompleteExport,
  takeThumbnail,
  type Archived,
  type StillSource,
} from '../../library/ui';
import { openWindows, type Projector } from '../../venue/runtime';
import { ROOM } from '../limits';
import type { ShelfEntry } from '../protocol';
import { AssetSync } from './asset-sync';
import type { RoomClient } from './client';
import { joinSharedPatch, openSharedPatch, type RoomParts } from './shared-patch';
import { ShelfSet } from './shelf-set';

/** Followed by a patch's id in the library, this names the local setting that holds the entry it was copied from. */
const SOURCE_PREFIX = 'room/source/';
/** The same, for the hash that the entry's patch had when it was copied. */
const SOURCE_HASH_PREFIX = 'room/source-hash/';
/** A file may be named in a patch well before all of it has reached the room. */
const MEDIA_RETRY_MILLISECONDS = 2000;

export const DISK_FAILING =
  'The room cannot save to the leader’s disk, and keeps trying. Your own edits are kept in this browser.';

export class ShelfActions {
  readonly client: RoomClient;
  readonly set: ShelfSet;
  readonly #parts: RoomParts;
  readonly #assetSync: AssetSync;
  /** The id in the library of the patch that was last copied from the shelf. */
  readonly #lastCopiedId = signal('');

  constructor(parts: RoomParts, client: RoomClient) {
    const { session } = parts;
    this.#parts = parts;
    this.client = client;
    this.set = new ShelfSet(session, client);
    this.#assetSync = new AssetSync(client, session.library);
    const sendMedia = (): void => void (client.online.peek() && this.#assetSync.uploadPending());
    client.online.subscribe(sendMedia);
    // An upload can fail though the shelf's socket stays open.
    setInterval(sendMedia, MEDIA_RETRY_MILLISECONDS);
    effect(() => {
      const shared = openSharedPatch.value;
      const { id } = session.bookmark.value;
      if (shared && this.isShelfId(shared.id))
        shared.history.edited = (before, after) => this.#assetSync.uploadAdded(before, after);
      else if (id !== this.#lastCopiedId.value && !localSettings.read(SOURCE_PREFIX + id) && !this.set.isSet(id))
        return undefined;
      const fetchMedia = (): void => void this.#assetSync.fetchAll(session.patch.peek());
      const timer = setInterval(fetchMedia, MEDIA_RETRY_MILLISECONDS);
      const stop = computed(() => session.patch.value.assets).subscribe(fetchMedia);
      return () => (stop(), clearInterval(timer));
    });
    computed(() => client.shelf.value?.failing).subscribe((failing) => failing && say('error', DISK_FAILING));
    fetchFromShelf.value = (hash) => client.json('parent', hash);
    let listed: string[] = [];
    client.shelf.subscribe((shelf) => {
      const id = openSharedPatch.peek()?.id ?? '';
      const before = listed;
      listed = shelf?.entries.map((entry) => entry.id) ?? [];
      if (!before.includes(id) || listed.includes(id)) return;
      const bookmark = { id: newId(), template: SHARED + id };
      session.open(session.patch.peek(), { bookmark, borrowed: session.credit.borrowed.peek(), origin: 'room' });
      say('info', 'That patch is no longer on the shelf, so your edits go into a copy.');
    });
  }

  /** Whether the id has the form of a shelf entry's. It need not be on the shelf. */
  isShelfId(id: string): boolean {
    return /^[0-9a-f]{16}$/.test(id);
  }

  find(id: string | undefined): ShelfEntry | undefined {
    return this.client.shelf.value?.entries.find((entry) => entry.id === id);
  }

  join(id: string, own = false): Promise<void> {
    const locked = computed(() => this.find(id)?.locked ?? false);
    return joinSharedPatch(this.#parts, {
      id,
      address: this.client.addressOf(id),
      leader: this.client.leader,
      locked,
      own,
    });
  }

  /** Puts the open patch on the shelf with its live values, and switches the editor to the shared patch. */
  async put(stills: StillSource): Promise<void> {
    const { session } = stills;
    const { library, credit } = session;
    const patch = { ...session.onScreen() };
    const opened = session.opened.value;
    const { id: from, template } = session.bookmark.value;
    const isOwn = !credit.borrowed.value;
    if (isOwn && credit.name.value) sign(patch, credit.name.value);
    const source = localSettings.read<string>(SOURCE_PREFIX + from);
    const bareJson = new Blob([JSON.stringify(patch)]);
    if (bareJson.size > ROOM.patchBytes) throw tooLarge('The patch', bareJson.size, ROOM.patchBytes);
    // A parent goes along only to the shelf that it came from.
    const isFromShelf =
      this.find(source) && localSettings.read(SOURCE_HASH_PREFIX + from) === patch.ancestry?.[0]?.hash;
    const jsonWithParent = new Blob([
      JSON.stringify(isOwn && isFromShelf ? await library.parents.addTo(patch) : patch),
    ]);
    const id = await (
      await this.client.ask('put', source, jsonWithParent.size > ROOM.patchBytes ? bareJson : jsonWithParent)
    ).text();
    this.#assetSync.uploadAdded({}, patch);
    await this.uploadPicture(stills, id);
    if (opened !== session.opened.value) return;
    await this.join(id, isOwn);
    if (template === undefined && openSharedPatch.peek()?.id === id)
      await this.#replaceWithShared(from, SHARED + id).catch(sayFailure);
  }

  /** The shared patch takes the place of the one that was put on the shelf, which becomes one of its versions. */
  async #replaceWithShared(from: string, to: string): Promise<void> {
    const { library } = this.#parts.session;
    const record = await library.load(from);
    if (!record || from.startsWith(SHARED)) return;
    await library.versions.copy(from, to);
    await library.versions.keep(to, { patch: record.patch, savedAt: Date.now(), name: 'Before it went on the shelf' });
    await library.saveThumbnail(to, await library.thumbnail(from));
    if (localSettings.read<Bookmark>(BOOKMARKS.player)?.id === from) localSettings.write(BOOKMARKS.player, { id: to });
    await library.remove([from]);
  }

  /** Call this only on the user's click, since the picture may show a camera. */
  async uploadPicture(stills: StillSource, id: string): Promise<void> {
    const picture = await takeThumbnail(stills);
    if (picture) await this.client.ask('put-picture', id, picture);
  }

  /** Opens a copy, which becomes a remix at its first edit. Opening the same patch twice stores only one copy. */
  async remix(id: string): Promise<void> {
    const { session } = this.#parts;
    const patch = await this.client.patch(id);
    await openBundle(session, { patch, assets: new Map() }, { received: true, origin: 'room' });
    localSettings.write(SOURCE_PREFIX + session.bookmark.value.id, id);
    localSettings.write(SOURCE_HASH_PREFIX + session.bookmark.value.id, hashOfPatch(session.patch.value));
    // Its media is then fetched, as that of any open patch from the shelf is.
    this.#lastCopiedId.value = session.bookmark.value.id;
  }

  async project(projector: Projector, id: string): Promise<void> {
    // This comes first, since a browser allows a pop-up only for a moment after the click.
    const opening = openWindows(projector);
    await Promise.all([opening, this.client.ask('project', id), this.join(id)]);
  }

  async exportShelf(): Promise<void> {
    const entries = this.client.shelf.value?.entries ?? [];
    const copies = await this.client.copies(entries);
    const missing = entries.length - copies.size;
    if (missing > 0) say('error', `The zip lacks ${counted(missing, 'patch', 'patches')}: out of reach, or damaged.`);
    await this.#export('Fieldwork room', copies.values());
  }

  /**
   * Exports this browser's library, with the shelf's latest version of each patch that the user has joined or signed.
   */
  async takeHome(): Promise<void> {
    const { session } = this.#parts;
    const { library, credit } = session;
    const records = new Map((await library.list()).map((record) => [record.id, record]));
    const usersEntries = (this.client.shelf.value?.entries ?? []).filter(
      (entry) => records.has(SHARED + entry.id) || (credit.name.value && entry.author === credit.name.value),
    );
    const copies = await this.client.copies(usersEntries);
    if (copies.size < usersEntries.length)
      say('warning', 'The room did not answer, so the zip has your work as this browser last saw it.');
    async function* patches(): AsyncIterable<Archived> {
      yield* collectPatches(session, sayIncompleteExport);
      for (const [id, copy] of copies) {
        const record = records.get(SHARED + id);
        // The copy here may hold edits that the room has not seen, so neither replaces the other.
        if (hashOfPatch(record?.patch) !== hashOfPatch(copy.patch))
          yield { ...copy, received: record?.received, origin: 'room' };
      }
    }
    await this.#export('My Fieldwork', patches());
  }

  #export(name: string, patches: Iterable<Archived> | AsyncIterable<Archived>): Promise<void> {
    return exportArchive(
      name,
      patches,
      (hash, entry) => this.#assetSync.fetch(hash, entry),
      this.#parts.session.format,
    );
  }
}
