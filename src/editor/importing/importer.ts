// Turns files into nodes of the open patch, once they have been read, decoded and stored.
import { assetFileOf } from '../../core/browser/asset-file';
import type { RuntimeFeature } from '../../core/browser/feature';
import { MediaIndex } from '../../core/browser/media-index';
import { plainDefinition } from '../../core/compile/definitions';
import { setFiles, addSources, replaceFile, type AssetKeys } from '../../core/files/add';
import type { FileNode, FileKind, IncomingFile } from '../../core/files/kind';
import { LINKED_MEDIA, linkedKey } from '../../core/files/media-folder';
import { openFiles, openOne, filesIn, kindsOf, naturalOrder, type Opened } from '../../core/files/open';
import { sampleOf } from '../../core/files/sample';
import type { AssetPort } from '../../core/node/ports';
import { mediaOf } from '../../core/node/wiring';
import { addNode } from '../../core/patch/edits';
import { hashOf } from '../../core/patch/hash';
import type { Gesture } from '../../core/patch/history';
import { megabytes, LIMITS } from '../../core/patch/limits';
import { tooLarge } from '../../core/patch/read';
import { Refusal, messageOf } from '../../core/patch/refusal';
import { nodeOf } from '../../core/patch/schema';
import { openZip } from '../../core/patch/zip';
import type { DropTarget } from '../canvas/board';
import { CARD } from '../cards';
import { refuseUnreadable } from '../file-io';
import { COLUMN_GAP } from '../moves/arrange';
import { autoWire } from '../moves/auto-wire';
import { putOnWire, splicePortsFor } from '../moves/rewiring';
import { withProgressToast, closeSheet, sayWarning } from '../overlays';
import type { Session } from '../session';
import { ask, report } from './dialogs';

/** The vertical distance between the nodes of files that are dropped together. */
const DROP_SPACING = 220;
const NODES_IN_A_COLUMN = 6;
/** More nodes than this are added only after a question, since a large folder is easily dropped by mistake. */
const MANY_NODES = 24;
const CLIPBOARD = 'The clipboard';

/** A place other than the canvas to which files can be given. */
export interface NodeDestination {
  accepts(opened: FileNode): boolean;
  /** Why it does not, as the end of a sentence. */
  refusal: string;
  add(opened: FileNode, keys: AssetKeys): void;
}

export class Importer {
  readonly #session: Session;
  readonly #kinds: readonly FileKind[];
  readonly #checks: NonNullable<RuntimeFeature['fileChecks']>;
  /** The patch that was open when the files came. If another is opened meanwhile, it is left alone. */
  readonly #opened: unknown;
  /** All that one drop adds is one undo step. */
  readonly #gesture: Gesture = {};
  #mediaIndex: Promise<MediaIndex> | undefined;
  #stored: Map<string, Blob> | undefined;

  constructor(session: Session, kinds: readonly FileKind[], checks: NonNullable<RuntimeFeature['fileChecks']>) {
    this.#session = session;
    this.#kinds = kinds;
    this.#checks = checks;
    this.#opened = session.opened.value;
  }

  async add(files: readonly IncomingFile[], target: DropTarget): Promise<void> {
    if (this.#session.refuseIfReadOnly()) return;
    const { nodes, refusals } = await openFiles(files, { kinds: this.#kinds, ask });
    if (nodes.length > MANY_NODES) {
      const options = [
        { id: 'all', label: 'Add them all' },
        { id: 'none', label: 'Cancel' },
      ];
      if ((await ask({ message: `These files make ${nodes.length} nodes.`, options })) === 'none') return;
    }
    const selection = this.#session.selection.value;
    const [x, y] = target.place;
    await this.#addEach({ nodes, refusals }, (opened, keys, placed) => {
      const column = Math.floor(placed / NODES_IN_A_COLUMN) * (CARD.width + COLUMN_GAP);
      const place = [x + column, y + DROP_SPACING * (placed % NODES_IN_A_COLUMN)] as const;
      if (nodes.length > 1 || !this.#replaceIn(target.over, opened, keys))
        this.#place(opened, keys, placed === 0 ? target : { place }, selection);
    });
  }

  /** Hands the files' nodes to `destination` in the order of their names, instead of putting them on the canvas. */
  async addTo(files: readonly IncomingFile[], destination: NodeDestination): Promise<void> {
    const { nodes, refusals } = await withProgressToast(
      'Reading the files…',
      openFiles(files, { kinds: this.#kinds, ask }),
    );
    const accepted = nodes
      .toSorted((a, b) => naturalOrder(a.path, b.path))
      .filter(({ path, ...opened }) => destination.accepts(opened) || !refusals.push(`${path} ${destination.refusal}`));
    await this.#addEach({ nodes: accepted, refusals }, destination.add);
  }

  /** `add` is told how many have been added before. */
  async #addEach(
    { nodes, refusals }: Opened,
    add: (opened: FileNode, keys: AssetKeys, placed: number) => void,
  ): Promise<void> {
    const notes: string[] = [];
    let placed = 0;
    for (const { path, ...opened } of nodes) {
      try {
        if (path === CLIPBOARD) delete opened.node.label;
        const keys = await withProgressToast(`Reading ${path}…`, this.#store(opened));
        if (this.#opened !== this.#session.opened.value) return;
        add(opened, keys, placed++);
        notes.push(...(opened.notes ?? []).map((note) => `${path}: ${note}`));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusals.push(error.message);
      }
    }
    if (placed > 0) closeSheet();
    report(refusals, notes);
  }

  /** Returns false if the text is of no kind that a feature knows. */
  async paste(text: string, target: DropTarget): Promise<boolean> {
    const file = { path: CLIPBOARD, content: new Blob([text]) };
    if ((await kindsOf(await sampleOf(file), { kinds: this.#kinds })).length === 0) return false;
    await this.add([file], target);
    return true;
  }

  async replace(node: string, param: string, port: AssetPort, chosen: readonly IncomingFile[]): Promise<void> {
    if (this.#session.refuseIfReadOnly()) return;
    const [first] = chosen as [IncomingFile];
    const isArchive = chosen.length === 1 && (await sampleOf(first)).format.ext === 'zip';
    const files = isArchive ? await filesIn(await openZip(first.content, first.path)) : chosen;
    const name = chosen.length === 1 ? first.path : 'That choice';
    const opened = await openOne(files, name, { kinds: this.#kinds, ask, wanted: [port.media] });
    const { file: key = '' } = await withProgressToast(`Reading ${first.path}…`, this.#store(opened));
    if (this.#opened !== this.#session.opened.value) return;
    this.#session.editAndSelect((patch) => (replaceFile(patch, node, param, port, opened, key), [node]));
    report([], opened.notes ?? []);
  }

  /** Stored media is limited so that an export can always be opened again. A file of a media folder gets its `path`. */
  async #store({ node, assets = {} }: FileNode): Promise<AssetKeys> {
    const { library, patch, catalog } = this.#session;
    const maxBytes = LIMITS.mediaBytes;
    const keys: Record<string, string> = {};
    const media = (this.#stored ??= await library.assetsOf(patch.value));
    for (const [param, asset] of Object.entries(assets)) {
      const { name, type } = asset;
      const kind = mediaOf(plainDefinition(catalog, node), param);
      const path =
        LINKED_MEDIA.includes(kind) &&
        (await (await (this.#mediaIndex ??= MediaIndex.build(sayWarning))).pathOf(name, asset.content));
      if (Object.keys(patch.value.assets ?? {}).length >= LIMITS.assets)
        throw new Refusal(`With ${name}, this patch would pass the limit of ${LIMITS.assets} files.`);
      if (path) {
        await this.#decode(kind, name, asset.content.slice(0, asset.content.size, type));
        keys[param] = await linkedKey(path, asset.content.size);
        Object.assign(asset, { path, size: asset.content.size });
        continue;
      }
      if (asset.content.size > maxBytes) throw tooLarge(name, asset.content.size, maxBytes);
      const content = asset.content.slice(0, asset.content.size, type);
      await this.#decode(kind, name, content);
      const hash = (keys[param] = await hashOf(content).catch(refuseUnreadable({ name })));
      if ([...new Map(media).set(hash, content).values()].reduce((sum, { size }) => sum + size, 0) > maxBytes)
        throw new Refusal(`With ${name}, this patch's media would pass the limit of ${megabytes(maxBytes)}.`);
      media.set(hash, content);
      library.saveAsset(hash, content);
    }
    // Until an asset is stored, it is read from the user's file, which may be moved or changed.
    if (Object.keys(keys).length > 0) await library.flushed();
    return keys;
  }

  /** A node that nothing reads never loads its file, so a damaged one is found here. */
  async #decode(media: string, name: string, content: Blob): Promise<void> {
    const file = assetFileOf(name, content);
    try {
      await this.#checks[media]?.(file);
    } catch (error) {
      throw new Refusal(messageOf(error));
    } finally {
      file.release();
    }
  }

  /** A file that is dropped on a node of its own type takes the place of that node's file. Returns whether it did. */
  #replaceIn(id: string | undefined, opened: FileNode, { file: key }: AssetKeys): boolean {
    const { catalog, patch: current } = this.#session;
    const port = plainDefinition(catalog, opened.node)?.inputs.file;
    if (!id || !key || port?.kind !== 'asset' || nodeOf(current.value, id)?.type !== opened.node.type) return false;
    this.#session.editAndSelect((patch) => (replaceFile(patch, id, 'file', port, opened, key), [id]));
    return true;
  }

  /** A filter that is dropped on a wire is inserted into it. */
  #place(opened: FileNode, keys: AssetKeys, { place, onto }: DropTarget, selection: readonly string[]): void {
    const { catalog, patch: current, scope } = this.#session;
    const { node } = opened;
    const definition = plainDefinition(catalog, node);
    const selected = selection.find((id) => opened.joinsSelected && nodeOf(current.value, id)?.type === node.type);
    const seat = onto && definition && splicePortsFor(current.value, catalog, onto, node, definition);
    const x = Math.round(place[0] - (seat ? CARD.width / 2 : 0));
    const y = Math.round(place[1] - (seat ? CARD.head : 0));
    this.#session.editAndSelect((patch) => {
      const id = selected ?? addNode(patch, { ...node, at: [x, y] }, scope.value);
      setFiles(patch, id, opened, keys);
      addSources(patch, id, opened, (type, index) =>
        addNode(patch, { type, at: [x - CARD.width - COLUMN_GAP, y + DROP_SPACING * index] }, scope.value),
      );
      const others = (opened.companions?.nodes ?? []).map((other, index) => {
        const column = Math.floor((index + 1) / NODES_IN_A_COLUMN) * (CARD.width + COLUMN_GAP);
        return addNode(
          patch,
          { ...other, at: [x + column, y + DROP_SPACING * ((index + 1) % NODES_IN_A_COLUMN)] },
          scope.value,
        );
      });
      opened.companions?.complete(patch, [id, ...others]);
      if (seat) putOnWire(patch, onto, id, seat);
      else if (!selected && !opened.companions) autoWire(patch, catalog, id, selection);
      return [id, ...others];
    }, this.#gesture);
  }
}
