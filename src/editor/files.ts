// Files coming into the editor and going out of it.
import type { AssetPort } from '../core/node/ports';
import { assetNodeFor } from '../core/node/wiring';
import { readBundle, unzipBundle, writeBundle } from '../core/patch/bundle';
import { addNode, setAsset } from '../core/patch/edits';
import { hashOf } from '../core/patch/hash';
import { LIMITS, megabytes } from '../core/patch/limits';
import { isLink } from '../core/patch/link';
import { embeddedIn, isPng } from '../core/patch/png';
import { readPatch, tooLarge } from '../core/patch/read';
import { Refusal } from '../core/patch/refusal';
import { FORMAT, type Pair, type Patch } from '../core/patch/schema';
import { isZip, openZip } from '../core/patch/zip';
import type { Board, DropTarget } from './canvas/board';
import type { EditorFeature, FileKind } from './feature';
import { warnOfMissingAssets, chooseFile, fileName, download, refuseUnreadable } from './file-io';
import { autoWire } from './moves/auto-wire';
import type { Patching } from './moves/patching';
import { closeSheet, sayRefusal, toasts, withProgressToast } from './overlays';
import type { Session } from './session';
import { offerBundle, openLink } from './session/opening';

/** The vertical distance between the nodes of files that are dropped together. */
export const DROP_SPACING = 220;

export class Files {
  readonly #session: Session;
  readonly #patching: Patching;
  readonly #board: Board;
  readonly #features: () => readonly EditorFeature[];

  constructor(session: Session, patching: Patching, board: Board, features: () => readonly EditorFeature[]) {
    this.#session = session;
    this.#patching = patching;
    this.#board = board;
    this.#features = features;
  }

  choosePatch(): void {
    chooseFile('.json,.zip,.png', (file) => this.#open(file));
  }

  chooseAsset(node: string, param: string, { media }: AssetPort): void {
    chooseFile(this.#kinds.find((kind) => kind.media === media)?.accept ?? '', (file) =>
      this.attach(file, param, () => node),
    );
  }

  /** Features first take the files that they read together. Of the rest, a patch opens and others become nodes. */
  async drop(files: readonly File[], dropTarget: DropTarget): Promise<void> {
    const [x, y] = dropTarget.place;
    let rest = files;
    let placed = 0;
    for (const { takeFiles } of this.#features()) {
      const taken = await takeFiles?.(rest, dropTarget);
      rest = taken?.rest ?? rest;
      placed += taken?.placed ?? 0;
    }
    for (const file of rest) this.#dropOne(file, [x, y + DROP_SPACING * placed++]).catch(sayRefusal);
  }

  /** Without `text`, the browser is asked for the clipboard. */
  async paste(text?: string): Promise<void> {
    const board = this.#board;
    try {
      const pasted = text ?? (await navigator.clipboard?.readText().catch(() => undefined));
      if (pasted === undefined)
        throw new Refusal('The browser keeps the clipboard to itself. Paste from the keyboard.');
      if (isLink(pasted)) return void (await openLink(this.#session, pasted));
      if (!this.#features().some(({ takeText }) => takeText?.(pasted, board.dropTarget())))
        this.#patching.paste(readPatch(pasted, 'The clipboard', this.#session.format), board.place());
      board.revealSelection();
    } catch (error) {
      sayRefusal(error);
    }
  }

  /** Downloads `patch` exactly as given: as JSON, or as a zip if it has media. */
  async export(patch: Patch): Promise<void> {
    const assets = await this.#session.library.assetsOf(patch);
    warnOfMissingAssets(patch, assets);
    download(
      await writeBundle({ patch, assets }, this.#session.format),
      fileName(patch, assets.size > 0 ? 'zip' : 'json'),
    );
  }

  get #kinds(): FileKind[] {
    return this.#features().flatMap(({ fileKinds = [] }) => fileKinds);
  }

  async #dropOne(file: File, [x, y]: Pair): Promise<void> {
    const media = await this.#mediaOf(file);
    if (!media) return this.#open(file);
    const { scope, selection, catalog } = this.#session;
    const { type, param } = assetNodeFor(catalog, media);
    await this.attach(file, param, (patch) => {
      const at: Pair = [Math.round(x), Math.round(y)];
      const id = addNode(patch, { type, label: file.name.replace(/\.\w+$/, ''), at }, scope.value);
      autoWire(patch, catalog, id, selection.value);
      return id;
    });
  }

  /** Returns the file's kind of media, or undefined if it should be opened as a patch. */
  async #mediaOf(file: File): Promise<string | undefined> {
    if ((await isPng(file).catch(refuseUnreadable(file))) && (await embeddedIn(file, file.name))) return undefined;
    const matching = this.#kinds.find(({ matches }) => matches?.(file));
    if (matching) return matching.media;
    const start = await file.slice(0, LIMITS.patchBytes).text().catch(refuseUnreadable(file));
    if (start.startsWith('PK') || start.includes(`"${FORMAT}"`)) return undefined;
    const fallbackKind = this.#kinds.find(({ check }) => check);
    await fallbackKind?.check?.(file);
    return fallbackKind?.media;
  }

  async #open(file: File): Promise<void> {
    const { format } = this.#session;
    const zip = (await isZip(file).catch(refuseUnreadable(file))) ? await openZip(file, file.name) : undefined;
    for (const { takeZip } of this.#features()) if (zip && (await takeZip?.(zip))) return;
    const bundle = await withProgressToast(
      `Reading ${file.name}…`,
      zip ? unzipBundle(zip, format) : readBundle(file, file.name, format),
    );
    toasts.value = toasts.value.filter(({ action }) => action);
    await offerBundle(this.#session, bundle);
    closeSheet();
  }

  /** Stores a file and sets a node's `param` to it. Media is limited so that an export can always be opened again. */
  async attach(file: File, param: string, findOrAddNode: (patch: Patch) => string): Promise<void> {
    const maxBytes = LIMITS.mediaBytes;
    if (file.size > maxBytes) throw tooLarge(file.name, file.size, maxBytes);
    const opened = this.#session.opened.value;
    const content = file.slice(0, file.size, file.type);
    const hash = await withProgressToast(`Reading ${file.name}…`, hashOf(content).catch(refuseUnreadable(file)));
    const assets = (await this.#session.library.assetsOf(this.#session.patch.value)).set(hash, content);
    if ([...assets.values()].reduce((sum, { size }) => sum + size, 0) > maxBytes) {
      throw new Refusal(`With ${file.name}, this patch's media would pass the limit of ${megabytes(maxBytes)}.`);
    }
    this.#session.library.saveAsset(hash, content);
    // Until the asset is stored, it is read from the user's file, which may be moved or changed.
    await this.#session.library.flushed();
    if (opened !== this.#session.opened.value) return;
    let node = '';
    this.#session.edit((patch) =>
      setAsset(patch, (node = findOrAddNode(patch)), param, hash, { name: file.name, type: file.type }),
    );
    this.#session.select([node]);
  }
}
