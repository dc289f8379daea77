// The history of a patch that several people edit. Undo takes back this page's own edits, and nobody else's.
import { produce } from 'immer';
import * as Y from 'yjs';
import type { Catalog } from '../../core/node/definition';
import { copy } from '../../core/patch/copy';
import type { Edit, Editable, Gesture } from '../../core/patch/history';
import { acceptPatch } from '../../core/patch/read';
import { Refusal } from '../../core/patch/refusal';
import type { Patch } from '../../core/patch/schema';
import type { PatchFormat } from '../../core/patch/sections';
import { PatchDocument } from './document';
import { isPlainJson } from './repair';

const EDIT = Symbol('edit');
const AMEND = Symbol('amend');

export class SharedHistory implements Editable {
  readonly document: PatchDocument;
  changed: (patch: Patch) => void = () => {};
  /** Called for this page's own edits, before `changed` is. */
  edited: (before: Patch, after: Patch) => void = () => {};
  readonly #undo: Y.UndoManager;
  readonly #catalog: Catalog;
  readonly #format: PatchFormat;
  #patch: Patch;
  #gesture: Gesture | undefined;
  #stale = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(doc: Y.Doc, catalog: Catalog, format: PatchFormat) {
    this.#format = format;
    this.#catalog = catalog;
    this.document = new PatchDocument(doc, format, () => {
      // A burst of other people's edits is read once.
      if (!this.#stale) this.#timer = setTimeout(() => this.catchUp());
      this.#stale = true;
    });
    this.#undo = new Y.UndoManager(this.document.roots, { trackedOrigins: new Set([EDIT]), captureTimeout: Infinity });
    this.#patch = this.document.read();
    doc.on('destroy', () => clearTimeout(this.#timer));
  }

  get patch(): Patch {
    return this.#patch;
  }

  get canUndo(): boolean {
    return this.#undo.canUndo();
  }

  get canRedo(): boolean {
    return this.#undo.canRedo();
  }

  edit(edit: Edit, gesture?: Gesture): void {
    if (!gesture || gesture !== this.#gesture) this.#undo.stopCapturing();
    this.#gesture = gesture;
    this.#apply(edit, EDIT);
  }

  amend(edit: Edit): void {
    this.#apply(edit, AMEND);
  }

  undo(): void {
    this.#step('undo');
  }

  redo(): void {
    this.#step('redo');
  }

  /** Reads the patch again, if the document has changed. */
  catchUp(): void {
    if (!this.#stale) return;
    clearTimeout(this.#timer);
    this.#stale = false;
    this.changed((this.#patch = this.document.read()));
  }

  #step(direction: 'undo' | 'redo'): void {
    this.#gesture = undefined;
    this.#undo[direction]();
    // Yjs skips steps that others have wholly overwritten, so `canUndo` may change though the patch does not.
    this.#stale = true;
    this.catchUp();
  }

  #apply(edit: Edit, origin: symbol): void {
    this.catchUp();
    const before = this.#patch;
    const after = produce(before, (draft: Patch) => void edit(draft));
    if (after === before) return;
    this.document.write(before, checkShareable(after, this.#format), this.#catalog, origin);
    this.edited(before, after);
    this.catchUp();
  }
}

/** Returns the validated patch, or throws. A room disconnects a page that sends what this refuses. */
export function checkShareable(patch: unknown, format: PatchFormat): Patch {
  const accepted = acceptPatch(patch, 'The patch', format);
  if (!isPlainJson(copy(accepted))) throw new Refusal('The patch is nested too deeply for a room.');
  return accepted;
}
