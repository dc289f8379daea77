// The open patch's place in the library: saving each change, keeping versions, and finding it again at the next start.
import { signal } from '@preact/signals';
import { localSettings, tabSettings } from '../../core/browser/settings';
import type { RecordDetails } from '../../core/patch/records';
import type { Patch } from '../../core/patch/schema';
import { BOOKMARKS, SHARED, type Bookmark } from '../../core/storage/bookmarks';
import { BLANK } from '../../core/storage/examples';
import { Library, settingsPrefixOf, type SaveState } from '../../core/storage/library';
import { askToPersist } from '../../core/storage/stores';
import { say } from '../overlays';

const VERSION_MILLISECONDS = 5 * 60_000;

export class Autosave {
  readonly bookmark = signal<Bookmark>({ id: '' });
  readonly state = signal<SaveState>({ kind: 'saved' });
  readonly library = new Library({
    state: (state) => (this.state.value = state),
    forked: (from, to) => this.#switchToCopy(from, to),
  });
  /** Where the patch came from. The gallery shows this until the patch is given another title. */
  #origin: RecordDetails['origin'];
  #lastVersionAt = 0;

  begin(bookmark: Bookmark, patch: Patch, origin?: RecordDetails['origin']): void {
    this.#origin = origin;
    this.#lastVersionAt = 0;
    this.#setBookmark(bookmark);
    this.library.use(bookmark.id);
    this.library.useMediaOf(patch);
  }

  /** Makes the next change keep the patch that it replaces as a version, however recent the last version is. */
  versionNextChange(): void {
    this.#lastVersionAt = 0;
  }

  /** An example or a blank patch gets its own record in the library at its first save. */
  save(before: Patch, after: Patch, received: boolean): void {
    const { id, template } = this.bookmark.value;
    if (template === BLANK) this.#lastVersionAt = Date.now();
    else if (before !== after) this.#keepVersion(id, before, after);
    if (template?.startsWith(SHARED)) void this.library.versions.copy(template, id).catch(() => {});
    if (template !== undefined) this.#setBookmark({ id });
    if (before.title !== after.title) this.#origin = undefined;
    this.library.useMediaOf(after);
    this.library.save(id, after, { received: received || undefined, origin: this.#origin });
    askToPersist();
  }

  #keepVersion(id: string, before: Patch, after: Patch): void {
    const losesMedia = Object.keys(before.assets ?? {}).some((hash) => !after.assets?.[hash]);
    // In a room, only the person who deleted the nodes can undo that, so the others need a version.
    const losesNodes = id.startsWith(SHARED) && Object.keys(after.nodes).length < Object.keys(before.nodes).length / 2;
    if (!losesMedia && !losesNodes && Date.now() - this.#lastVersionAt <= VERSION_MILLISECONDS) return;
    this.#lastVersionAt = Date.now();
    // The warning for a store that is failing comes from saving the patch itself.
    this.library.versions.keep(id, { patch: before, savedAt: Date.now() }).catch(() => {});
  }

  #setBookmark(bookmark: Bookmark): void {
    this.bookmark.value = bookmark;
    for (const store of [tabSettings, localSettings]) store.write(BOOKMARKS.open, bookmark);
  }

  #switchToCopy(from: string, to: string): void {
    for (const key of localSettings.keys(settingsPrefixOf(from)))
      localSettings.write(key.replace(from, to), localSettings.read(key));
    if (tabSettings.read<Bookmark>(BOOKMARKS.open)?.id === from) tabSettings.write(BOOKMARKS.open, { id: to });
    if (this.bookmark.value.id === from) {
      this.#origin = 'tab';
      this.#setBookmark({ id: to });
      this.library.alsoUse(to);
    }
    say('warning', 'Another tab changed this patch too. Your version is saved as a copy, and both are under Patches.');
  }
}
