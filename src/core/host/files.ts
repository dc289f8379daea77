// Files on disk, with errors that name the file and the cause.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, openAsBlob, rmSync } from 'node:fs';
import { access, constants, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { Refusal, messageOf } from '../patch/refusal';

export function fileFault(path: string, error: unknown): Refusal {
  const [, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return new Refusal(`${path}: ${cause ?? messageOf(error)}.`);
}

/** The content is read only when it is asked for. */
export async function openFile(path: string, type?: string): Promise<Blob> {
  try {
    await access(path, constants.R_OK);
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('not a file');
    // Node would silently read only a part of such a file.
    if (stats.size >= 2 ** 32) throw new Error('it is 4,096 MB or more, which is past the limit');
    return await openAsBlob(path, { type });
  } catch (error) {
    throw fileFault(path, error);
  }
}

let temporaryFolder: string | undefined;

/** Keeps what is unpacked from a zip in a temporary file, until the process ends. */
export async function storeOnDisk(content: ReadableStream<Uint8Array>): Promise<Blob> {
  try {
    if (!temporaryFolder) {
      const folder = (temporaryFolder = mkdtempSync(join(tmpdir(), 'fieldwork-')));
      process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    }
    const path = join(temporaryFolder, randomUUID());
    await writeFile(path, content as unknown as AsyncIterable<Uint8Array>);
    return await openAsBlob(path);
  } catch (error) {
    throw fileFault(tmpdir(), error);
  }
}
