// Low-level access to IndexedDB, and to the browser's storage quota and persistence.
import { createStore, promisifyRequest, type UseStore } from 'idb-keyval';
import { messageOf } from '../patch/refusal';

/** Opens a store without migrating it, unlike `openStore`. The 1 is part of the name, and is not a version. */
export function rawStore(name: string): UseStore {
  return createStore(`fieldwork-1-${name}`, name);
}

/** Visits the records one at a time. What `visit` returns, if anything, takes the record's place. */
export function eachRecord(
  store: UseStore,
  mode: IDBTransactionMode,
  visit: (record: unknown, key: string) => object | void,
): Promise<void> {
  return store(mode, (records) => {
    const request = records.openCursor();
    request.addEventListener('success', () => {
      const cursor = request.result;
      const replacement = cursor && visit(cursor.value, String(cursor.key));
      if (replacement) cursor.update(replacement);
      cursor?.continue();
    });
    return promisifyRequest(records.transaction);
  });
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** Returns undefined if `read` fails. So blocked storage reads as empty, and only a failed write is reported. */
export async function attempt<T>(read: () => Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch {
    return undefined;
  }
}

/** Why something could not be stored, as a sentence. */
export function causeOf(error: unknown): string {
  return (error as Error | null)?.name === 'QuotaExceededError' ? 'The browser’s storage is full.' : messageOf(error);
}

let asked = false;

/** Asks the browser not to clear the library when the disk runs low. Firefox asks its user, so it is done once. */
export function askToPersist(): void {
  if (!asked) void attempt(() => navigator.storage.persist());
  asked = true;
}

export function storageState(): Promise<{ persistent: boolean; usedBytes: number } | undefined> {
  return attempt(async () => ({
    persistent: await navigator.storage.persisted(),
    usedBytes: (await navigator.storage.estimate()).usage ?? 0,
  }));
}
