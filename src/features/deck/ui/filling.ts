// The ways of filling a deck's slots: files, folders, patches and wires.
import { signal } from '@preact/signals';
import { mediaFolders, keepFolder, type MediaFolder, type FolderHandle } from '../../../core/browser/media-folders';
import { append } from '../../../core/collections';
import { plainDefinition } from '../../../core/compile/definitions';
import { setFiles, addSources, type AssetKeys } from '../../../core/files/add';
import { baseName, stemOf, folderOf, type IncomingFile, type FileNode } from '../../../core/files/kind';
import { linkedKey, isMediaPath } from '../../../core/files/media-folder';
import { naturalOrder } from '../../../core/files/open';
import type { Catalog } from '../../../core/node/definition';
import { counted } from '../../../core/node/names';
import { mediaOf, typeWith } from '../../../core/node/wiring';
import { addNode, connect, setAsset } from '../../../core/patch/edits';
import type { Edit, Gesture } from '../../../core/patch/history';
import { readPatch } from '../../../core/patch/parse';
import { Refusal } from '../../../core/patch/refusal';
import { nodeOf, localId, emptyPatch, type Patch, type PatchNode, type Pair } from '../../../core/patch/schema';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { checkSize } from '../../../core/patch/size';
import { loadExamples } from '../../../core/storage/examples';
import { acceptStored } from '../../../core/storage/library';
import { DRAGGED_PATCH, droppedFiles } from '../../../editor/file-io';
import { ask } from '../../../editor/importing/dialogs';
import { withPlaces } from '../../../editor/moves/arrange';
import { sayRefusal, sayWarning, overlay, type Choice } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { CAMERA_NODE } from '../../media/devices';
import { DECK_LIMITS, CLIP_NODE } from '../devices';
import { addPatchSlot, addSlot, addWireSlot, removeSlot } from '../edits';
import type { Cell } from '../grid';
import type { DeckView } from './view';

const NODE_SPACING = 220;
const MOST_EXPOSED = 16;

/** Adds slots from one cell on, all as one undo step. Only the first may take the place of what is there. */
export class Filling {
  readonly #view: DeckView;
  readonly #session: Session;
  readonly #deck: string;
  readonly #cell: Cell;
  readonly #gesture: Gesture = {};
  readonly #opened: number;
  #replaces = true;

  constructor(view: DeckView, deck: string, cell: Cell) {
    this.#view = view;
    this.#session = view.parts.session;
    this.#deck = deck;
    this.#cell = cell;
    this.#opened = this.#session.opened.peek();
  }

  addPatch(source: Patch): void {
    const placed = withPlaces(source, this.#session.catalog);
    this.#add((patch) => addPatchSlot(patch, this.#deck, this.#cell, placed));
  }

  addWire(wire: string): void {
    this.#add((patch) => addWireSlot(patch, this.#deck, this.#cell, wire));
  }

  /** A clip or a picture becomes a clip's slot, and any other file with a picture a small patch of its own. */
  addFiles(files: readonly IncomingFile[]): Promise<void> {
    const { catalog } = this.#session;
    return this.#view.parts.files.giveTo(files, {
      accepts: ({ node }) =>
        ['field', 'scene'].includes(plainDefinition(catalog, node)?.outputs.out?.kind ?? '') &&
        !isFilter(node, catalog),
      refusal: 'has no picture of its own to put in a slot. Drop it on the graph.',
      addPatch: (patch) => this.addPatch(patch),
      add: (opened, keys) =>
        this.#add((patch) => {
          const media = mediaOf(plainDefinition(catalog, opened.node), 'file');
          if (media !== 'video' && media !== 'image') return this.#addAround(patch, opened, keys);
          const id = addSlot(patch, this.#deck, this.#cell, clipNode(opened.node.label, media === 'image'));
          setFiles(patch, id, opened, keys);
        }),
    });
  }

  /** Call this within the event. A browser that can keep a dropped folder is offered to play from there. */
  async drop(data: DataTransfer): Promise<void> {
    const text = data.getData(DRAGGED_PATCH);
    if (text) return this.addPatch(readPatch(text, 'That patch', this.#session.format));
    const asked = Array.from(
      data.items as Iterable<DataTransferItem & { getAsFileSystemHandle?(): Promise<FolderHandle | null> }>,
      (item) => (item.webkitGetAsEntry()?.isDirectory ? item.getAsFileSystemHandle?.().catch(() => null) : undefined),
    );
    const files = await droppedFiles(data);
    for (const handle of await Promise.all(asked)) {
      if (!handle || !this.#session.canEdit) continue;
      const options = [
        { id: 'link', label: 'Play them from the folder' },
        { id: 'copy', label: 'Copy them into the browser' },
      ];
      if ((await ask({ message: `“${handle.name}” can become a media folder of this machine.`, options })) === 'link')
        await keepFolder(handle as FolderHandle);
    }
    await this.addFiles(files);
  }

  /** Offers each folder within the media folders that holds clips or pictures. */
  async chooseFolder(at: Pair): Promise<void> {
    const choices: Choice[] = [];
    for (const folder of await mediaFolders()) {
      const byFolder = new Map<string, string[]>();
      for (const path of (await folder.paths(sayWarning)).toSorted(naturalOrder))
        if (isMediaPath(path, false)) append(byFolder, folderOf(path), path);
      for (const [name, paths] of byFolder) {
        const run = (): void => void this.#addLinked(folder, paths).catch(sayRefusal);
        choices.push({
          title: name.slice(0, -1) || folder.name,
          group: folder.name,
          hint: counted(paths.length, 'file'),
          run,
        });
      }
    }
    if (choices.length === 0) return this.#view.parts.showMedia();
    overlay.value = {
      kind: 'palette',
      at,
      label: 'Search folders',
      prompt: 'Search the media folders',
      choices: signal(choices),
    };
  }

  async #addLinked(folder: MediaFolder, paths: readonly string[]): Promise<void> {
    const entries = await Promise.all(
      paths.slice(0, DECK_LIMITS.columns + 1).map(async (path) => {
        const file = await folder.open(path);
        file?.release();
        const entry = { name: baseName(path), type: '', path, size: file?.size ?? 0 };
        return [await linkedKey(path, entry.size), entry] as const;
      }),
    );
    this.#add((patch) => {
      for (const [key, entry] of entries) {
        const isStill = /\.(png|jpe?g|avif|svg)$/i.test(entry.name);
        setAsset(
          patch,
          addSlot(patch, this.#deck, this.#cell, clipNode(stemOf(entry.name), isStill)),
          'file',
          key,
          entry,
        );
      }
    });
  }

  #add(edit: Edit): void {
    if (this.#opened !== this.#session.opened.peek()) return;
    this.#session.edit((patch) => {
      if (!nodeOf(patch, this.#deck)) return;
      if (this.#replaces) removeSlot(patch, this.#deck, this.#cell, this.#session.format);
      edit(patch);
      checkSize(patch);
    }, this.#gesture);
    this.#replaces = false;
  }

  /** Its knobs are exposed, and a picture that it wants comes from a camera. */
  #addAround(patch: Patch, opened: FileNode, keys: AssetKeys): void {
    const { catalog } = this.#session;
    const { node, pictureInputs = [] } = opened;
    const { inputs = {}, outputs = {} } = plainDefinition(catalog, node) ?? {};
    const stage = patch.stage ?? DEFAULT_STAGE;
    const scope = `${addPatchSlot(patch, this.#deck, this.#cell, { ...emptyPatch(), title: node.label ?? '', stage })}/`;
    const add = (added: PatchNode, column: number, row = 0): string =>
      addNode(patch, { ...added, at: [column * NODE_SPACING, row * NODE_SPACING] }, scope);
    const knobs = Object.entries(inputs).filter(
      ([, port]) => port.rate !== 'structural' && port.kind !== 'field' && 'default' in port && !('clock' in port),
    );
    let last = add(
      {
        ...node,
        exposed: knobs
          .slice(0, MOST_EXPOSED)
          .map(([name]) => name)
          .toSorted(),
      },
      0,
    );
    setFiles(patch, last, opened, keys);
    addSources(patch, last, opened, (type, index) => add({ type }, -1, index + 1));
    const camera = pictureInputs.length > 0 ? add({ type: CAMERA_NODE }, -1) : '';
    for (const input of pictureInputs) connect(patch, `${camera}.out`, last, input);
    const displays = outputs.out?.kind === 'scene' ? (['scene', 'field'] as const) : (['field'] as const);
    for (const [index, shows] of displays.entries())
      last = add({ type: typeWith(catalog, 'shows', shows), inputs: { source: `${localId(last)}.out` } }, index + 1);
  }
}

function clipNode(label: string | undefined, isStill: boolean): PatchNode {
  return { type: CLIP_NODE, ...(label && { label }), ...(isStill && { params: { fit: 'contain' } }) };
}

/** A LUT, for one, only changes a picture that it is given. */
function isFilter(node: PatchNode, catalog: Catalog): boolean {
  const definition = plainDefinition(catalog, node);
  return !definition?.specialise && definition?.inputs.source?.kind === 'field';
}

/** Opens a palette of the user's patches and the examples. */
export function choosePatch(session: Session, at: Pair, use: (patch: Patch) => void): void {
  const choices = signal<Choice[]>([]);
  const choiceOf = (group: string, patch: Patch): Choice => ({
    title: patch.title || 'Untitled',
    group,
    hint: patch.author,
    doc: patch.about,
    run: () => use(withPlaces(patch, session.catalog)),
  });
  overlay.value = { kind: 'palette', at, label: 'Search patches', prompt: 'Search patches', choices };
  void Promise.all([session.library.list(), loadExamples(session.format)]).then(([records, examples]) => {
    const own = records.flatMap((record) => {
      const patch = acceptStored(record, session.format);
      return patch instanceof Refusal || record.id === session.bookmark.peek().id ? [] : choiceOf('Yours', patch);
    });
    choices.value = [...own, ...Array.from(examples.values(), (patch) => choiceOf('Examples', patch))];
  });
}
