// Adalight, for a serial line.

/** The header holds the pixel count minus one, in 16 bits. */
export const MOST_ADALIGHT_PIXELS = 65_536;
const MAGIC = new TextEncoder().encode('Ada');

export function adalight(frame: Uint8Array): Uint8Array<ArrayBuffer> {
  const last = frame.length / 3 - 1;
  const high = last >> 8;
  const low = last & 0xff;
  const bytes = new Uint8Array(6 + frame.length);
  bytes.set([...MAGIC, high, low, high ^ low ^ 0x55]);
  bytes.set(frame, 6);
  return bytes;
}
