// A file that a node reads as data rather than as a picture.
import type { DataFeed } from '../node/devices';
import type { AssetFile } from './asset-file';
import type { AssetSource, PendingLoads } from './assets';
import { FileFeed } from './file-feed';

type Read<Data> = (bytes: Uint8Array, name: string, isLegacy: boolean) => Promise<Data>;

export class DataFile<Data> extends FileFeed implements DataFeed<Data> {
  data: Data | undefined;
  readonly #read: Read<Data>;

  constructor(assets: AssetSource, pending: PendingLoads, read: Read<Data>) {
    super(assets, pending);
    this.#read = read;
  }

  protected async open({ name, url }: AssetFile, signal: AbortSignal, isLegacy: boolean): Promise<void> {
    const data = await this.#read(new Uint8Array(await (await fetch(url, { signal })).arrayBuffer()), name, isLegacy);
    if (!signal.aborted) this.data = data;
  }

  protected current(): undefined {}
}
