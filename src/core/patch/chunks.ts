// Reads a file of any size in a fixed amount of memory.
import { MEGABYTE } from './limits';

const CHUNK_BYTES = MEGABYTE;

/** Used instead of `Blob.stream`, which in Chromium reads ahead without limit, however slow its reader is. */
export async function* chunksOf(content: Blob): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < content.size; at += CHUNK_BYTES)
    yield new Uint8Array(await content.slice(at, at + CHUNK_BYTES).arrayBuffer());
}
