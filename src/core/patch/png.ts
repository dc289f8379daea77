// A file carried inside a PNG, in a private chunk that viewers pass over.
import CRC32 from 'crc-32';
import { LIMITS } from './limits';
import { Refusal } from './refusal';

/** By the case of its letters: ancillary, private, and safe for an editor to copy. */
const CHUNK_TYPE = 'fwPa';
const SIGNATURE = [137, 80, 78, 71, 13, 10, 26, 10];
/** A chunk is its length, its type, its data and a checksum. All but the data take four bytes each. */
const CHUNK_OVERHEAD_BYTES = 12;

export async function isPng(file: Blob): Promise<boolean> {
  return new Uint8Array(await file.slice(0, SIGNATURE.length).arrayBuffer()).join() === SIGNATURE.join();
}

/** `png` must come straight from an encoder, so that it ends with the empty IEND chunk. */
export async function embedInPng(png: Blob, payload: Blob): Promise<Blob> {
  const typeAndData = new Uint8Array(await new Blob([CHUNK_TYPE, payload]).arrayBuffer());
  const chunk = [bigEndian(payload.size), typeAndData, bigEndian(CRC32.buf(typeAndData))];
  return new Blob([png.slice(0, -CHUNK_OVERHEAD_BYTES), ...chunk, png.slice(-CHUNK_OVERHEAD_BYTES)], {
    type: 'image/png',
  });
}

/** Returns the embedded file, or undefined for an ordinary picture. */
export async function embeddedIn(png: Blob, name: string): Promise<Blob | undefined> {
  // The file is read into memory whole, and Fieldwork never writes a PNG this large.
  if (png.size > LIMITS.pngBytes) return undefined;
  const bytes = new Uint8Array(await png.arrayBuffer());
  const view = new DataView(bytes.buffer);
  const wanted = new DataView(new TextEncoder().encode(CHUNK_TYPE).buffer).getUint32(0);
  for (let at = SIGNATURE.length; at + 8 <= bytes.length; at += CHUNK_OVERHEAD_BYTES + view.getUint32(at)) {
    if (view.getUint32(at + 4) !== wanted) continue;
    const end = at + 8 + view.getUint32(at);
    if (end + 4 > bytes.length || CRC32.buf(bytes.subarray(at + 4, end)) !== view.getInt32(end))
      throw new Refusal(`The patch in ${name} is damaged or cut short.`);
    return new Blob([bytes.subarray(at + 8, end)]);
  }
  return undefined;
}

function bigEndian(number: number): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(4));
  view.setInt32(0, number);
  return view.buffer;
}
