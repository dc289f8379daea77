// Decodes a text file that may be UTF-8 or UTF-16.

/** Excel's "Unicode Text" is UTF-16, and says so in its byte-order mark, which the decoder drops. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
}
