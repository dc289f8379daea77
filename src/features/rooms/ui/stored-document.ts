// This browser's copy of a shared document. Edits are also journalled in local settings until IndexedDB has them.
import { fromBase64, toBase64 } from 'lib0/buffer';
import { IndexeddbPersistence, fetchUpdates } from 'y-indexeddb';
import { applyUpdate, mergeUpdates, type Doc, type Transaction } from 'yjs';
import { localSettings } from '../../../core/browser/settings';
import { SHARED } from '../../../core/storage/bookmarks';
import { attempt } from '../../../core/storage/stores';

/** Storage that is blocked never answers. */
const OPEN_TIMEOUT_MILLISECONDS = 3000;

/** Fills `doc` with what this browser has of it, and from then on stores what changes. */
export async function persistDocument(id: string, doc: Doc): Promise<void> {
  const opening = attempt(() => new IndexeddbPersistence(`fieldwork-${SHARED}${id}`, doc).whenSynced);
  const store = await Promise.race([
    opening,
    new Promise<undefined>((resolve) => setTimeout(resolve, OPEN_TIMEOUT_MILLISECONDS)),
  ]);
  /** Transactions end in order, so once this one has been answered, all that came before it is stored. */
  const isStored = async (): Promise<boolean> => Boolean(store && (await attempt(() => fetchUpdates(store))));
  const journalPrefix = `room/unsaved/${id}/`;

  const leftoverJournals = new Map(
    localSettings.keys(journalPrefix).map((key) => [key, localSettings.read<string>(key) ?? '']),
  );
  for (const text of leftoverJournals.values()) await attempt(async () => applyUpdate(doc, fromBase64(text)));
  // A journal that has changed since it was read belongs to a tab that is still open, so it stays.
  if (leftoverJournals.size > 0 && (await isStored()))
    for (const [key, text] of leftoverJournals)
      if (localSettings.read(key) === text) localSettings.write(key, undefined);

  const journalKey = journalPrefix + doc.clientID;
  let unconfirmed: Uint8Array[] = [];
  let isConfirming = false;
  const writeJournal = (): void =>
    localSettings.write(journalKey, unconfirmed.length > 0 ? toBase64(mergeUpdates(unconfirmed)) : undefined);
  const confirm = async (): Promise<void> => {
    isConfirming = true;
    for (let count = unconfirmed.length; count > 0 && (await isStored()); count = unconfirmed.length) {
      unconfirmed = unconfirmed.slice(count);
      writeJournal();
    }
    unconfirmed = unconfirmed.length > 0 ? [mergeUpdates(unconfirmed)] : [];
    isConfirming = false;
  };
  doc.on('update', (update: Uint8Array, _origin: unknown, _doc: Doc, { local }: Transaction) => {
    if (!local) return;
    unconfirmed.push(update);
    writeJournal();
    if (!isConfirming) void confirm();
  });
}
