// Reads zips an entry at a time, within limits whether or not they tell the truth about their size.
import { LIMITS, MEGABYTE, megabytes } from './limits';
import { tooLarge } from './read';
import { Refusal, messageOf } from './refusal';
import type { DirectoryEntry, ZipEntries } from './zip-format';

export interface Zip {
  /** How messages refer to the zip. */
  name: string;
  paths: readonly string[];
  has(path: string): boolean;
  /** The entry's size in bytes once it is unpacked. */
  sizeOf(path: string): number;
  /** An entry that is not compressed comes as a slice of the zip's own file. */
  read(path: string): Promise<Blob>;
  text(path: string): Promise<string>;
}

/** Makes a blob of a stream without holding it in memory. */
export type TemporaryStore = (content: ReadableStream<Uint8Array>) => Promise<Blob>;

/** Any zip may unpack to this much. */
const ALLOWED_BYTES = 1024 * MEGABYTE;
/** Beyond that, a zip may unpack to this many times its size. The text of patches does not compress so well. */
const MAX_EXPANSION = 50;

/** A browser keeps a large blob on disk. */
const toBlob: TemporaryStore = (content) => new Response(content).blob();

export async function isZip(file: Blob): Promise<boolean> {
  return (await file.slice(0, 2).text()) === 'PK';
}

/** Reads the table of contents, and unpacks nothing. */
export async function openZip(file: Blob, name: string, temporaryStore = toBlob): Promise<Zip> {
  const { dataOf, inflate, listEntries } = await import('./zip-format');
  const damaged = (): never => {
    throw new Refusal(`${name} is a zip that is damaged or cut short.`);
  };
  const entries = await listEntries(file, LIMITS.zipFiles + 1).catch(damaged);
  if (entries.size > LIMITS.zipFiles)
    throw new Refusal(`${name} holds more files than the limit of ${LIMITS.zipFiles.toLocaleString('en')}.`);
  const total = [...entries.values()].reduce((sum, { size }) => sum + size, 0);
  const allowed = Math.max(ALLOWED_BYTES, MAX_EXPANSION * file.size);
  if (total > allowed) throw new Refusal(`${name} unpacks to ${megabytes(total)}; the limit is ${megabytes(allowed)}.`);

  const sizeOf = (path: string): number => entries.get(path)?.size ?? 0;
  const unpack = async (path: string, store: TemporaryStore): Promise<Blob> => {
    const entry = entries.get(path) as DirectoryEntry;
    if (entry.packing === 'other')
      throw new Refusal(`${name} has a password, or an unusual compression. Unzip it, and zip it again plainly.`);
    const data = await dataOf(file, entry).catch(damaged);
    if (entry.packing === 'stored') return data.size === entry.size ? data : damaged();
    let isDamaged = false;
    return store(inflate(data, entry.size, () => (isDamaged = true))).catch((error: unknown) => {
      if (isDamaged) damaged();
      throw new Refusal(`${name} could not be unpacked. ${messageOf(error)}`);
    });
  };
  return {
    name,
    paths: [...entries.keys()],
    has: (path) => entries.has(path),
    sizeOf,
    read: (path) => unpack(path, temporaryStore),
    async text(path) {
      const limit = path.endsWith('library.json') ? LIMITS.indexBytes : LIMITS.patchBytes;
      if (sizeOf(path) > limit) throw tooLarge(`${path} in ${name}`, sizeOf(path), limit);
      return (await unpack(path, toBlob)).text();
    },
  };
}

/** Text is compressed. Media is compressed already, so the zip's blob refers to it without a copy. */
export async function writeZip(entries: ZipEntries): Promise<Blob> {
  return (await import('./zip-format')).packEntries(entries);
}
