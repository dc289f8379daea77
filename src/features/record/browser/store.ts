// The recordings in the origin's private file system. Only there can a page write a file that outlasts its own crash.
import { Refusal } from '../../../core/patch/refusal';
import { HEADER_BYTES } from '../video-format';

const FOLDER = 'recordings';
/** Ends the name of a recording that has not been sealed. */
export const SPOOL = '.part';

export interface StoredRecording {
  name: string;
  bytes: number;
  sealed: boolean;
}

export async function vault(): Promise<FileSystemDirectoryHandle> {
  try {
    return await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });
  } catch {
    throw new Refusal('This browser gives the page no storage to record to. A private window may be the cause.');
  }
}

/** While `work` runs, no tab lists that recording. */
export function holding<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request(`${FOLDER}/${name}`, work);
}

/** A spool counts before a sealed file, which may have been cut off while it was being copied. */
export async function fileOf(name: string): Promise<File> {
  const folder = await vault();
  return (await folder.getFileHandle(name + SPOOL).catch(() => folder.getFileHandle(name))).getFile();
}

/** The newest first. */
export async function listKept(): Promise<StoredRecording[]> {
  const names = new Set<string>();
  for await (const name of (await vault()).keys())
    names.add(name.endsWith(SPOOL) ? name.slice(0, -SPOOL.length) : name);
  const { held = [] } = await navigator.locks.query();
  const kept: (StoredRecording & { at: number })[] = [];
  for (const name of names) {
    if (held.some((lock) => lock.name === `${FOLDER}/${name}`)) continue;
    const file = await fileOf(name).catch(() => undefined);
    if (file && file.size > HEADER_BYTES)
      kept.push({ name, bytes: file.size, sealed: file.name === name, at: file.lastModified });
  }
  return kept.toSorted((a, b) => b.at - a.at);
}

export async function discard(name: string): Promise<void> {
  const folder = await vault();
  await Promise.allSettled([name, name + SPOOL].map((entry) => folder.removeEntry(entry)));
}
