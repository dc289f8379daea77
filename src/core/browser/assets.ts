// Where the media of the open patch is found.
import type { Notice } from '../node/devices';
import { missingAsset, Refusal } from '../patch/refusal';
import type { Patch } from '../patch/schema';

export interface AssetFile {
  /** For messages. */
  name: string;
  url: string;
  /** The hash by which the patch knows it, if it is stored. */
  hash?: string;
  /** The content, where it is at hand. Otherwise parts of it can be fetched from `url`. */
  content?: Blob;
  release(): void;
}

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
    const name = patch().assets?.[hash]?.name ?? hash;
    const content = await find(hash);
    if (!content) throw missingAsset(name);
    return { ...assetFileOf(name, content), hash };
  };
}

export function assetFileOf(name: string, content: Blob): AssetFile {
  const url = URL.createObjectURL(content);
  return { name, url, content, release: () => URL.revokeObjectURL(url) };
}

export async function contentOf({ content, url }: AssetFile, signal?: AbortSignal): Promise<Blob> {
  return content ?? (await fetch(url, { signal })).blob();
}

/** The first few kB of a file, which tell its format. */
export async function startOf({ content, url }: AssetFile): Promise<Uint8Array> {
  const bytes = 4096;
  const part = content ?? (await (await fetch(url, { headers: { Range: `bytes=0-${bytes - 1}` } })).blob());
  return new Uint8Array(await part.slice(0, bytes).arrayBuffer());
}

/** A file that is out of reach until the user does something, such as allowing a folder to be read. */
export class NeedsUser extends Refusal {
  action: Notice['action'];
}

export function actionOf(error: unknown): Notice['action'] {
  return error instanceof NeedsUser ? error.action : undefined;
}
