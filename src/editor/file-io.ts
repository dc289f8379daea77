// Choosing, reading and downloading files.
import { decodeText } from '../core/patch/decode-text';
import { Refusal } from '../core/patch/refusal';
import type { Patch } from '../core/patch/schema';
import { say, sayRefusal } from './overlays';

/** Long enough for a browser to have begun the download. */
const REVOKE_MILLISECONDS = 60_000;

export function fileName({ title }: Patch, extension: string): string {
  return `${title?.trim() || 'Untitled'}.${extension}`;
}

export function warnOfMissingAssets(patch: Patch, assets: ReadonlyMap<string, Blob>): void {
  const missing = Object.entries(patch.assets ?? {}).flatMap(([hash, { name }]) =>
    assets.has(hash) ? [] : `"${name}"`,
  );
  if (missing.length > 0) say('warning', `The export lacks ${missing.join(', ')}, which this browser does not have.`);
}

export async function textOf(file: File): Promise<string> {
  return decodeText(new Uint8Array(await file.arrayBuffer().catch(refuseUnreadable(file))));
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MILLISECONDS);
}

/** Keeps a reference, since an input outside the page may be garbage-collected while its dialog is open. */
let fileInput: HTMLInputElement;

export function chooseFile(accept: string, use: (file: File) => Promise<void>): void {
  const input = (fileInput = Object.assign(document.createElement('input'), { type: 'file', accept }));
  input.addEventListener('change', () => input.files?.[0] && use(input.files[0]).catch(sayRefusal));
  fileInput.click();
}

/** Returns an error handler that turns a failed read, as of a dropped folder or a deleted file, into a `Refusal`. */
export function refuseUnreadable(file: File): (error: unknown) => never {
  return (error) => {
    throw error instanceof DOMException || error instanceof TypeError
      ? new Refusal(`${file.name} cannot be read. It may be a folder.`)
      : error;
  };
}
