// Files coming into the editor and going out of it.
import type { RuntimeFeature } from '../core/browser/feature';
import type { FileKind, IncomingFile } from '../core/files/kind';
import type { AssetPort } from '../core/node/ports';
import { writeBundle } from '../core/patch/bundle';
import { isLink } from '../core/patch/link';
import { readPatch } from '../core/patch/parse';
import { Refusal } from '../core/patch/refusal';
import { FORMAT, type Patch } from '../core/patch/schema';
import type { Board, DropTarget } from './canvas/board';
import type { EditorFeature } from './feature';
import { chooseFiles, fileName, warnOfMissingAssets, download } from './file-io';
import type { Importer, NodeDestination } from './importing/importer';
import type { Patching } from './moves/patching';
import { sayRefusal, toasts, closeSheet } from './overlays';
import type { Session } from './session';
import { openLink, offerBundle } from './session/opening';

export class Files {
  readonly #session: Session;
  readonly #patching: Patching;
  readonly #board: Board;
  readonly #features: () => readonly EditorFeature[];
  readonly #readers: FileReaders;

  constructor(
    session: Session,
    patching: Patching,
    board: Board,
    features: () => readonly EditorFeature[],
    readers: FileReaders,
  ) {
    this.#session = session;
    this.#patching = patching;
    this.#board = board;
    this.#features = features;
    this.#readers = readers;
  }

  /** Opens whatever a drop would. */
  choose(): void {
    chooseFiles(async (files) => {
      await this.drop(files, this.#board.dropTarget());
      this.#board.revealSelection();
    });
  }

  chooseAsset(node: string, param: string, port: AssetPort): void {
    chooseFiles(async (files) => (await this.#importer()).replace(node, param, port, files));
  }

  /** A patch opens, and other files become nodes. */
  async drop(files: readonly IncomingFile[], target: DropTarget): Promise<void> {
    const { patches, others } = await (
      await import('./importing/patch-files')
    ).findPatches(files, this.#session.format, this.#features());
    for (const read of patches) {
      const bundle = await read().catch(sayRefusal);
      if (!bundle) continue;
      toasts.value = toasts.value.filter(({ action }) => action);
      await offerBundle(this.#session, bundle);
      closeSheet();
    }
    if (others.length > 0) await (await this.#importer()).add(others, target);
  }

  /** Gives files to a place other than the canvas, which takes patches too. Their media has been stored by then. */
  async giveTo(
    files: readonly IncomingFile[],
    destination: NodeDestination & { addPatch(patch: Patch): void },
  ): Promise<void> {
    const { library, format, opened } = this.#session;
    if (this.#session.refuseIfReadOnly()) return;
    const before = opened.value;
    const { patches, others } = await (await import('./importing/patch-files')).findPatches(files, format, []);
    for (const read of patches) {
      const bundle = await read().catch(sayRefusal);
      for (const [hash, content] of bundle?.assets ?? []) library.saveAsset(hash, content);
      await library.flushed();
      if (bundle && opened.value === before) destination.addPatch(bundle.patch);
    }
    if (others.length > 0 && opened.value === before) await (await this.#importer()).addTo(others, destination);
  }

  /** Without `text`, the browser is asked for the clipboard. */
  async paste(text?: string): Promise<void> {
    const board = this.#board;
    try {
      const pasted = text ?? (await navigator.clipboard?.readText().catch(() => undefined));
      if (pasted === undefined)
        throw new Refusal('The browser keeps the clipboard to itself. Paste from the keyboard.');
      if (isLink(pasted)) return void (await openLink(this.#session, pasted));
      if (pasted.includes(`"${FORMAT}"`) || !(await (await this.#importer()).paste(pasted, board.dropTarget())))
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

  async #importer(): Promise<Importer> {
    const [importing, kinds] = await Promise.all([import('./importing/importer'), this.#readers.kinds()]);
    return new importing.Importer(this.#session, kinds, this.#readers.checks);
  }
}

/** What the app knows of files, from its features. */
export interface FileReaders {
  kinds(): Promise<readonly FileKind[]>;
  checks: NonNullable<RuntimeFeature['fileChecks']>;
}
