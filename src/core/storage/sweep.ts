// Deletes the media and the parents that no patch, version or tab has any use for.
import { delMany, keys } from 'idb-keyval';
import type { Patch } from '../patch/schema';
import { whileUnused } from './in-use';
import { openStore } from './migrations';
import type { StoredParent } from './parents';
import { eachRecord } from './stores';

/** How many shared states of each patch are kept, so that a remix that comes back can be compared with its parent. */
const MOST_SHARED = 50;
/** A parent is stored a moment before the remix that names it. */
const GRACE_MILLISECONDS = 60_000;

const stores = { patches: openStore('patches'), versions: openStore('versions') };
const assets = openStore('assets');
const parents = openStore('parents');

/** `unsaved` gives the patches, or changes to them, that are not stored yet. Rejects, and deletes nothing, if a store cannot be read. */
export async function sweep(unsaved: () => (object | undefined)[]): Promise<void> {
  const [media, ancestors] = await Promise.all([keys<string>(assets), keys<string>(parents)]);
  if (media.length + ancestors.length === 0) return;
  const referenced = await referencedHashes(unsaved);
  await sweepParents(referenced);
  const orphans = media.filter((hash) => !referenced.has(hash));
  await whileUnused('media', orphans, async (unused) => {
    if (unused.length === 0) return;
    // Since the first scan, a tab may have saved a patch that uses one of these, and released its lock.
    const stillReferenced = await referencedHashes(unsaved);
    await delMany(
      unused.filter((hash) => !stillReferenced.has(hash)),
      assets,
    );
  });
}

async function referencedHashes(unsaved: () => (object | undefined)[]): Promise<Set<string>> {
  const referenced = new Set<string>();
  // Search the whole text, since a damaged or newer record may have a hash anywhere. The media of an embedded parent is
  // not kept.
  const collect = (patch: object | undefined): void => {
    for (const hash of JSON.stringify({ ...patch, parent: undefined }).match(/[0-9a-f]{64}/g) ?? [])
      referenced.add(hash);
  };
  unsaved().forEach(collect);
  for (const store of Object.values(stores))
    await eachRecord(store, 'readonly', (record) => collect((record as { patch?: Patch } | null)?.patch));
  return referenced;
}

async function sweepParents(referenced: ReadonlySet<string>): Promise<void> {
  const unreferenced: { hash: string; savedAt: number; sharedFrom: string | undefined }[] = [];
  await eachRecord(parents, 'readonly', (record, hash) => {
    const { savedAt = 0, sharedFrom } = (record ?? {}) as Partial<StoredParent>;
    if (!referenced.has(hash) && Date.now() - savedAt > GRACE_MILLISECONDS)
      unreferenced.push({ hash, savedAt, sharedFrom });
  });
  const quotas = new Map((await keys<string>(stores.patches)).map((id) => [id, MOST_SHARED]));
  const toDelete: string[] = [];
  for (const { hash, sharedFrom = '' } of unreferenced.toSorted((a, b) => b.savedAt - a.savedAt)) {
    const left = quotas.get(sharedFrom) ?? 0;
    if (left > 0) quotas.set(sharedFrom, left - 1);
    else toDelete.push(hash);
  }
  await delMany(toDelete, parents);
}
