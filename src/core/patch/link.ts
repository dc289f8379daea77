// A whole patch in the fragment of a URL, which browsers never send to the server.
import { fromBase64UrlEncoded, toBase64UrlEncoded } from 'lib0/buffer';
import { LIMITS, megabytes } from './limits';
import { Refusal } from './refusal';
import type { Patch } from './schema';
import type { PatchFormat } from './sections';

const FRAGMENT_PREFIX = '#patch=';

/** Returns the URL's fragment: the patch's JSON, compressed with zlib, in base64url. */
export async function writeLink(patch: Patch): Promise<string> {
  const packed = new Blob([JSON.stringify(patch)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = toBase64UrlEncoded(bytes);
  if (base64.length > LIMITS.linkCharacters) throw new Refusal('This patch is too large for a link. Export a file.');
  return FRAGMENT_PREFIX + base64;
}

/** `text` is a whole URL, or only its fragment. */
export function isLink(text: string): boolean {
  return /^\s*(https?:[^\s#]*)?#patch=/.test(text);
}

export async function readLink(text: string, format: PatchFormat): Promise<Patch> {
  // Mail wraps long lines, and a sentence's full stop gets copied with its link.
  const packed = text.slice(text.indexOf(FRAGMENT_PREFIX) + FRAGMENT_PREFIX.length).replace(/%20|%0[AD]|[^\w-]/gi, '');
  if (packed.length > LIMITS.linkCharacters)
    throw new Refusal(`The link is longer than the limit of ${LIMITS.linkCharacters.toLocaleString('en')} characters.`);
  const json = await inflate(packed).catch((error: unknown) => {
    throw error instanceof Refusal
      ? error
      : new Refusal('The link is damaged or cut short. Ask for it again, or for the patch as a file.');
  });
  // Fetched only now, since a player that opens no link has no text to parse.
  return (await import('./parse')).readPatch(json, 'The link', format);
}

async function inflate(packed: string): Promise<string> {
  const bytes = fromBase64UrlEncoded(packed);
  let read = 0;
  let inflated = 0;
  // Feed small chunks: each is inflated whole before the size limit can be checked.
  const source = new ReadableStream<BufferSource>({
    pull: (stream) => (read < bytes.length ? stream.enqueue(bytes.subarray(read, (read += 4096))) : stream.close()),
  });
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, stream) {
      if ((inflated += part.length) > LIMITS.patchBytes)
        throw new Refusal(`The link unpacks to more than the limit of ${megabytes(LIMITS.patchBytes)}.`);
      stream.enqueue(part);
    },
  });
  const reader = source.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit).getReader();
  const parts: BlobPart[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) parts.push(next.value as BlobPart);
  return new Blob(parts).text();
}
