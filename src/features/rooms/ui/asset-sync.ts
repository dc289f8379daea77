// Carries media between this browser's library and the room.
import { localSettings } from '../../../core/browser/settings';
import { storedEntriesOf } from '../../../core/patch/bundle';
import { hashOf } from '../../../core/patch/hash';
import { messageOf } from '../../../core/patch/refusal';
import type { AssetEntry, Patch } from '../../../core/patch/schema';
import type { Library } from '../../../core/storage/library';
import { say } from '../../../editor/overlays';
import { OutOfReach, type RoomClient } from './client';

/** A local setting under this prefix marks each file that is still to be uploaded, so that it survives a reload. */
const PENDING_UPLOAD_PREFIX = 'room/owed/';

export class AssetSync {
  readonly #client: RoomClient;
  readonly #library: Library;
  readonly #fetching = new Map<string, Promise<Blob | undefined>>();
  #uploadQueue = Promise.resolve();

  constructor(client: RoomClient, library: Library) {
    this.#client = client;
    this.#library = library;
  }

  /**
   * Uploads the files that this user's edit has added. Those that others add to the patch are never uploaded, or naming
   * a hash would be a way to take a file from somebody's library.
   */
  uploadAdded(before: Pick<Patch, 'assets'>, after: Patch): void {
    if (before.assets === after.assets) return;
    for (const [hash, { name }] of storedEntriesOf(after))
      if (!before.assets?.[hash]) localSettings.write(PENDING_UPLOAD_PREFIX + hash, name);
    this.uploadPending();
  }

  uploadPending(): void {
    this.#uploadQueue = this.#uploadQueue.then(async () => {
      for (const key of localSettings.keys(PENDING_UPLOAD_PREFIX)) {
        try {
          await this.#upload(key.slice(PENDING_UPLOAD_PREFIX.length));
        } catch (error) {
          if (error instanceof OutOfReach) return;
          say('error', `The others will not get "${localSettings.read(key)}". ${messageOf(error)}`);
        }
        localSettings.write(key, undefined);
      }
    });
  }

  /** Downloads those of the patch's media that the room has and the library lacks. */
  async fetchAll(patch: Patch): Promise<void> {
    for (const [hash, entry] of storedEntriesOf(patch)) await this.fetch(hash, entry);
  }

  /** Returns the file from the library, or else downloads it from the room and stores it in the library. */
  fetch(hash: string, entry: AssetEntry): Promise<Blob | undefined> {
    const fetching = this.#fetching.get(hash) ?? this.#download(hash, entry).finally(() => this.#fetching.delete(hash));
    this.#fetching.set(hash, fetching);
    return fetching;
  }

  async #upload(hash: string): Promise<void> {
    const content = await this.#library.asset(hash);
    if (!content || (await this.#client.json('has-media', hash))) return;
    await this.#client.ask('admit-media', String(content.size));
    await this.#client.ask('put-media', hash, content);
  }

  async #download(hash: string, { type }: AssetEntry): Promise<Blob | undefined> {
    const stored = await this.#library.asset(hash);
    if (stored || !this.#client.online.peek()) return stored;
    const downloaded = await this.#client.ask('media', hash).catch(() => undefined);
    if (!downloaded || (await hashOf(downloaded)) !== hash) return undefined;
    const content = new Blob([downloaded], { type });
    this.#library.saveAsset(hash, content);
    return content;
  }
}
