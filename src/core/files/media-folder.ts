// What the page and the host agree on about a media folder, whose files a patch names by their paths.
import { hashOf } from '../patch/hash';

/** The host lists its folder at this path, and serves each file below it. */
export const MEDIA_FOLDER_ROUTE = 'media-folder/';

/** The host's list has this header if the folder holds more than it lists. */
export const CUT_SHORT_HEADER = 'Fieldwork-Cut-Short';

/** The media that can be played from a folder. Files of other kinds are small, and are always stored. */
export const LINKED_MEDIA: readonly string[] = ['video', 'image', 'audio'];

const PICTURES = 'a?png|jpe?g|gif|webp|avif|bmp|svg';
const CLIPS = 'mp4|m4v|mov|webm|mkv|ogv';
const SOUNDS = 'mp3|wav|aiff?|flac|ogg|oga|opus|m4a|aac';

/** A stranger's patch can name any path, so only what is called a clip, a picture or a sound is ever opened. */
export function isMediaPath(path: string, withSounds = true): boolean {
  return isPlainPath(path) && new RegExp(`\\.(${PICTURES}|${CLIPS}${withSounds ? `|${SOUNDS}` : ''})$`, 'i').test(path);
}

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
