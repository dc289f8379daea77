import { localSettings } from '../../../core/browser/settings';
import { hashOf } from '../../../core/patch/hash';
import { messageOf } from '../../../core/patch/refusal';
import type { AssetEntry, Patch } from '../../../core/patch/schema';
// Carries media between this browser's library and the room.
import type { Library } from '../../../core/storage/library';
import { say } from '../../../editor/overlays';
import { OutOfReach, type RoomClient } from './client';

/** A note for each file that is still to be sent, so that a reload does not forget it. */
const OWED = 'room/owed/';

export class AssetSync {
  readonly #client: RoomClient;
  readonly #library: Library;
  readonly #fetching = new Map<string, Promise<Blob | undefined>>();
  #sending = Promise.resolve();

  constructor(client: RoomClient, library: Library) {
    this.#client = client;
    this.#library = library;
  }

  /**
   * Sends the files that this user has added. Those that others name are never sent, or naming a hash would be a way
   * to take a file from somebody's library.
   */
  send(before: Pick<Patch, 'assets'>, after: Patch): void {
    if (before.assets === after.assets) return;
    for (const [hash, { name }] of Object.entries(after.assets ?? {}))
      if (!before.assets?.[hash]) localSettings.write(OWED + hash, name);
    this.resume();
  }

  resume(): void {
    this.#sending = this.#sending.then(async () => {
      for (const key of localSettings.keys(OWED)) {
        try {
          await this.#upload(key.slice(OWED.length));
        } catch (error) {
          if (error instanceof OutOfReach) return;
          say('error', `The others will not get "${localSettings.read(key)}". ${messageOf(error)}`);
        }
        localSettings.write(key, undefined);
      }
    });
  }

  /** Gets those of the patch's media that the room has and the library lacks. */
  async fetchAll({ assets = {} }: Patch): Promise<void> {
    for (const [hash, entry] of Object.entries(assets)) await this.fetch(hash, entry);
  }

  /** From the library, or else from the room. The library keeps it. */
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
    const kept = await this.#library.asset(hash);
    if (kept || !this.#client.online.peek()) return kept;
    const sent = await this.#client.ask('media', hash).catch(() => undefined);
    if (!sent || (await hashOf(sent)) !== hash) return undefined;
    const content = new Blob([sent], { type });
    this.#library.saveAsset(hash, content);
    return content;
  }
}
