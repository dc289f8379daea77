// The media of the shelf's patches. A file is named by the hash that was computed here, never by what was claimed.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Folder } from '../../../core/host/network/folder';
import { megabytes } from '../../../core/patch/limits';
import { tooLarge } from '../../../core/patch/read';
import { Refusal } from '../../../core/patch/refusal';
import { ROOM } from '../limits';

export class RoomMedia {
  readonly #folder: Folder;
  /** By hash. */
  readonly #files = new Map<string, { path: string; bytes: number }>();
  /** The space reserved for files that are still being uploaded. */
  readonly #uploading = new Set<{ bytes: number }>();

  constructor(folder: Folder) {
    this.#folder = folder;
    for (const hash of folder.names(/^[0-9a-f]{64}$/)) this.#register(hash);
  }

  find(hash: string): { path: string; bytes: number } | undefined {
    return this.#files.get(hash);
  }

  /**
   * Throws if a file of that size would not fit. Pages ask this before they upload, since a browser shows no response
   * that arrives while it is still sending.
   */
  checkFits(bytes: number): void {
    if (bytes > ROOM.mediaFileBytes) throw tooLarge('The file', bytes, ROOM.mediaFileBytes);
    const all = [...this.#files.values(), ...this.#uploading];
    if (all.length >= ROOM.mediaFiles || all.reduce((sum, file) => sum + file.bytes, bytes) > ROOM.mediaBytes)
      throw new Refusal(`The room is full: it holds ${ROOM.mediaFiles} files, or ${megabytes(ROOM.mediaBytes)}.`);
  }

  /** `content` yields no more than `bytes`. */
  async add(claimedHash: string, bytes: number, content: AsyncIterable<Uint8Array>): Promise<void> {
    this.checkFits(bytes);
    const digest = createHash('sha256');
    const reservation = { bytes };
    async function* hashed(): AsyncIterable<Uint8Array> {
      for await (const part of content) yield (digest.update(part), part);
    }
    let hash = '';
    this.#uploading.add(reservation);
    try {
      await this.#folder.writeAtomically(hashed(), () => {
        if ((hash = digest.digest('hex')) !== claimedHash) throw new Refusal('The file does not match its hash.');
        return hash;
      });
      this.#register(hash);
    } finally {
      this.#uploading.delete(reservation);
    }
  }

  #register(hash: string): void {
    const path = join(this.#folder.path, hash);
    this.#files.set(hash, { path, bytes: statSync(path).size });
  }
}
