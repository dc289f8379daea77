// Choosing, reading and downloading files.
import type { IncomingFile } from '../core/files/kind';
import { checkFileCount } from '../core/files/open';
import { counted } from '../core/node/names';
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
  const absent = Object.entries(patch.assets ?? {}).flatMap(([hash, entry]) => (assets.has(hash) ? [] : entry));
  const missing = absent.flatMap(({ name, path }) => (path === undefined ? `"${name}"` : []));
  const linked = counted(absent.length - missing.length, 'file');
  if (absent.length > missing.length)
    say('info', `The export only names ${linked} of a media folder. “Collect”, under Media, writes a zip with them.`);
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
  showChooser({ accept }, ([file]) => use(file as File));
}

/** Offers every file, since only its content tells what it is. */
export function chooseFiles(use: (files: IncomingFile[]) => Promise<void>): void {
  showChooser({ multiple: true }, (files) => use(files.map(incomingOf)));
}

function showChooser(options: { accept?: string; multiple?: boolean }, use: (files: File[]) => Promise<void>): void {
  const input = (fileInput = Object.assign(document.createElement('input'), { type: 'file', ...options }));
  input.addEventListener('change', () => input.files?.[0] && use(Array.from(input.files)).catch(sayRefusal));
  fileInput.click();
}

export function incomingOf(file: File): IncomingFile {
  return { path: file.name, content: file };
}

/** The files of a drop, with all that its folders hold. It must be called during the event. */
export async function droppedFiles({ items }: DataTransfer): Promise<IncomingFile[]> {
  const files: IncomingFile[] = [];
  const entries: FileSystemEntry[] = [];
  for (const item of Array.from(items)) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) entries.push(entry);
    else if (file) files.push(incomingOf(file));
  }
  for (const entry of entries) {
    const path = entry.fullPath.slice(1);
    const read = <Result>(start: (resolve: (result: Result) => void, reject: () => void) => void): Promise<Result> =>
      new Promise((resolve, reject) => start(resolve, () => reject(new Refusal(`${path} cannot be read.`))));
    if (entry.isFile) {
      files.push({ path, content: await read<File>((...ends) => (entry as FileSystemFileEntry).file(...ends)) });
      continue;
    }
    // A folder is listed a batch at a time.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (let batch; (batch = await read<FileSystemEntry[]>((...ends) => reader.readEntries(...ends))).length > 0;)
      checkFileCount(entries.push(...batch), 'That folder');
  }
  return files;
}

/** Returns an error handler that turns a failed read, as of a deleted file, into a `Refusal`. */
export function refuseUnreadable(file: { name: string }): (error: unknown) => never {
  return (error) => {
    throw error instanceof DOMException || error instanceof TypeError
      ? new Refusal(`${file.name} cannot be read. It may have been moved.`)
      : error;
  };
}

/** The type of a drag's data that is a whole patch, as JSON. An element with `data-takes-patches` accepts it. */
export const DRAGGED_PATCH = 'application/x-fieldwork-patch';
