// SHA-256, by which media and parents are found.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { chunksOf } from './chunks';
import { canonical } from './write';

export async function hashOf(content: Blob): Promise<string> {
  const hash = sha256.create();
  for await (const piece of chunksOf(content)) hash.update(piece);
  return bytesToHex(hash.digest());
}

/** Equal for one patch in any order of keys and any version of the format, with its parent or without. */
export function hashOfPatch(patch: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(canonical({ ...(patch as object), version: undefined, parent: undefined }))));
}
