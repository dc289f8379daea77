// The folders whose files this machine lets patches play: those granted to the browser, and the host's own.
import { get, set } from 'idb-keyval';
import { baseName } from '../files/kind';
import { CUT_SHORT_HEADER, isPlainPath, MEDIA_FOLDER_ROUTE, mediaFolderUrl, isMediaPath } from '../files/media-folder';
import { quote } from '../node/params';
import { LIMITS } from '../patch/limits';
import { Refusal } from '../patch/refusal';
import type { AssetEntry } from '../patch/schema';
import { attempt, rawStore } from '../storage/stores';
import { NeedsUser, assetFileOf, type AssetFile } from './asset-file';

/** The parts of the File System Access API that only some browsers have. */
export interface FolderHandle extends FileSystemDirectoryHandle {
  queryPermission(): Promise<PermissionState>;
  requestPermission(): Promise<PermissionState>;
}

export interface MediaFolder {
  name: string;
  /** Absent for the host's. */
  handle?: FolderHandle;
  /** The browser wants to be asked again before it lets the folder be read. */
  isLocked: boolean;
  /** `warn` is given a message for the user if the folder holds more than can be listed. */
  paths(warn: (message: string) => void): Promise<string[]>;
  open(path: string): Promise<(AssetFile & { size: number }) | undefined>;
}

const KEY = 'granted';
const store = rawStore('folders');
const picker = (window as { showDirectoryPicker?(options: object): Promise<FolderHandle> }).showDirectoryPicker;
/** Counts here too, in case the browser's storage is blocked. */
let handles: FolderHandle[] = [];

export const canPickFolders = picker !== undefined;

/** Asks the user for a folder, and keeps it. Resolves to false if they cancel. */
export async function pickFolder(): Promise<boolean> {
  const handle = await picker?.call(window, { id: 'media' }).catch(() => undefined);
  if (handle) await keepFolder(handle);
  return handle !== undefined;
}

export async function keepFolder(handle: FolderHandle, keeps = true): Promise<void> {
  const others: FolderHandle[] = [];
  for (const other of await grantedHandles()) if (!(await other.isSameEntry(handle))) others.push(other);
  handles = keeps ? [handle, ...others] : others;
  await attempt(() => set(KEY, handles, store));
}

/** Call this within a click. */
export async function unlockFolders(): Promise<void> {
  for (const handle of handles) await attempt(() => handle.requestPermission());
}

async function grantedHandles(): Promise<FolderHandle[]> {
  return (handles = (await attempt(() => get<FolderHandle[]>(KEY, store))) ?? handles);
}

/** The last is the host's, which is empty if the host serves none. */
export async function mediaFolders(): Promise<MediaFolder[]> {
  return [...(await Promise.all((await grantedHandles()).map(grantedFolder))), HOST_FOLDER];
}

/** Rejects with a message for the user. Two folders may each have a file of that path, which its size tells apart. */
export async function openLinked({ name, path = '', size }: AssetEntry): Promise<AssetFile> {
  const folders = isMediaPath(path) ? await mediaFolders() : [];
  for (const folder of folders) {
    const file = await folder.open(path);
    if (file && file.size === (size ?? file.size)) return { ...file, name };
    file?.release();
  }
  const locked = folders.find(({ isLocked }) => isLocked);
  if (!locked) throw new Refusal(`The file ${quote(path)} is in no media folder of this machine, or has changed.`);
  throw new NeedsUser(`"${name}" waits for leave to read the folder “${locked.name}”.`, {
    label: 'Allow it',
    run: () => void unlockFolders(),
  });
}

function cutShortMessage(folder: string): string {
  const limit = LIMITS.filesTogether.toLocaleString('en');
  return `${folder} holds more than ${limit} files and folders, so the rest are not listed or searched. Use a smaller folder.`;
}

async function grantedFolder(handle: FolderHandle): Promise<MediaFolder> {
  return {
    name: handle.name,
    handle,
    isLocked: (await attempt(() => handle.queryPermission())) !== 'granted',
    async paths(warn) {
      const paths: string[] = [];
      let isCutShort = false;
      const folders = [{ prefix: '', folder: handle }];
      const list = async ({ prefix, folder }: (typeof folders)[number]): Promise<void> => {
        for await (const entry of folder.values()) {
          if (!isPlainPath(entry.name)) continue;
          isCutShort = paths.length + folders.length > LIMITS.filesTogether;
          if (isCutShort) return;
          if (entry.kind === 'file') paths.push(prefix + entry.name);
          else folders.push({ prefix: `${prefix}${entry.name}/`, folder: entry as FolderHandle });
        }
      };
      for (const each of folders) if (!isCutShort) await attempt(() => list(each));
      if (isCutShort) warn(cutShortMessage(`The media folder “${handle.name}”`));
      return paths;
    },
    open: (path) =>
      attempt(async () => {
        let folder: FileSystemDirectoryHandle = handle;
        for (const name of path.split('/').slice(0, -1)) folder = await folder.getDirectoryHandle(name);
        const file = await (await folder.getFileHandle(baseName(path))).getFile();
        return { ...assetFileOf(file.name, file), size: file.size };
      }),
  };
}

const HOST_FOLDER: MediaFolder = {
  name: 'The folder that --media names',
  isLocked: false,
  async paths(warn) {
    const reply = await attempt(() => fetch(MEDIA_FOLDER_ROUTE));
    const listed: unknown = await attempt(async () => reply?.json());
    if (reply?.headers.has(CUT_SHORT_HEADER)) warn(cutShortMessage(HOST_FOLDER.name));
    return Array.isArray(listed) ? listed.map(String) : [];
  },
  async open(path) {
    const url = mediaFolderUrl(path);
    const reply = await attempt(() => fetch(url, { method: 'HEAD' }));
    // Some static hosts answer any path with their front page.
    if (!reply?.ok || reply.headers.get('Content-Type')?.includes('html')) return undefined;
    return { name: baseName(path), url, size: Number(reply.headers.get('Content-Length')), release: () => {} };
  },
};
