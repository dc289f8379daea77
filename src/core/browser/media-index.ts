// Finds files in the media folders by their names, wherever in those they lie.
import { append } from '../collections';
import { baseName } from '../files/kind';
import { isMediaPath } from '../files/media-folder';
import { startOf, type AssetFile } from './asset-file';
import { mediaFolders, type MediaFolder } from './media-folders';

export type FoundFile = AssetFile & { path: string; size: number };

export class MediaIndex {
  readonly #byName = new Map<string, { folder: MediaFolder; path: string }[]>();

  /** `warn` is told of each folder that is too large to be searched in full. */
  static async build(warn: (message: string) => void): Promise<MediaIndex> {
    const index = new MediaIndex();
    for (const folder of await mediaFolders())
      for (const path of await folder.paths(warn)) append(index.#byName, comparable(baseName(path)), { folder, path });
    return index;
  }

  /** Returns the first file of that name which passes a test. The caller releases it. */
  async find(name: string, isWanted: (file: FoundFile) => boolean | Promise<boolean>): Promise<FoundFile | undefined> {
    for (const { folder, path } of this.#byName.get(comparable(name)) ?? []) {
      const file = await folder.open(path);
      if (file && (await isWanted({ ...file, path }))) return { ...file, path };
      file?.release();
    }
    return undefined;
  }

  /** Returns the path of a dropped file, if it is one of the folders' own: by its name, its size and how it begins. */
  async pathOf(name: string, content: Blob): Promise<string | undefined> {
    const isSame = async (file: FoundFile): Promise<boolean> =>
      file.size === content.size && String(await startOf(file)) === String(await startOf({ ...file, content }));
    const found = await this.find(name, isSame);
    found?.release();
    return found && isMediaPath(found.path) ? found.path : undefined;
  }
}

/** Systems differ in letter case, and in how they compose accents. */
function comparable(name: string): string {
  return name.normalize().toLowerCase();
}
