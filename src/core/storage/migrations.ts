// Opens the browser's stores, and first migrates whatever an earlier Fieldwork left in them.
import { setMany, type UseStore } from 'idb-keyval';
import { localSettings } from '../browser/settings';
import { hashOfPatch } from '../patch/hash';
import { migrate } from '../patch/migrations';
import { Refusal } from '../patch/refusal';
import { withoutParent } from '../patch/remix';
import type { Patch } from '../patch/schema';
import { AUTHOR, SHARED } from './bookmarks';
import { attempt, eachRecord, rawStore } from './stores';

/**
 * The first takes version 1 to version 2, and so on. A step may be cut short, or run by two tabs at once, so running it
 * again must do no harm.
 */
const MIGRATIONS: readonly (() => Promise<void>)[] = [fromVersion1];
const STORE_VERSION = MIGRATIONS.length + 1;
const VERSION_KEY = 'store-version';

let migrated: Promise<number | undefined> | undefined;

/** A store that a newer Fieldwork has migrated can be read, and is never written. */
export function openStore(name: string): UseStore {
  const store = rawStore(name);
  return async (mode, use) => {
    // A step that fails, as on a full disk, is tried again at the next start. Records can be read meanwhile.
    const version = await (migrated ??= attempt(migrateStores));
    if (mode !== 'readonly' && (version ?? 0) > STORE_VERSION)
      throw new Refusal('A newer Fieldwork has used this library. Reload to update this one.');
    return store(mode, use);
  };
}

async function migrateStores(): Promise<number> {
  let version = localSettings.read<number>(VERSION_KEY) ?? 1;
  for (const step of MIGRATIONS.slice(version - 1)) {
    await step();
    localSettings.write(VERSION_KEY, ++version);
  }
  return version;
}

/** Parents move out of their remixes into a store of their own, and other people's room patches are marked as theirs. */
async function fromVersion1(): Promise<void> {
  type OldRecord = { patch?: Patch; received?: boolean } | null;
  const stores = [rawStore('patches'), rawStore('versions')];
  const parents = new Map<string, object>();
  for (const store of stores) {
    await eachRecord(store, 'readonly', (record) => {
      const parent = (record as OldRecord)?.patch?.parent;
      if (parent !== undefined) parents.set(hashOfPatch(parent), { patch: parent, savedAt: Date.now() });
    });
  }
  await setMany([...parents], rawStore('parents'));
  const name = localSettings.read<string>(AUTHOR);
  for (const store of stores) {
    await eachRecord(store, 'readwrite', (stored, key) => {
      const record = stored as OldRecord;
      if (record?.patch?.version !== (1 as number)) return undefined;
      const patch = migrate(record.patch) as Patch;
      const hasStoredParent = parents.has(patch.ancestry?.[0]?.hash ?? '');
      const isReceived = store === stores[0] && key.startsWith(SHARED) && (!name || patch.author !== name);
      return {
        ...record,
        patch: hasStoredParent ? withoutParent(patch) : patch,
        ...(isReceived && { received: true }),
      };
    });
  }
}
