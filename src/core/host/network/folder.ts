// The folder of a room or a remote. Only its owner may read it, and writes are atomic, so a kill never leaves half a file.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../patch/refusal';
import { fileFault } from '../files';

const UNFINISHED = /^[\da-f-]{36}\.unfinished$/;

/** The message holds a path on the leader's machine, so it must not be shown to participants. */
export class DiskFault extends Refusal {}

function diskFault(path: string, error: unknown): DiskFault {
  return new DiskFault(fileFault(path, error).message);
}

export class Folder {
  readonly path: string;
  /** The latest write of each file, by name. The next write of that file waits for it. */
  readonly #pendingWrites = new Map<string, Promise<void>>();

  constructor(path: string) {
    this.path = path;
    try {
      mkdirSync(path, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw diskFault(path, error);
    }
  }

  /** Deletes the writes that a kill cut short, and throws if the folder is not writable. Lock the room first. */
  prepare(): this {
    try {
      writeFileSync(join(this.path, `${randomUUID()}.unfinished`), 'A trial of the disk.', { mode: 0o600 });
      for (const name of this.names(UNFINISHED)) rmSync(join(this.path, name));
    } catch (error) {
      throw new Refusal(`The room cannot be saved in ${fileFault(this.path, error).message}`);
    }
    return this;
  }

  subfolder(name: string): Folder {
    return new Folder(join(this.path, name)).prepare();
  }

  names(pattern: RegExp): string[] {
    return readdirSync(this.path).filter((name) => pattern.test(name));
  }

  read(name: string): Buffer | undefined {
    const path = join(this.path, name);
    try {
      return existsSync(path) ? readFileSync(path) : undefined;
    } catch (error) {
      throw diskFault(path, error);
    }
  }

  /** Writes of one file land in the order in which they were asked for. */
  write(name: string, content: string | Uint8Array): Promise<void> {
    const work = (): Promise<void> => this.writeAtomically(content, () => name);
    const writing = (this.#pendingWrites.get(name) ?? Promise.resolve()).then(work, work);
    this.#pendingWrites.set(name, writing);
    return writing;
  }

  /** Calls `chooseName` once all of the content is on disk. If that throws, nothing is kept. */
  async writeAtomically(
    content: string | Uint8Array | AsyncIterable<Uint8Array>,
    chooseName: () => string,
  ): Promise<void> {
    const unfinished = join(this.path, `${randomUUID()}.unfinished`);
    try {
      await writeFile(unfinished, content, { mode: 0o600, flush: true });
      await rename(unfinished, join(this.path, chooseName()));
    } catch (error) {
      // On a disk that has failed, this fails too, and the first error says more.
      await rm(unfinished, { force: true }).catch(() => {});
      throw (error as NodeJS.ErrnoException).errno ? diskFault(this.path, error) : error;
    }
  }

  async settled(): Promise<void> {
    await Promise.allSettled(this.#pendingWrites.values());
  }
}
