// Where the media of the open patch is found.
import { missingAsset } from '../patch/refusal';
import type { Patch } from '../patch/schema';
import { assetFileOf, type AssetFile } from './asset-file';

/** Rejects with a message for the user if the content is not available. */
export type AssetSource = (hash: string) => Promise<AssetFile>;

/** Work that an exact render waits for before it draws. */
export class PendingLoads {
  /** Called whenever a load ends, successfully or not. */
  onDone: (() => void) | undefined;
  readonly #work = new Set<Promise<unknown>>();

  get isIdle(): boolean {
    return this.#work.size === 0;
  }

  add(work: Promise<unknown>): void {
    const done = (): void => {
      this.#work.delete(work);
      this.onDone?.();
    };
    this.#work.add(work);
    void work.then(done, done);
  }

  async settled(): Promise<void> {
    while (this.#work.size > 0) await Promise.allSettled(this.#work);
  }
}

export function storedAssets(patch: () => Patch, find: (hash: string) => Promise<Blob | undefined>): AssetSource {
  return async (hash) => {
    const entry = patch().assets?.[hash];
    if (entry?.path !== undefined) return (await import('./media-folders')).openLinked(entry);
    const name = entry?.name ?? hash;
    const content = await find(hash);
    if (!content) throw missingAsset(name);
    return { ...assetFileOf(name, content), hash };
  };
}
