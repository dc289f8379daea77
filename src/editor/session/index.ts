// The patch that is open, and the one way by which it is changed.
import { batch, signal } from '@preact/signals';
import { tabSettings } from '../../core/browser/settings';
import { flatten } from '../../core/compile/flatten';
import type { Catalog } from '../../core/node/definition';
import { setParam } from '../../core/patch/edits';
import { History, type Edit, type Editable, type Gesture } from '../../core/patch/history';
import type { RecordDetails } from '../../core/patch/records';
import { revert, sign, withoutParent } from '../../core/patch/remix';
import { emptyPatch, splitAddress, type Patch } from '../../core/patch/schema';
import type { PatchFormat } from '../../core/patch/sections';
import type { SavedPerformance } from '../../core/show/automation';
import { editToKeepLook, lookOnScreen, storeLiveValues } from '../../core/show/look';
import type { Show } from '../../core/show/show';
import type { Bookmark } from '../../core/storage/bookmarks';
import { settingsPrefixOf } from '../../core/storage/library';
import { withPlaces } from '../moves/arrange';
import { say, sayRefusal } from '../overlays';
import { Autosave } from './autosave';
import { Credit } from './credit';
import { Selection } from './selection';

/** A patch that others edit too. */
export interface SharedPatch {
  history: Editable & { changed(patch: Patch): void; catchUp(): void };
  /** Called before another patch is opened. */
  leave(): void;
}

interface Opening {
  bookmark: Bookmark;
  /** It is an example or somebody else's. */
  borrowed: boolean;
  origin?: RecordDetails['origin'];
}

/** The tab's notes of show mode, and of what was being performed as the page closed. */
const LOCKED = 'locked';
const PERFORMANCE = 'performance';

export class Session {
  readonly patch = signal<Patch>(emptyPatch());
  /** Counts the patches that have been opened, for whatever starts afresh with each. */
  readonly opened = signal(0);
  readonly can = signal({ undo: false, redo: false });
  /** Show mode: the stored patch cannot change. */
  readonly locked = signal(false);
  /** It hung the GPU when it last ran, and nothing of it is compiled or drawn until the user says so. */
  readonly held = signal(false);
  /** Why this user may not edit the shared patch just now. */
  readonly barred = signal<string | undefined>(undefined);
  /** In a room, opens the shared patch of which that record is the copy. False if it is not to be had. */
  rejoin: ((id: string) => Promise<boolean>) | undefined;
  readonly #autosave = new Autosave();
  readonly #selection = new Selection(this.patch);
  readonly library = this.#autosave.library;
  readonly bookmark = this.#autosave.bookmark;
  readonly saveState = this.#autosave.state;
  readonly credit = new Credit(this.library.parents);
  readonly scope = this.#selection.scope;
  readonly selection = this.#selection.ids;
  readonly catalog: Catalog;
  readonly format: PatchFormat;
  readonly show: Show;
  #history: Editable = new History(emptyPatch());
  #shared: SharedPatch | undefined;
  /** Since the last checkpoint. */
  #wasEdited = false;

  constructor(show: Show, catalog: Catalog, format: PatchFormat) {
    this.format = format;
    this.show = show;
    this.catalog = catalog;
    this.lock(tabSettings.read(LOCKED) === true);
  }

  open(patch: Patch, opening: Opening): void {
    this.#begin(new History(withPlaces(patch, this.catalog), (edited) => this.#changed(edited)), opening);
  }

  /** `id` begins with `SHARED`. The library keeps a copy under it. */
  openShared(id: string, shared: SharedPatch, borrowed: boolean): void {
    this.#begin(shared.history, { bookmark: { id }, borrowed });
    this.#shared = shared;
    shared.history.changed = (patch) => this.#changed(patch);
    this.keepInLibrary();
  }

  /** Gives it a place in the library, though it has not been edited. */
  keepInLibrary(): void {
    this.#autosave.save(this.patch.value, this.patch.value, this.credit.borrowed.value);
  }

  /** Makes an example or a blank the user's own, as its first edit would. */
  adopt(): void {
    if (this.bookmark.value.template !== undefined) this.#changed(this.patch.value);
  }

  /** Puts the user's name on the open patch, if that is theirs and can be changed. */
  sign(): void {
    if (this.canSign) this.#history.amend((patch) => sign(patch, this.credit.name.value));
  }

  get canSign(): boolean {
    return this.canEdit && !this.credit.borrowed.value;
  }

  get canEdit(): boolean {
    return this.#objection === undefined;
  }

  /** The patch, with the edits of others that have arrived and were yet to be read. */
  latest(): Patch {
    this.#shared?.history.catchUp();
    return this.patch.value;
  }

  /** An edit that is refused changes nothing, and the user is told why. */
  edit(edit: Edit, gesture?: Gesture): void {
    if (!this.#refuses()) this.#apply(edit, gesture);
  }

  /** Selects the nodes that the edit names, unless it is refused. */
  editAndSelect(edit: (patch: Patch) => string[]): void {
    const before = this.patch.value;
    let ids: string[] = [];
    this.edit((patch) => (ids = edit(patch)));
    if (this.patch.value !== before) this.select(ids);
  }

  /** What it replaces becomes a version, and is one undo away too. False if it was refused. */
  restore(version: Patch): boolean {
    if (this.#refuses()) return false;
    this.storeLive(this.show.performed());
    this.#autosave.wantVersion();
    // Live values would hide the version's own.
    this.show.release();
    this.#history.edit((patch) => revert(patch, withPlaces(version, this.catalog)));
    this.show.reapply();
    return true;
  }

  undo(): void {
    if (!this.#refuses()) this.#history.undo();
  }

  redo(): void {
    if (!this.#refuses()) this.#history.redo();
  }

  lock(locked: boolean): void {
    this.show.settle(Infinity);
    this.locked.value = this.show.locked = locked;
    tabSettings.write(LOCKED, locked);
  }

  /** Stores the values that controllers have come to rest at, outside undo. The tempo comes as `/bpm`. */
  store(values: ReadonlyMap<string, unknown>): void {
    if (this.barred.value) return;
    const before = this.patch.value;
    this.#history.amend((patch) => {
      for (const [address, value] of values) {
        const { node, param } = splitAddress(address);
        if (address === '/bpm') patch.tempo = { ...patch.tempo, bpm: value as number };
        else setParam(patch, node, param, value);
      }
    });
    this.#keepLook(before);
    this.#wasEdited = true;
  }

  /** Stores live values as one undo step, at the user's wish, and so in show mode too. */
  storeLive(addresses: readonly string[]): void {
    if (this.barred.value) say('info', this.barred.value);
    else this.#apply((patch) => storeLiveValues(patch, this.show, this.catalog, addresses));
  }

  /** The patch as it looks at this moment, live values included, and without its parent. */
  onScreen(): Patch {
    return withoutParent(lookOnScreen(this.show, this.catalog));
  }

  /** For a page that may be closing: leaves all that the next one needs where it will find it. */
  suspend(): void {
    this.show.settle(Infinity);
    this.checkpoint();
    this.library.journal();
  }

  /** Called every second, so that a page that crashes comes back as it was. */
  checkpoint(): void {
    // An edit may have stopped a node through a wire, which only the frames since have shown.
    if (this.#wasEdited && this.canEdit) this.#keepLook(this.patch.value);
    this.#wasEdited = false;
    const performance = this.show.performance();
    if (performance) tabSettings.write(PERFORMANCE, { of: this.bookmark.value.id, ...performance });
  }

  /** After a reload, brings back the live values that the patch had. */
  resumePerformance(): void {
    const noted = tabSettings.read<SavedPerformance & { of: string }>(PERFORMANCE);
    if (noted?.of === this.bookmark.value.id) this.show.resumePerformance(noted);
  }

  enter(scope: string): void {
    this.#selection.enter(scope);
  }

  select(ids: Iterable<string>): void {
    this.#selection.select(ids);
  }

  /** The name by which devices, and this machine's notes, know a node. */
  identityOf(node: string): string {
    return flatten(this.patch.peek(), this.catalog).identities.get(node) ?? node;
  }

  /** The key of a note that this machine keeps about a node of the open patch. */
  settingKey(identity: string): string {
    return settingsPrefixOf(this.bookmark.peek().id) + identity;
  }

  get #objection(): string | undefined {
    return this.locked.value ? 'The patch is locked while Show mode is on.' : this.barred.value;
  }

  #refuses(): boolean {
    if (this.#objection) say('info', this.#objection);
    return this.#objection !== undefined;
  }

  /** Whatever has to be stored for the picture to open again as it now is goes into the same undo step. */
  #apply(edit: Edit, gesture: Gesture = {}): void {
    const before = this.latest();
    try {
      this.#history.edit(edit, gesture);
      const more = this.patch.value !== before && editToKeepLook(before, this.show, this.catalog);
      if (more) this.#history.edit(more, gesture);
      this.#wasEdited ||= this.patch.value !== before;
    } catch (error) {
      sayRefusal(error);
    }
  }

  #keepLook(before: Patch): void {
    const more = editToKeepLook(before, this.show, this.catalog);
    if (more) this.#history.amend(more);
  }

  #begin(history: Editable, { bookmark, borrowed, origin }: Opening): void {
    this.show.settle(Infinity);
    this.#wasEdited = false;
    this.#shared?.leave();
    this.#shared = undefined;
    this.#history = history;
    this.show.open(history.patch);
    batch(() => {
      this.credit.borrowed.value = borrowed;
      this.held.value = false;
      this.barred.value = undefined;
      this.#autosave.begin(bookmark, history.patch, origin);
      this.#publish();
      this.enter('');
      this.opened.value++;
    });
  }

  #changed(patch: Patch): void {
    const before = this.patch.value;
    batch(() => {
      // Credits are outside undo. In a room they stay as they are, whoever edits.
      const credits = this.#shared ? undefined : this.credit.afterEdit(before, patch);
      if (credits) this.#history.amend(credits);
      // An amendment has come through here with the finished patch.
      if (this.#history.patch !== patch) return;
      this.show.update(patch);
      this.#autosave.save(before, patch, this.credit.borrowed.value);
      this.#publish();
    });
  }

  #publish(): void {
    const { patch, canUndo, canRedo } = this.#history;
    this.patch.value = patch;
    this.can.value = { undo: canUndo, redo: canRedo };
  }
}
