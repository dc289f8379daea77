// Reads a file of any size in a fixed amount of memory.
import { MEGABYTE } from './limits';

const PIECE_BYTES = MEGABYTE;

/** Chromium's own stream of a blob reads ahead without limit, however slow its reader is. */
export async function* chunksOf(content: Blob): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < content.size; at += PIECE_BYTES)
    yield new Uint8Array(await content.slice(at, at + PIECE_BYTES).arrayBuffer());
}
