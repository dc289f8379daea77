// The other files that the reader of one file can reach: those that came with it, and on a disk, those beside it.
import { append } from '../collections';
import { folderOf, baseName, type OpenOptions, type ReadingContext, type FileSample, type IncomingFile } from './kind';

export class Companions implements ReadingContext {
  readonly accepts: ReadingContext['accepts'];
  readonly ask: ReadingContext['ask'];
  readonly #given: readonly FileSample[];
  readonly #listFolder: OpenOptions['listFolder'];
  readonly #taken = new Set<string>();
  readonly #byFolder = new Map<string, IncomingFile[]>();
  readonly #bySeries = new Map<string, FileSample[]>();
  readonly #byName = new Map<string, IncomingFile[]>();

  constructor(given: readonly FileSample[], { ask, listFolder, wanted }: OpenOptions) {
    this.accepts = (media) => wanted?.includes(media) ?? true;
    this.ask = ask;
    this.#given = given;
    this.#listFolder = listFolder;
    for (const file of given) {
      append(this.#byFolder, folderOf(file.path), file);
      append(this.#bySeries, seriesOf(file), file);
      append(this.#byName, baseName(file.path).toLowerCase(), file);
    }
  }

  isTaken({ path }: IncomingFile): boolean {
    return this.#taken.has(path);
  }

  take(files: readonly IncomingFile[]): void {
    for (const { path } of files) this.#taken.add(path);
  }

  givenWith({ path }: IncomingFile): FileSample[] {
    return this.#given.filter((other) => other.path.startsWith(folderOf(path)) && !this.isTaken(other));
  }

  /** A series is handed out once, so that it is not looked through again for each of its files. */
  numberedLike(file: IncomingFile): readonly FileSample[] {
    const series = this.#bySeries.get(seriesOf(file)) ?? [];
    this.#bySeries.delete(seriesOf(file));
    return series.filter((other) => !this.isTaken(other));
  }

  beside({ path }: IncomingFile, isWanted: (name: string) => boolean): Promise<IncomingFile[]> {
    return this.#filesOf(folderOf(path), isWanted);
  }

  /** A stranger's file may name any path. On a disk, it is given only files from its own folder and those below it. */
  async takeNamed({ path }: IncomingFile, relativePath: string): Promise<IncomingFile | undefined> {
    const parts = relativePath.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
    const name = parts.pop()?.toLowerCase() ?? '';
    const subfolder = parts.includes('..') ? '' : parts.map((part) => `${part}/`).join('');
    const namedIn = async (folder: string): Promise<IncomingFile | undefined> =>
      (await this.#filesOf(folder, (other) => other.toLowerCase() === name))[0];
    // Files that are dropped together have lost their folders, so a name that only one of them has will do.
    const [namesake, another] = this.#byName.get(name) ?? [];
    const isLoose =
      namesake &&
      !another &&
      (!folderOf(namesake.path) || parts.length > 0 || namesake.path.startsWith(folderOf(path)));
    const found =
      (await namedIn(folderOf(path) + subfolder)) ??
      (await namedIn(folderOf(path))) ??
      (isLoose ? namesake : undefined);
    if (found) this.take([found]);
    return found;
  }

  async #filesOf(folder: string, isWanted: (name: string) => boolean): Promise<IncomingFile[]> {
    return (
      (await this.#listFolder?.(folder, isWanted)) ??
      this.#byFolder.get(folder)?.filter(({ path }) => isWanted(baseName(path))) ??
      []
    );
  }
}

function seriesOf({ path }: IncomingFile): string {
  return path.replace(/(?<!\d)\d+(?=\.\w+$)/, '/');
}
