// This browser's copy of a shared document. Edits lie in a journal too, until IndexedDB is sure to have them.
import { fromBase64, toBase64 } from 'lib0/buffer';
import { IndexeddbPersistence, fetchUpdates } from 'y-indexeddb';
import { applyUpdate, mergeUpdates, type Doc, type Transaction } from 'yjs';
import { localSettings } from '../../../core/browser/settings';
import { SHARED } from '../../../core/storage/bookmarks';
import { attempt } from '../../../core/storage/stores';

/** Storage that is blocked never answers. */
const STORE_MILLISECONDS = 3000;

/** Fills `doc` with what this browser has of it, and from then on stores what changes. */
export async function keepDocument(id: string, doc: Doc): Promise<void> {
  const opening = attempt(() => new IndexeddbPersistence(`fieldwork-${SHARED}${id}`, doc).whenSynced);
  const store = await Promise.race([
    opening,
    new Promise<undefined>((resolve) => setTimeout(resolve, STORE_MILLISECONDS)),
  ]);
  /** Transactions end in order, so once this one has been answered, all that came before it is stored. */
  const isStored = async (): Promise<boolean> => Boolean(store && (await attempt(() => fetchUpdates(store))));
  const journals = `room/unsaved/${id}/`;

  const left = new Map(localSettings.keys(journals).map((key) => [key, localSettings.read<string>(key) ?? '']));
  for (const text of left.values()) await attempt(async () => applyUpdate(doc, fromBase64(text)));
  // Another tab may still be writing its own.
  if (left.size > 0 && (await isStored()))
    for (const [key, text] of left) if (localSettings.read(key) === text) localSettings.write(key, undefined);

  const own = journals + doc.clientID;
  let unsure: Uint8Array[] = [];
  let asking = false;
  const journal = (): void => localSettings.write(own, unsure.length > 0 ? toBase64(mergeUpdates(unsure)) : undefined);
  const confirm = async (): Promise<void> => {
    asking = true;
    for (let count = unsure.length; count > 0 && (await isStored()); count = unsure.length) {
      unsure = unsure.slice(count);
      journal();
    }
    unsure = unsure.length > 0 ? [mergeUpdates(unsure)] : [];
    asking = false;
  };
  doc.on('update', (update: Uint8Array, _origin: unknown, _doc: Doc, { local }: Transaction) => {
    if (!local) return;
    unsure.push(update);
    journal();
    if (!asking) void confirm();
  });
}
