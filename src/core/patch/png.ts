// A file carried inside a PNG, in a private chunk that viewers pass over.
import CRC32 from 'crc-32';
import { LIMITS } from './limits';
import { Refusal } from './refusal';

/** By the case of its letters: ancillary, private, and safe for an editor to copy. */
const CHUNK = 'fwPa';
const SIGNATURE = [137, 80, 78, 71, 13, 10, 26, 10];
/** A chunk is its length, its type, its data and a checksum. All but the data take four bytes. */
const FRAME_BYTES = 12;

export async function isPng(file: Blob): Promise<boolean> {
  return new Uint8Array(await file.slice(0, SIGNATURE.length).arrayBuffer()).join() === SIGNATURE.join();
}

/** `png` is fresh from an encoder, and so ends with its empty closing chunk. */
export async function embedInPng(png: Blob, cargo: Blob): Promise<Blob> {
  const checked = new Uint8Array(await new Blob([CHUNK, cargo]).arrayBuffer());
  const chunk = [bigEndian(cargo.size), checked, bigEndian(CRC32.buf(checked))];
  return new Blob([png.slice(0, -FRAME_BYTES), ...chunk, png.slice(-FRAME_BYTES)], { type: 'image/png' });
}

/** Nothing for an ordinary picture. */
export async function embeddedIn(png: Blob, name: string): Promise<Blob | undefined> {
  // It is read whole, and none that Fieldwork wrote is this large.
  if (png.size > LIMITS.pngBytes) return undefined;
  const bytes = new Uint8Array(await png.arrayBuffer());
  const view = new DataView(bytes.buffer);
  const wanted = new DataView(new TextEncoder().encode(CHUNK).buffer).getUint32(0);
  for (let at = SIGNATURE.length; at + 8 <= bytes.length; at += FRAME_BYTES + view.getUint32(at)) {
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
