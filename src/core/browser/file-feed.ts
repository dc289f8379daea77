// The base of every feed that reads a file: loads one asset at a time, and reports what went wrong.
import type { AssetFeed, Notice, Picture } from '../node/devices';
import { messageOf } from '../patch/refusal';
import { actionOf, type AssetFile } from './asset-file';
import type { AssetSource, PendingLoads } from './assets';

/** A missing file is polled for: choosing it again gives the same hash, so no edit announces it. */
const RETRY_MILLISECONDS = 1000;

export abstract class FileFeed implements AssetFeed {
  protected readonly pending: PendingLoads;
  readonly #assets: AssetSource;
  readonly #empty: Picture = { source: new ImageData(1, 1), still: false, version: 0 };
  #asset = '';
  #isLegacy = false;
  #loading = new AbortController();
  #fault: Notice | undefined;
  #retryAt = Infinity;

  constructor(assets: AssetSource, pending: PendingLoads) {
    this.#assets = assets;
    this.pending = pending;
  }

  load(asset: string, isLegacy = false): void {
    if (asset === this.#asset && isLegacy === this.#isLegacy && performance.now() < this.#retryAt) return;
    this.dispose();
    if (asset !== this.#asset) this.#fault = undefined;
    this.#asset = asset;
    this.#isLegacy = isLegacy;
    this.#retryAt = Infinity;
    if (!asset) return;
    const { signal } = (this.#loading = new AbortController());
    const work = async (): Promise<void> => {
      const file = await this.#assets(asset).catch((error: unknown) => {
        if (!signal.aborted) this.#retryAt = performance.now() + RETRY_MILLISECONDS;
        throw error;
      });
      if (signal.aborted) return file.release();
      this.#fault = undefined;
      signal.addEventListener('abort', file.release);
      await this.open(file, signal, isLegacy);
    };
    this.pending.add(
      work().catch(
        (error: unknown) =>
          void (
            signal.aborted || (this.#fault = { severity: 'error', message: messageOf(error), action: actionOf(error) })
          ),
      ),
    );
  }

  picture(): Picture | undefined {
    return this.#asset && !this.#fault ? this.current() : this.#empty;
  }

  notice(): Notice | undefined {
    return this.#fault;
  }

  dispose(): void {
    this.#loading.abort();
  }

  /** `signal` aborts when the file is no longer wanted. */
  protected abstract open(file: AssetFile, signal: AbortSignal, isLegacy: boolean): Promise<void>;
  protected abstract current(): Picture | undefined;
}
