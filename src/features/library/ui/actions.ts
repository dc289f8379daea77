// What can be done to the patches in the library, whether or not they are open.
import { signal } from '@preact/signals';
import { localSettings } from '../../../core/browser/settings';
import { counted } from '../../../core/node/names';
import { retitle } from '../../../core/patch/edits';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import { SHARED } from '../../../core/storage/bookmarks';
import { BLANK } from '../../../core/storage/examples';
import {
  acceptStored,
  detailsOf,
  settingsPrefixOf,
  type Library,
  type StoredPatch,
} from '../../../core/storage/library';
import { newId } from '../../../core/storage/stores';
import { download } from '../../../editor/file-io';
import { say, withProgressToast } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { openBundle, openTemplate } from '../../../editor/session/opening';
import { writeArchive } from '../archive';
import { collectPatches } from '../browser/backup';
import { recordBackupTime } from './backup-reminder';

export function sayIncompleteExport(): void {
  say('error', 'The browser could not read all of its storage, so the zip is not complete. Reload, and export again.');
}

/** The key of the local setting that holds a title given to a shared patch while it was not open. */
export function pendingTitleKey(id: string): string {
  return `${settingsPrefixOf(id)}.title`;
}

/** Downloads patches as a library's zip, and warns of any media that could not be found. */
export async function exportArchive(name: string, ...contents: Parameters<typeof writeArchive>): Promise<void> {
  const { zip, count, missing } = await withProgressToast('Packing the zip…', writeArchive(...contents));
  if (count === 0) throw new Refusal('There is nothing to export yet.');
  download(zip, `${name} ${new Date().toLocaleDateString('sv')}.zip`);
  if (missing.length > 0)
    say(
      'warning',
      `The zip lacks ${counted(missing.length, 'media file')} that this browser does not have, such as “${missing[0]}”.`,
    );
}

export class LibraryActions {
  /** Every stored patch, the bin included. Undefined until `read` has finished. */
  readonly records = signal<readonly StoredPatch[] | undefined>(undefined);
  readonly #session: Session;
  readonly #library: Library;
  #latestRead = 0;

  constructor(session: Session) {
    this.#session = session;
    this.#library = session.library;
  }

  async read(): Promise<void> {
    const thisRead = ++this.#latestRead;
    const records = await this.#library.listWithBin();
    if (thisRead === this.#latestRead) this.records.value = records;
  }

  async rename(id: string, title: string): Promise<void> {
    if (this.#isOpen(id)) return void this.#session.edit((patch) => retitle(patch, title));
    const record = await this.#library.load(id);
    if (!record) return;
    const patch = { ...record.patch };
    retitle(patch, title);
    this.#library.save(id, patch, { ...detailsOf(record), origin: undefined });
    if (!id.startsWith(SHARED)) return;
    localSettings.write(pendingTitleKey(id), title);
    say('info', 'That patch is shared. The room gets its new title when you next open it there.');
  }

  async duplicate({ id, patch, received }: StoredPatch): Promise<void> {
    const copy = newId();
    await this.#library.saveThumbnail(copy, await this.#library.thumbnail(id));
    this.#library.save(copy, { ...patch, title: `${patch.title || 'Untitled'} copy` }, { received });
  }

  async bin(id: string, binned: boolean): Promise<void> {
    if (binned && this.#isOpen(id)) {
      if (this.#session.locked.value) throw new Refusal('The open patch cannot go to the bin while Show mode is on.');
      openTemplate(this.#session, BLANK);
    }
    await this.#library.bin(id, binned);
    await this.read();
  }

  async emptyBin(): Promise<void> {
    const binned = (await this.#library.listWithBin()).filter((record) => record.binned);
    const stillOpen = await this.#library.remove(binned.map(({ id }) => id));
    if (stillOpen > 0)
      say('warning', `${counted(stillOpen, 'patch is', 'patches are')} still in the bin, being open in another tab.`);
    await this.#library.sweep();
    await this.read();
  }

  /** Opens the newest undamaged version of a damaged patch, as a patch of its own. */
  async openLastGoodVersion(id: string): Promise<void> {
    const patch = (await this.#library.versions.list(id))
      .map((version) => acceptStored(version, this.#session.format))
      .find((result) => !(result instanceof Refusal));
    if (!patch) throw new Refusal('That patch is damaged, and has no earlier version. Export it to mend it by hand.');
    await openBundle(this.#session, { patch: patch as Patch, assets: new Map() }, { received: false });
    say('info', 'That patch is damaged, so this is a copy of its last good version.');
  }

  async exportAll(): Promise<void> {
    let isComplete = true;
    const patches = collectPatches(this.#session, () => (isComplete = false));
    await exportArchive('Fieldwork library', patches, (hash) => this.#library.asset(hash), this.#session.format);
    if (isComplete) recordBackupTime();
    else sayIncompleteExport();
  }

  #isOpen(id: string): boolean {
    return this.#session.bookmark.value.id === id;
  }
}
