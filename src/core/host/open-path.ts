// A file, a folder or a zip that is named on the command line, opened as a drop would open it.
import { readdir, stat } from 'node:fs/promises';
import { sep } from 'node:path';
import type { AssetKeys } from '../files/add';
import type { FileNode, FileKind, NewAsset, Question, IncomingFile } from '../files/kind';
import { openOne, filesIn, checkFileCount } from '../files/open';
import { sampleOf } from '../files/sample';
import type { Bundle } from '../patch/bundle';
import { Refusal, messageOf } from '../patch/refusal';
import { openZip } from '../patch/zip';
import { openFile, storeOnDisk, fileFault } from './files';
import { printable } from './terminal';

export interface PathOptions {
  kinds: readonly FileKind[];
  wanted?: readonly string[];
  /** The answer to a question about the file, and what the user would type before one. */
  answer?: { id: string | undefined; flag: string };
}

export async function openPath(path: string, { kinds, wanted, answer }: PathOptions): Promise<FileNode> {
  const ask = async ({ message, options, usual }: Question): Promise<string> => {
    if (options.some(({ id }) => id === answer?.id)) return answer?.id as string;
    if (usual) return usual;
    const choices = options.map(({ id }) => `${answer?.flag}${id}`).join(' or ');
    throw new Refusal(
      `${message} ${answer ? `Say which, with ${choices}.` : 'Choose in the editor, and save the patch.'}`,
    );
  };
  const name = path.replaceAll(sep, '/').replace(/(?<=.)\/+$/, '');
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const given = isFolder ? await filesBelow(name) : [{ path: name, content: await openFile(path) }];
  const [first] = given;
  const isArchive = !isFolder && first && (await sampleOf(first)).format.ext === 'zip';
  const files = isArchive ? await filesIn(await openZip(first.content, name, storeOnDisk)) : given;
  const opened = await openOne(files, name, { kinds, wanted, ask, listFolder: isArchive ? undefined : listFolder });
  for (const note of opened.notes ?? []) console.error(printable(`${path}: ${note}`));
  return opened;
}

/** Adds a file to a patch's media for this run, under a key that no hash can have. */
export function addTemporaryAsset({ patch, assets }: Bundle, { name, type, content }: NewAsset): string {
  const key = `file-${assets.size}`;
  assets.set(key, content);
  patch.assets = { ...patch.assets, [key]: { name, type } };
  return key;
}

/** Adds all the files of a node in that way. */
export function addTemporaryAssets(bundle: Bundle, { assets = {} }: FileNode): AssetKeys {
  return Object.fromEntries(Object.entries(assets).map(([param, asset]) => [param, addTemporaryAsset(bundle, asset)]));
}

async function filesBelow(root: string): Promise<IncomingFile[]> {
  const files: IncomingFile[] = [];
  const folders = [`${root}/`];
  for (const folder of folders) {
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) =>
      Promise.reject(fileFault(folder, error)),
    );
    checkFileCount(files.length + folders.length + entries.length, root);
    for (const entry of entries) {
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else
        await openFile(folder + entry.name).then(
          (content) => files.push({ path: folder + entry.name, content }),
          (error: unknown) => console.error(printable(messageOf(error))),
        );
    }
  }
  return files;
}

/** Leaves out whatever cannot be opened, since nobody has asked for these files. */
async function listFolder(folder: string, isWanted: (name: string) => boolean): Promise<IncomingFile[]> {
  const files: IncomingFile[] = [];
  for (const name of (await readdir(folder || '.').catch(() => [])).filter(isWanted)) {
    const content = await openFile(folder + name).catch(() => undefined);
    if (content) files.push({ path: folder + name, content });
  }
  return files;
}

export function isTemporaryAsset(key: unknown): boolean {
  return typeof key === 'string' && key.startsWith('file-');
}
