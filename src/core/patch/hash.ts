// SHA-256, by which media and parents are found.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { chunksOf } from './chunks';
import { canonical } from './write';

export async function hashOf(content: Blob): Promise<string> {
  const hash = sha256.create();
  for await (const chunk of chunksOf(content)) hash.update(chunk);
  return bytesToHex(hash.digest());
}

/** The hash ignores the order of keys, the format's version and any embedded parent. */
export function hashOfPatch(patch: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(canonical({ ...(patch as object), version: undefined, parent: undefined }))));
}
