// The media of the shelf's patches. A file is named by the hash that was computed here, never by what was claimed.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { megabytes } from '../../../core/patch/limits';
import { tooLarge } from '../../../core/patch/read';
import { Refusal } from '../../../core/patch/refusal';
import { ROOM } from '../limits';
import type { Folder } from './folder';

export class RoomMedia {
  readonly #folder: Folder;
  /** By hash. */
  readonly #files = new Map<string, { path: string; bytes: number }>();
  /** The sizes of files that are still coming. */
  readonly #coming = new Set<{ bytes: number }>();

  constructor(folder: Folder) {
    this.#folder = folder;
    for (const hash of folder.names(/^[0-9a-f]{64}$/)) this.#note(hash);
  }

  find(hash: string): { path: string; bytes: number } | undefined {
    return this.#files.get(hash);
  }

  /** Refuses a file of that size if it would not fit. A browser shows no answer that comes while it is still sending. */
  admit(bytes: number): void {
    if (bytes > ROOM.mediaFileBytes) throw tooLarge('The file', bytes, ROOM.mediaFileBytes);
    const all = [...this.#files.values(), ...this.#coming];
    if (all.length >= ROOM.mediaFiles || all.reduce((sum, file) => sum + file.bytes, bytes) > ROOM.mediaBytes)
      throw new Refusal(`The room is full: it holds ${ROOM.mediaFiles} files, or ${megabytes(ROOM.mediaBytes)}.`);
  }

  /** `content` yields no more than `bytes`. */
  async add(claimed: string, bytes: number, content: AsyncIterable<Uint8Array>): Promise<void> {
    this.admit(bytes);
    const digest = createHash('sha256');
    const place = { bytes };
    async function* hashed(): AsyncIterable<Uint8Array> {
      for await (const part of content) yield (digest.update(part), part);
    }
    let hash = '';
    this.#coming.add(place);
    try {
      await this.#folder.receive(hashed(), () => {
        if ((hash = digest.digest('hex')) !== claimed) throw new Refusal('The file does not match its hash.');
        return hash;
      });
      this.#note(hash);
    } finally {
      this.#coming.delete(place);
    }
  }

  #note(hash: string): void {
    const path = join(this.#folder.path, hash);
    this.#files.set(hash, { path, bytes: statSync(path).size });
  }
}
