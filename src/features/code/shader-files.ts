// Reading the files that shaders come in.
import { assetOf, type NewAsset, type IncomingFile } from '../../core/files/kind';
import { sampleOf } from '../../core/files/sample';
import { LONGEST_CODE } from '../../core/node/params';
import { decodeText } from '../../core/patch/decode-text';
import { Refusal } from '../../core/patch/refusal';
import { normaliseNewlines } from './tokens';

export const GLSL_NODE = 'code/glsl';

/** With `bytes`, `length` is a file's size, in which a character takes up to three bytes. */
export function checkLength(name: string, length: number, bytes = false): void {
  if (length > LONGEST_CODE * (bytes ? 3 : 1))
    throw new Refusal(`${name} is too long: a shader has at most ${LONGEST_CODE.toLocaleString('en')} characters.`);
}

export async function codeOf({ path, content }: IncomingFile): Promise<string> {
  checkLength(path, content.size, true);
  const code = normaliseNewlines(decodeText(new Uint8Array(await content.arrayBuffer())));
  checkLength(path, code.length);
  return code;
}

/** A stranger's shader may name any file, and is given it only if it is a picture. */
export async function takePicture(find: () => Promise<IncomingFile | undefined>): Promise<NewAsset | undefined> {
  const file = await find();
  const type = file && (await sampleOf(file)).format.mime;
  return file && type?.startsWith('image/') ? assetOf(file, type) : undefined;
}
