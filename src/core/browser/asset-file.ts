// One file of a patch, once it has been found.
import type { Notice } from '../node/devices';
import { Refusal } from '../patch/refusal';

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
  readonly action: Notice['action'];

  constructor(message: string, action: Notice['action']) {
    super(message);
    this.action = action;
  }
}

export function actionOf(error: unknown): Notice['action'] {
  return error instanceof NeedsUser ? error.action : undefined;
}
