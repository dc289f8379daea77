// The recordings in the origin's private file system. Only there can a page write a file that outlasts its own crash.
import { Refusal } from '../../../core/patch/refusal';
import { HEADER_BYTES } from '../video-format';

const FOLDER = 'recordings';
/** Ends the file name of a spool: a recording that has not been remuxed into an ordinary file. */
export const SPOOL_SUFFIX = '.part';

export interface StoredRecording {
  name: string;
  bytes: number;
  isRemuxed: boolean;
}

export async function recordingsFolder(): Promise<FileSystemDirectoryHandle> {
  try {
    return await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });
  } catch {
    throw new Refusal('This browser gives the page no storage to record to. A private window may be the cause.');
  }
}

/** While `work` runs, no tab lists that recording. */
export function withLock<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request(`${FOLDER}/${name}`, work);
}

/** Prefers the spool to the remuxed file, since while both exist the remux may have been cut off. */
export async function fileOf(name: string): Promise<File> {
  const folder = await recordingsFolder();
  return (await folder.getFileHandle(name + SPOOL_SUFFIX).catch(() => folder.getFileHandle(name))).getFile();
}

/** The newest first. */
export async function listRecordings(): Promise<StoredRecording[]> {
  const names = new Set<string>();
  for await (const name of (await recordingsFolder()).keys())
    names.add(name.endsWith(SPOOL_SUFFIX) ? name.slice(0, -SPOOL_SUFFIX.length) : name);
  const { held = [] } = await navigator.locks.query();
  const recordings: (StoredRecording & { modifiedAt: number })[] = [];
  for (const name of names) {
    if (held.some((lock) => lock.name === `${FOLDER}/${name}`)) continue;
    const file = await fileOf(name).catch(() => undefined);
    if (file && file.size > HEADER_BYTES)
      recordings.push({ name, bytes: file.size, isRemuxed: file.name === name, modifiedAt: file.lastModified });
  }
  return recordings.toSorted((a, b) => b.modifiedAt - a.modifiedAt);
}

export async function discard(name: string): Promise<void> {
  const folder = await recordingsFolder();
  await Promise.allSettled([name, name + SPOOL_SUFFIX].map((entry) => folder.removeEntry(entry)));
}
