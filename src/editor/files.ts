// Files coming into the editor and going out of it.
import { merge } from '../features/library/browser/backup';
import { causeOf } from '../core/storage/stores';
import { decodeText } from '../core/patch/decode-text';
import { readWiringTable, writeWiringTable } from '../features/leds/wiring-table';
import type { Catalog } from '../core/node/definition';
import { LONGEST_TABLE, quote } from '../core/node/params';
import type { AssetPort } from '../core/node/ports';
import { assetNodeFor } from '../core/node/wiring';
import { isArchive, openArchive } from '../features/library/archive';
import { readBundle, unzipBundle, writeBundle } from '../core/patch/bundle';
import { addNode, setAsset, setParam } from '../core/patch/edits';
import { hashOf } from '../core/patch/hash';
import { LIMITS, megabytes } from '../core/patch/limits';
import { isLink } from '../core/patch/link';
import { carriedBy, isPng } from '../core/patch/png';
import { readPatch, tooLarge } from '../core/patch/read';
import { Refusal } from '../core/patch/refusal';
import { FORMAT, type Pair, type Patch } from '../core/patch/schema';
import { isZip, openZip, type Zip } from '../core/patch/zip';
import type { Board } from './canvas/board';
import { pasteShader } from '../features/code/ui/adding';
import { plugIn } from './moves/auto-wire';
import { closeSheet, say, sayRefusal, toasts, whileSaying } from './overlays';
import type { Patching } from './moves/patching';
import type { Session } from './session';
import { offerBundle, openLink } from './session/opening';
import { counted } from '../core/node/names';

/** Long enough for a browser to have begun the download. */
const LINK_MILLISECONDS = 60_000;

const ACCEPTED: Partial<Record<AssetPort['media'], string>> = { layout: '', model: '.glb,.gltf' };

export class Files {
  readonly #session: Session;
  readonly #catalog: Catalog;

  constructor(session: Session, catalog: Catalog) {
    this.#session = session;
    this.#catalog = catalog;
  }

  choosePatch(): void {
    choose('.json,.zip,.png', (file) => this.#open(file));
  }

  chooseAsset(node: string, param: string, { media }: AssetPort): void {
    choose(ACCEPTED[media] ?? `${media}/*`, (file) => this.attach(file, param, () => node));
  }

  chooseTable(node: string, param: string): void {
    choose('.csv,.tsv,.txt', async (file) => {
      if (file.size > LONGEST_TABLE) throw tooLarge(file.name, file.size, LONGEST_TABLE);
      const table = writeWiringTable(readWiringTable(await textOf(file), file.name));
      this.#session.edit((patch) => setParam(patch, node, param, table));
    });
  }

  chooseSequence(): void {
    choose('.txt,text/*', async (file) => {
      if (file.size > LIMITS.patchBytes) throw tooLarge(file.name, file.size, LIMITS.patchBytes);
      const { addSequence, readSequence } = await import('../features/cues/sequence');
      const sequence = readSequence(await textOf(file), file.name);
      let unknown: string[] = [];
      this.#session.edit((patch) => (unknown = addSequence(patch, sequence)));
      if (unknown.length > 0)
        say(
          'warning',
          `No preset is called ${unknown.slice(0, 8).map(quote).join(', ')}${unknown.length > 8 ? ', and so on' : ''}. Choose one for each of those cues.`,
        );
    });
  }

  /** A patch opens, and a library is imported. A picture, a video, a sound, a model or an LED layout becomes a node. */
  drop(file: File, [x, y]: Pair): void {
    const receive = async (): Promise<void> => {
      const media = await mediaOf(file);
      if (!media) return this.#open(file);
      const { type, param } = assetNodeFor(this.#catalog, media);
      const { scope, selection } = this.#session;
      await this.attach(file, param, (patch) => {
        const at: Pair = [Math.round(x), Math.round(y)];
        const id = addNode(patch, { type, label: file.name.replace(/\.\w+$/, ''), at }, scope.value);
        plugIn(patch, this.#catalog, id, selection.value);
        return id;
      });
    };
    receive().catch(sayRefusal);
  }

  /** Without `text`, the browser is asked for the clipboard. */
  async paste(patching: Patching, board: Board, text?: string): Promise<void> {
    try {
      const given = text ?? (await navigator.clipboard?.readText().catch(() => undefined));
      if (given === undefined) throw new Refusal('The browser keeps the clipboard to itself. Paste from the keyboard.');
      if (isLink(given)) return void (await openLink(this.#session, given));
      if (!pasteShader({ session: this.#session, catalog: this.#catalog }, given, board.landing()))
        patching.paste(readPatch(given, 'The clipboard', this.#session.format), board.place());
      board.revealSelection();
    } catch (error) {
      sayRefusal(error);
    }
  }

  /** `patch` is as it is to go out. */
  async export(patch: Patch): Promise<void> {
    const assets = await this.#session.library.assetsOf(patch);
    sayLacking(patch, assets);
    download(
      await writeBundle({ patch, assets }, this.#session.format),
      fileName(patch, assets.size > 0 ? 'zip' : 'json'),
    );
  }

  async #open(file: File): Promise<void> {
    const { format } = this.#session;
    const zip = (await isZip(file).catch(unreadable(file))) ? await openZip(file, file.name) : undefined;
    if (zip && isArchive(zip)) return this.#import(zip);
    const bundle = await whileSaying(
      `Reading ${file.name}…`,
      zip ? unzipBundle(zip, format) : readBundle(file, file.name, format),
    );
    toasts.value = toasts.value.filter(({ action }) => action);
    await offerBundle(this.#session, bundle);
    closeSheet();
  }

  async #import(zip: Zip): Promise<void> {
    const { library, credit } = this.#session;
    const archive = await openArchive(zip, this.#session.format);
    const merging = merge(library, archive, (patch) => credit.isSignedByAnother(patch));
    const { added, known } = await whileSaying(`Importing ${zip.name}…`, merging)
      .catch((error: unknown) => {
        throw new Refusal(`Not all of ${zip.name} could be stored. ${causeOf(error)} Keep it, and import it again.`);
      })
      .finally(() => library.announce());
    const already = known > 0 ? ` ${counted(known, 'other was', 'others were')} here already.` : '';
    say('info', `Imported ${counted(added, 'patch', 'patches')} from ${zip.name}.${already}`);
    const [fault] = archive.faults;
    if (fault) say('error', `${counted(archive.faults.length, 'file')} in it could not be read. ${fault}`);
  }

  /** Whatever is let in must fit an export that can be opened again. */
  async attach(file: File, param: string, nodeIn: (patch: Patch) => string): Promise<void> {
    const room = LIMITS.mediaBytes;
    if (file.size > room) throw tooLarge(file.name, file.size, room);
    const opened = this.#session.opened.value;
    const content = file.slice(0, file.size, file.type);
    const hash = await whileSaying(`Reading ${file.name}…`, hashOf(content).catch(unreadable(file)));
    const assets = (await this.#session.library.assetsOf(this.#session.patch.value)).set(hash, content);
    if ([...assets.values()].reduce((sum, { size }) => sum + size, 0) > room) {
      throw new Refusal(`With ${file.name}, this patch's media would pass the limit of ${megabytes(room)}.`);
    }
    this.#session.library.saveAsset(hash, content);
    // Until it is stored, it is read from the user's file, which may be moved or changed.
    await this.#session.library.flushed();
    if (opened !== this.#session.opened.value) return;
    let node = '';
    this.#session.edit((patch) =>
      setAsset(patch, (node = nodeIn(patch)), param, hash, { name: file.name, type: file.type }),
    );
    this.#session.select([node]);
  }
}

export function fileName({ title }: Patch, extension: string): string {
  return `${title?.trim() || 'Untitled'}.${extension}`;
}

export function sayLacking(patch: Patch, assets: ReadonlyMap<string, Blob>): void {
  const lacking = Object.entries(patch.assets ?? {}).flatMap(([hash, { name }]) =>
    assets.has(hash) ? [] : `"${name}"`,
  );
  if (lacking.length > 0) say('warning', `The export lacks ${lacking.join(', ')}, which this browser does not have.`);
}

export async function textOf(file: File): Promise<string> {
  return decodeText(new Uint8Array(await file.arrayBuffer().catch(unreadable(file))));
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_MILLISECONDS);
}

/** Nothing for a patch. What is none of these is refused, in the words of the layout reader. */
async function mediaOf(file: File): Promise<AssetPort['media'] | undefined> {
  if ((await isPng(file).catch(unreadable(file))) && (await carriedBy(file, file.name))) return undefined;
  if (/\.gl(b|tf)$/i.test(file.name)) return 'model';
  const [kind] = file.type.split('/');
  if (kind === 'image' || kind === 'video' || kind === 'audio') return kind;
  const start = await file.slice(0, LIMITS.patchBytes).text().catch(unreadable(file));
  if (start.startsWith('PK') || start.includes(`"${FORMAT}"`)) return undefined;
  const { checkSize, readLayout } = await import('../features/leds/layouts/read');
  checkSize(file.size, file.name);
  readLayout(new Uint8Array(await file.arrayBuffer()), file.name);
  return 'layout';
}

/** Held, since an input outside the page may be collected while its dialog is open. */
let dialog: HTMLInputElement;

function choose(accept: string, use: (file: File) => Promise<void>): void {
  const input = (dialog = Object.assign(document.createElement('input'), { type: 'file', accept }));
  input.addEventListener('change', () => input.files?.[0] && use(input.files[0]).catch(sayRefusal));
  dialog.click();
}

/** A dropped folder, or a file that has gone. */
function unreadable(file: File): (error: unknown) => never {
  return (error) => {
    throw error instanceof DOMException || error instanceof TypeError
      ? new Refusal(`${file.name} cannot be read. It may be a folder.`)
      : error;
  };
}
