// The patch that is open, and the one way by which it is changed.
import { batch, signal } from '@preact/signals';
import { tabSettings } from '../../core/browser/settings';
import { flatten } from '../../core/compile/flatten';
import type { Catalog } from '../../core/node/definition';
import { Memo } from '../../core/node/memo';
import { freshId, setParam } from '../../core/patch/edits';
import { History, type Edit, type Editable, type Gesture } from '../../core/patch/history';
import type { RecordDetails } from '../../core/patch/records';
import { revert, sign, withoutParent } from '../../core/patch/remix';
import { emptyPatch, splitAddress, type Patch } from '../../core/patch/schema';
import type { PatchFormat } from '../../core/patch/sections';
import type { SavedPerformance } from '../../core/show/automation';
import { editToKeepLook, lookOnScreen, storeLiveValues } from '../../core/show/look';
import type { Show } from '../../core/show/show';
import { SHARED, type Bookmark } from '../../core/storage/bookmarks';
import { settingsPrefixOf } from '../../core/storage/library';
import { withPlaces } from '../moves/arrange';
import { say, sayRefusal } from '../overlays';
import { Autosave } from './autosave';
import { Credit } from './credit';
import { Selection } from './selection';

/** A patch that others edit too. */
interface SharedPatch {
  history: Editable & { changed(patch: Patch): void; catchUp(): void };
  /** Called before another patch is opened. */
  leave(): void;
}

interface OpenOptions {
  bookmark: Bookmark;
  /** The patch is an example or somebody else's. */
  borrowed: boolean;
  origin?: RecordDetails['origin'];
}

/** The tab setting for whether show mode is on. */
const LOCKED_KEY = 'locked';
/** The tab setting for what was being performed when the page closed. */
const PERFORMANCE_KEY = 'performance';

export class Session {
  readonly patch = signal<Patch>(emptyPatch());
  /** Counts the patches that have been opened, for whatever starts afresh with each. */
  readonly opened = signal(0);
  readonly can = signal({ undo: false, redo: false });
  /** Show mode: the stored patch cannot change. */
  readonly locked = signal(false);
  /** The patch hung the GPU when it last ran, so it is not compiled or drawn until the user says so. */
  readonly heldAfterHang = signal(false);
  /** Why this user may not edit the shared patch just now. */
  readonly sharedLockReason = signal<string | undefined>(undefined);
  /**
   * In a room, opens the shared patch of which record `id` is the local copy. Resolves to false if that is unavailable.
   */
  rejoin: ((id: string) => Promise<boolean>) | undefined;
  /** Is offered each value that the user sets, in its stored form. Returns whether it has dealt with it, as a track does. */
  takeParameter: ((address: string, value: unknown, gesture?: Gesture) => boolean) | undefined;
  /** Whether a parameter's moves are being recorded, and so are not to be stored as its value. */
  isRecorded: ((address: string) => boolean) | undefined;
  /** Called before the patch is locked, replaced or closed, for edits that are still under way to be finished. */
  readonly beforeLeaving = new Set<() => void>();
  readonly #autosave = new Autosave();
  readonly #selection = new Selection(this.patch, () => this.catalog);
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
  readonly #controllerGesture = new Memo<Gesture>();
  /** Whether the patch has been edited since the last checkpoint. */
  #wasEdited = false;

  constructor(show: Show, catalog: Catalog, format: PatchFormat) {
    this.format = format;
    this.show = show;
    this.catalog = catalog;
    this.lock(tabSettings.read(LOCKED_KEY) === true);
  }

  open(patch: Patch, options: OpenOptions): void {
    this.#begin(new History(withPlaces(patch, this.catalog), (edited) => this.#changed(edited)), options);
  }

  /** `id` begins with `SHARED`. The library keeps a copy of the patch under that id. */
  openShared(id: string, shared: SharedPatch, borrowed: boolean): void {
    this.#begin(shared.history, { bookmark: { id }, borrowed });
    this.#shared = shared;
    shared.history.changed = (patch) => this.#changed(patch);
    this.keepInLibrary();
  }

  /**
   * Returns the id to give a node that would best be called `name`. In a shared patch it has a random suffix: of two
   * nodes that two people added under one id, one would overwrite the other.
   */
  idFor(name: string): string {
    return this.bookmark.peek().id.startsWith(SHARED) ? freshId(name, () => false) : name;
  }

  /** Saves the open patch in the library, even though it has not been edited. */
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
    return this.#readOnlyReason === undefined;
  }

  /** Returns whether the patch cannot be edited just now, and if so tells the user why. */
  refuseIfReadOnly(): boolean {
    if (this.#readOnlyReason) say('info', this.#readOnlyReason);
    return this.#readOnlyReason !== undefined;
  }

  /** The patch, with the edits of others that have arrived and were yet to be read. */
  latest(): Patch {
    this.#shared?.history.catchUp();
    return this.patch.value;
  }

  /** An edit that is refused changes nothing, and the user is told why. */
  edit(edit: Edit, gesture?: Gesture): void {
    if (!this.refuseIfReadOnly()) this.#apply(edit, gesture);
  }

  /** Brings part of the patch up to date with its source elsewhere, outside undo. It does so in show mode too. */
  follow(edit: Edit): void {
    if (!this.sharedLockReason.value) this.#history.amend(edit);
  }

  /** Applies an edit, and selects the nodes whose ids it returns, unless the edit is refused. */
  editAndSelect(edit: (patch: Patch) => string[], gesture?: Gesture): void {
    const before = this.patch.value;
    let ids: string[] = [];
    this.edit((patch) => (ids = edit(patch)), gesture);
    if (this.patch.value !== before) this.select(ids);
  }

  /**
   * Restores a version. The patch that it replaces becomes a version, and is one undo away too. Returns false if
   * refused.
   */
  restore(version: Patch): boolean {
    if (this.refuseIfReadOnly()) return false;
    this.storeLive(this.show.performed());
    this.#autosave.versionNextChange();
    // Live values would hide the version's own.
    this.show.release();
    this.#history.edit((patch) => revert(patch, withPlaces(version, this.catalog)));
    this.show.reapply();
    return true;
  }

  undo(): void {
    if (this.refuseIfReadOnly()) return;
    // A control that is still moving is the last thing that was done.
    this.show.storeSettled(Infinity);
    this.#history.undo();
  }

  redo(): void {
    if (!this.refuseIfReadOnly()) this.#history.redo();
  }

  lock(locked: boolean): void {
    this.#finishEdits();
    this.locked.value = this.show.locked = locked;
    tabSettings.write(LOCKED_KEY, locked);
  }

  /**
   * Stores the values that controllers have come to rest at. The tempo comes as `/bpm`. Moves of the same controls, with
   * no other edit between them, are one undo step.
   */
  store(values: ReadonlyMap<string, unknown>): void {
    if (this.sharedLockReason.value) return;
    const { storedBpm } = this.show;
    const gesture = this.#controllerGesture.get([...values.keys()].toSorted(), () => ({}));
    this.#apply((patch) => {
      for (const [address, value] of values) {
        if (this.isRecorded?.(address)) continue;
        const { node, param } = splitAddress(address);
        if (address !== '/bpm') setParam(patch, node, param, value);
        else if (value !== storedBpm) patch.tempo = { ...patch.tempo, bpm: value as number };
      }
    }, gesture);
  }

  /** Stores live values as one undo step. The user asks for this explicitly, so it works in show mode too. */
  storeLive(addresses: readonly string[]): void {
    if (this.sharedLockReason.value) say('info', this.sharedLockReason.value);
    else this.#apply((patch) => storeLiveValues(patch, this.show, this.catalog, addresses));
  }

  /** The patch as it looks at this moment, live values included, and without its parent. */
  onScreen(): Patch {
    return withoutParent(lookOnScreen(this.show, this.catalog));
  }

  /** Called when the page may be closing. Saves all that the next page needs in order to resume. */
  suspend(): void {
    this.#finishEdits();
    this.checkpoint();
    this.library.journal();
  }

  /** Called every second, so that a page that crashes comes back as it was. */
  checkpoint(): void {
    // An edit may have stopped a node through a wire, which only shows once some frames have run.
    if (this.#wasEdited && this.canEdit) this.#keepLook(this.patch.value);
    this.#wasEdited = false;
    const performance = this.show.performance();
    if (performance) tabSettings.write(PERFORMANCE_KEY, { of: this.bookmark.value.id, ...performance });
  }

  /** After a reload, brings back the live values that the patch had. */
  resumePerformance(): void {
    const saved = tabSettings.read<SavedPerformance & { of: string }>(PERFORMANCE_KEY);
    if (saved?.of === this.bookmark.value.id) this.show.resumePerformance(saved);
  }

  enter(scope: string): void {
    this.#selection.enter(scope);
  }

  select(ids: Iterable<string>): void {
    this.#selection.select(ids);
  }

  /** The name by which devices and local settings know a node. */
  identityOf(node: string): string {
    return flatten(this.patch.peek(), this.catalog).identities.get(node) ?? node;
  }

  /** The key of the local setting for a node of the open patch. */
  settingKey(identity: string): string {
    return settingsPrefixOf(this.bookmark.peek().id) + identity;
  }

  get #readOnlyReason(): string | undefined {
    return this.locked.value ? 'The patch is locked while Show mode is on.' : this.sharedLockReason.value;
  }

  /**
   * Applies an edit. Anything else that must be stored for the patch to reopen with the same look joins the same undo
   * step.
   */
  #apply(edit: Edit, gesture: Gesture = {}): void {
    const before = this.latest();
    try {
      this.#history.edit(edit, gesture);
      const lookEdit = this.patch.value !== before && editToKeepLook(before, this.show, this.catalog);
      if (lookEdit) this.#history.edit(lookEdit, gesture);
      this.#wasEdited ||= this.patch.value !== before;
    } catch (error) {
      sayRefusal(error);
    }
  }

  #finishEdits(): void {
    for (const finish of this.beforeLeaving) finish();
    this.show.storeSettled(Infinity);
  }

  #keepLook(before: Patch): void {
    const lookEdit = editToKeepLook(before, this.show, this.catalog);
    if (lookEdit) this.#history.amend(lookEdit);
  }

  #begin(history: Editable, { bookmark, borrowed, origin }: OpenOptions): void {
    this.#finishEdits();
    this.#wasEdited = false;
    this.#shared?.leave();
    this.#shared = undefined;
    this.#history = history;
    this.show.open(history.patch);
    batch(() => {
      this.credit.borrowed.value = borrowed;
      this.heldAfterHang.value = false;
      this.sharedLockReason.value = undefined;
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
      // Amending the credits called this method again, and that call has already handled the final patch.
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
