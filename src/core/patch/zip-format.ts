// The zip file format, by way of zip.js. This module is loaded when a zip is first read or written.
import { Reader, TextReader, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Inflate } from 'fflate';
import { chunksOf } from './chunks';
import { MEGABYTE } from './limits';

export interface DirectoryEntry {
  /** The position of the entry's header in the file. */
  offset: number;
  packedSize: number;
  size: number;
  packing: 'stored' | 'deflated' | 'other';
}

export type ZipEntry = readonly [path: string, content: string | Blob];
export type ZipEntries = Iterable<ZipEntry> | AsyncIterable<ZipEntry>;

const PACKINGS: Record<number, DirectoryEntry['packing']> = { 0: 'stored', 8: 'deflated' };
/** The fixed part of the header that stands before each entry's data. */
const HEADER = { bytes: 30, signature: 0x04034b50, nameLengthAt: 26, extraLengthAt: 28 };
/** The table of contents is read in one piece. This is enough for a zip with the most files allowed. */
const MOST_READ_BYTES = 64 * MEGABYTE;
/** Deflate expands at most a thousandfold, so a false size is detected within 16 MB. */
const SLICE_BYTES = 16 * 1024;

class SliceReader extends Reader<Blob> {
  readonly #file: Blob;

  constructor(file: Blob) {
    super(file);
    this.#file = file;
    this.size = file.size;
  }

  override async readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    if (length > MOST_READ_BYTES) throw new RangeError('The table of contents is too large.');
    return new Uint8Array(await this.#file.slice(offset, offset + length).arrayBuffer());
  }
}

/** Lists a zip's files by path, without its folders. Stops after `most` entries. */
export async function listEntries(file: Blob, most: number): Promise<Map<string, DirectoryEntry>> {
  const entries = new Map<string, DirectoryEntry>();
  for await (const entry of new ZipReader(new SliceReader(file)).getEntriesGenerator()) {
    if (entry.directory) continue;
    const packing = (!entry.encrypted && PACKINGS[entry.compressionMethod]) || 'other';
    const { offset, compressedSize: packedSize, uncompressedSize: size } = entry;
    // Some of Windows' tools write their own separator.
    entries.set(entry.filename.replaceAll('\\', '/'), { offset, packedSize, size, packing });
    if (entries.size === most) break;
  }
  return entries;
}

/** Returns an entry's data, still compressed. */
export async function dataOf(file: Blob, { offset, packedSize }: DirectoryEntry): Promise<Blob> {
  const start = offset + headerLength(new Uint8Array(await file.slice(offset, offset + HEADER.bytes).arrayBuffer()));
  return file.slice(start, start + packedSize);
}

/**
 * Inflates only as fast as the stream is read, whereas Node's DecompressionStream runs hundreds of megabytes ahead. If
 * the data is corrupt or does not come to `size` bytes, calls `onCorrupt` and fails the stream.
 */
export function inflate(packed: Blob, size: number, onCorrupt: () => void): ReadableStream<Uint8Array> {
  async function* inflated(): AsyncGenerator<Uint8Array> {
    const parts: Uint8Array[] = [];
    const inflater = new Inflate((part) => parts.push(part));
    let total = 0;
    for await (const chunk of chunksOf(packed)) {
      for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
        inflater.push(chunk.subarray(at, at + SLICE_BYTES));
        for (const part of parts.splice(0)) {
          total += part.length;
          if (total > size) throw new RangeError('It is larger than it says.');
          if (part.length > 0) yield part;
        }
      }
    }
    if (total < size) throw new RangeError('It is smaller than it says.');
  }
  const parts = inflated();
  return new ReadableStream({
    async pull(stream) {
      try {
        const { done, value } = await parts.next();
        if (done) stream.close();
        else stream.enqueue(value);
      } catch (error) {
        onCorrupt();
        throw error;
      }
    },
  });
}

/** The same files give the same zip on any day, so that one which is stored as media has one hash. */
// oxlint-disable-next-line no-restricted-globals -- It does not read the clock.
const FIXED_DATE = new Date(2000, 0, 1);

/**
 * Writes a zip without copying its media. zip.js reads each media file for its checksum, but the bytes that it then
 * writes for that file are dropped, and the original blob is put in their place.
 */
export async function packEntries(entries: ZipEntries): Promise<Blob> {
  const parts: Blob[] = [];
  let written: Uint8Array<ArrayBuffer>[] = [];
  /** The current entry's media, how many of the entry's bytes have been written, and the media's offset in it. */
  let current: { media: Blob; position: number; start?: number } | undefined;
  const flush = (): void => {
    parts.push(new Blob(written));
    written = [];
  };
  const write = (bytes: Uint8Array): void => {
    if (!current) return void written.push(bytes.slice());
    const { media, position } = current;
    const start = (current.start ??= headerLength(bytes)) - position;
    current.position += bytes.length;
    if (start > 0) written.push(bytes.slice(0, start));
    if (start > 0 && start <= bytes.length) {
      flush();
      parts.push(media);
    }
    if (start + media.size < bytes.length) written.push(bytes.slice(Math.max(0, start + media.size)));
  };
  const writer = new ZipWriter(new WritableStream({ write }), {
    useWebWorkers: false,
    extendedTimestamp: false,
    lastModDate: FIXED_DATE,
  });
  for await (const [path, content] of entries) {
    current = typeof content === 'string' ? undefined : { media: content, position: 0 };
    if (typeof content === 'string') await writer.add(path, new TextReader(content));
    else await writer.add(path, new SliceReader(content), { level: 0 });
    flush();
  }
  current = undefined;
  await writer.close();
  flush();
  return new Blob(parts, { type: 'application/zip' });
}

function headerLength({ buffer, byteOffset, byteLength }: Uint8Array): number {
  const header = new DataView(buffer, byteOffset, byteLength);
  if (header.getUint32(0, true) !== HEADER.signature) throw new RangeError('An entry has no header.');
  return HEADER.bytes + header.getUint16(HEADER.nameLengthAt, true) + header.getUint16(HEADER.extraLengthAt, true);
}
