// Migrates a shelf's folder that an earlier Fieldwork saved, before the room opens.
import * as Y from 'yjs';
import type { Folder } from '../../../core/host/network/folder';
import type { Catalog } from '../../../core/node/definition';
import { hashOfPatch } from '../../../core/patch/hash';
import { Refusal } from '../../../core/patch/refusal';
import { withoutParent } from '../../../core/patch/remix';
import type { PatchFormat } from '../../../core/patch/sections';
import { PatchDocument } from '../document';
import { saveParent } from './parents';

/** The first takes version 1 to version 2, and so on. A step may be cut short, so running it again must do no harm. */
const MIGRATIONS: readonly ((document: PatchDocument, catalog: Catalog, shelf: Folder) => Promise<void>)[] = [
  fromVersion1,
  async (document, catalog) => document.migrate(catalog),
];
const VERSION_FILE = 'version';

/** Of two concurrent edits to one entry, Yjs keeps the higher client's. So an edit that a browser still holds wins. */
const MIGRATING_CLIENT = 0;

export async function migrateShelf(shelf: Folder, catalog: Catalog, format: PatchFormat): Promise<Folder> {
  let version = Number(shelf.read(VERSION_FILE)?.toString()) || 1;
  if (version > MIGRATIONS.length + 1)
    throw new Refusal(`${shelf.path} was saved by a newer Fieldwork. Update Fieldwork to open that room.`);
  for (const step of MIGRATIONS.slice(version - 1)) {
    await changeDocuments(shelf, format, (document) => step(document, catalog, shelf));
    await shelf.write(VERSION_FILE, String(++version));
  }
  return shelf;
}

async function changeDocuments(
  shelf: Folder,
  format: PatchFormat,
  change: (document: PatchDocument) => Promise<void>,
): Promise<void> {
  for (const name of shelf.names(/^[0-9a-f]{16}\.yjs$/)) {
    const doc = new Y.Doc();
    try {
      Y.applyUpdate(doc, shelf.read(name) as Buffer);
    } catch {
      // The file is left as it is, and whoever opens that patch is told that it is damaged.
      continue;
    }
    doc.clientID = MIGRATING_CLIENT;
    await change(new PatchDocument(doc, format));
    await shelf.write(name, Y.encodeStateAsUpdate(doc));
  }
}

/** Code and notes become texts that merge, and a remix's parent moves into a file of its own. */
async function fromVersion1(document: PatchDocument, catalog: Catalog, shelf: Folder): Promise<void> {
  document.shareTexts(catalog);
  const patch = document.read();
  const { parent, ancestry } = patch;
  if (parent !== undefined && ancestry?.[0]) {
    await saveParent(shelf, parent);
    const ancestryWithHash = ancestry.with(0, { ...ancestry[0], hash: hashOfPatch(parent) });
    document.write(patch, { ...withoutParent(patch), ancestry: ancestryWithHash }, catalog);
  }
}
