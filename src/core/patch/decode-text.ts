// Decodes a text file that may be UTF-8 or UTF-16.

/** Excel's "Unicode Text" is UTF-16, and says so in its byte-order mark, which the decoder drops. */
export function decodeText(bytes: Uint8Array): string {
  const mark = bytes.subarray(0, 2).join();
  return new TextDecoder(mark === '255,254' ? 'utf-16le' : mark === '254,255' ? 'utf-16be' : 'utf-8').decode(bytes);
}
