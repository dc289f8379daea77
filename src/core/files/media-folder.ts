// What the page and the host agree on about a media folder, whose files a patch names by their paths.
import { hashOf } from '../patch/hash';

/** The host lists its folder at this path, and serves each file below it. */
export const MEDIA_FOLDER_ROUTE = 'media-folder/';

/** The media that can be played from a folder. Files of other kinds are small, and are always stored. */
export const LINKED_MEDIA: readonly string[] = ['video', 'image', 'audio'];

/** Whether a path stays inside its folder, and names nothing hidden. */
export function isPlainPath(path: string): boolean {
  return path.split('/').every((part) => /^[^.\\\0][^\\\0]*$/.test(part));
}

export function mediaFolderUrl(path: string): string {
  return MEDIA_FOLDER_ROUTE + path.split('/').map(encodeURIComponent).join('/');
}

/** Hashing the content would take too long, so such a file is known by its path and size. */
export function linkedKey(path: string, size: number | undefined): Promise<string> {
  return hashOf(new Blob([`media folder: ${size} ${path}`]));
}
