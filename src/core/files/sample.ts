// A first look at a file's content, from which features tell whether it is theirs.
import { decodeText } from '../patch/decode-text';
import { LIMITS } from '../patch/limits';
import { embeddedIn } from '../patch/png';
import { Refusal } from '../patch/refusal';
import { FORMAT } from '../patch/schema';
import type { FileSample, IncomingFile } from './kind';

const START_BYTES = 4096;
// oxlint-disable-next-line no-control-regex -- These are what tells binary data from text.
const BINARY = /[\0-\x08\x0e-\x19]|^%PDF-/;

export async function sampleOf(file: IncomingFile): Promise<FileSample> {
  const { path, content } = file;
  const unreadable = (): never => {
    throw new Refusal(`${path} cannot be read. It may have been moved.`);
  };
  const bytesOf = async (length: number): Promise<Uint8Array> =>
    new Uint8Array(await content.slice(0, length).arrayBuffer().catch(unreadable));
  const head = await bytesOf(START_BYTES);
  const start = decodeText(head);
  const isText = !BINARY.test(start);
  const { fileTypeFromBuffer } = await import('file-type');
  // The kind of a zip, such as a spreadsheet, shows only in its entries.
  const known = isText ? undefined : await fileTypeFromBuffer(await bytesOf(16 * START_BYTES)).catch(() => undefined);
  const text = isText ? decodeText(await bytesOf(LIMITS.patchBytes)) : '';
  return { ...file, start, text, format: known ?? { ext: '', mime: '' } };
}

/** What a file is, as far as can be told of one that no feature knows. */
export function nounOf({ text, format: { ext, mime } }: FileSample): string {
  const family = /^(image|video|audio|font|model)\//.exec(mime)?.[1] ?? 'file';
  if (ext) return `${/^[aefhilmnorsx]/.test(ext) ? 'an' : 'a'} ${ext.toUpperCase()} ${family}`;
  if (/^\s*(\{\s*["}]|\[\s*[[{"\]])/.test(text)) return 'JSON of an unknown kind';
  if (/^\s*<[?!a-z]/i.test(text)) return 'XML or HTML of an unknown kind';
  return text ? 'plain text' : 'binary data of an unknown kind';
}

/** Whether the file is a patch's JSON, even a damaged one, or a PNG that carries a patch. */
export async function isPatch({ path, content, text, format }: FileSample): Promise<boolean> {
  if (format.ext === 'png') return (await embeddedIn(content, path)) !== undefined;
  return /^\s*[{/]/.test(text) && new RegExp(`format["']?\\s*:\\s*["']${FORMAT}["']`).test(text);
}
