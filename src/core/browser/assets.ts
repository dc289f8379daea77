// Where the media of the open patch is found.
import type { Patch } from '../patch/schema';

export interface AssetFile {
  /** For messages. */
  name: string;
  url: string;
  release(): void;
}

/** Rejects with a message for the user if the content is not available. */
export type AssetSource = (hash: string) => Promise<AssetFile>;

/** Work that an exact render waits for before it draws. */
export class PendingLoads {
  /** Called whenever a load ends, successfully or not. */
  onDone: (() => void) | undefined;
  readonly #work = new Set<Promise<unknown>>();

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
    const name = patch().assets?.[hash]?.name ?? hash;
    const content = await find(hash);
    if (!content) throw missingAsset(name);
    const url = URL.createObjectURL(content);
    return { name, url, release: () => URL.revokeObjectURL(url) };
  };
}

export function missingAsset(name: string): Error {
  return new Error(`The file "${name}" did not come with this patch. Choose it again.`);
}
