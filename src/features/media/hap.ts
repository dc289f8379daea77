// Unpacks a frame of HAP video into the compressed blocks that a GPU reads. Vidvox's HapVideoDRAFT.md is the format.
import { snappyUncompressor } from 'hysnappy';
import type { Size } from '../../core/node/definition';
import { Refusal } from '../../core/patch/refusal';

export type BlockFormat = 'dxt1' | 'dxt5' | 'ycocg' | 'bc7' | 'alpha';

export interface BlockPlane {
  format: BlockFormat;
  blocks: Uint8Array;
}

interface HapSection {
  type: number;
  data: Uint8Array;
}

/** By the low half of a section's type. */
const FORMATS: Readonly<Record<number, BlockFormat>> = {
  0xb: 'dxt1',
  0xe: 'dxt5',
  0xf: 'ycocg',
  0xc: 'bc7',
  0x1: 'alpha',
};
/** The high half of a section's type, and the entries of a table of compressors. */
const PACKING = { none: 0xa, snappy: 0xb, chunks: 0xc };
const SECTION = { severalImages: 0x0d, instructions: 0x01, compressors: 0x02, sizes: 0x03, offsets: 0x04 };
const MOST_SECTIONS = 16;

let uncompress: ReturnType<typeof snappyUncompressor> | undefined;

export function bytesPerBlock(format: BlockFormat): number {
  return format === 'dxt1' || format === 'alpha' ? 8 : 16;
}

/** Returns the colour plane, and after it the plane of alpha if the frame has one. Throws for a damaged frame. */
export function unpackHap(frame: Uint8Array, [width, height]: Size): BlockPlane[] {
  const [top] = sectionsOf(frame, 1);
  const images = top?.type === SECTION.severalImages ? sectionsOf(top.data, 2) : top ? [top] : [];
  if (images.length === 0) throw new Refusal('it is empty');
  const planes = images.map(({ type, data }) => {
    const format = FORMATS[type & 0xf];
    if (!format) throw new Refusal('its blocks are of an unknown kind');
    const length = Math.ceil(width / 4) * Math.ceil(height / 4) * bytesPerBlock(format);
    const blocks = type >> 4 === PACKING.chunks ? joinChunks(data, length) : unpack(type >> 4, data, length);
    if (blocks.length !== length) throw new Refusal('it has the wrong size');
    return { format, blocks };
  });
  return planes.toSorted((a, b) => Number(a.format === 'alpha') - Number(b.format === 'alpha'));
}

function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

function sectionsOf(bytes: Uint8Array, most: number): HapSection[] {
  const sections: HapSection[] = [];
  const view = viewOf(bytes);
  for (let at = 0; at + 4 <= bytes.length && sections.length < most;) {
    const shortSize = view.getUint32(at, true) & 0xffffff;
    const start = at + (shortSize ? 4 : 8);
    const end = start + (shortSize || (start <= bytes.length ? view.getUint32(at + 4, true) : 0));
    if (end > bytes.length) throw new Refusal('it is cut short');
    sections.push({ type: view.getUint8(at + 3), data: bytes.subarray(start, end) });
    at = end;
  }
  return sections;
}

function joinChunks(data: Uint8Array, length: number): Uint8Array {
  const [instructions] = sectionsOf(data, 1);
  const tables = instructions?.type === SECTION.instructions ? sectionsOf(instructions.data, MOST_SECTIONS) : [];
  const [compressors, sizes, offsets] = [SECTION.compressors, SECTION.sizes, SECTION.offsets].map(
    (wanted) => tables.find(({ type }) => type === wanted)?.data,
  );
  if (
    !instructions ||
    !compressors ||
    sizes?.length !== 4 * compressors.length ||
    (offsets && offsets.length !== sizes.length)
  )
    throw new Refusal('its list of chunks is damaged');
  const chunks = data.subarray(instructions.data.byteOffset + instructions.data.length - data.byteOffset);
  const blocks = new Uint8Array(length);
  let filled = 0;
  let next = 0;
  for (const [index, packing] of compressors.entries()) {
    const start = offsets ? viewOf(offsets).getUint32(4 * index, true) : next;
    next = start + viewOf(sizes).getUint32(4 * index, true);
    const chunk = unpack(packing, chunks.subarray(start, next), length - filled);
    blocks.set(chunk, filled);
    filled += chunk.length;
  }
  return blocks.subarray(0, filled);
}

/** `room` is the most that the data may unpack to. */
function unpack(packing: number, data: Uint8Array, room: number): Uint8Array {
  if (packing !== PACKING.none && packing !== PACKING.snappy) throw new Refusal('it is packed in an unknown way');
  const length = packing === PACKING.none ? data.length : snappyLength(data);
  if (length > room) throw new Refusal('it has the wrong size');
  try {
    return packing === PACKING.none ? data : (uncompress ??= snappyUncompressor())(data, length);
  } catch {
    // The decompressor's memory may be left in any state.
    uncompress = undefined;
    throw new Refusal('it cannot be unpacked');
  }
}

/** Snappy data begins with its unpacked length, seven bits to a byte. */
function snappyLength(data: Uint8Array): number {
  let length = 0;
  for (const [at, byte] of data.subarray(0, 5).entries()) {
    length += (byte & 0x7f) * 128 ** at;
    if (byte < 0x80) return length;
  }
  return Infinity;
}
