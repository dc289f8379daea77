// Deletes the media and the parents that no patch, version or tab has any use for.
import { delMany, keys } from 'idb-keyval';
import type { Patch } from '../patch/schema';
import { whileUnused } from './in-use';
import { openStore } from './migrations';
import type { StoredParent } from './parents';
import { eachRecord } from './stores';

/** Of each patch, this many of the states in which it was shared are kept, so that a remix that comes back can be compared. */
const MOST_SHARED = 50;
/** A parent is stored a moment before the remix that names it. */
const GRACE_MILLISECONDS = 60_000;

const stores = { patches: openStore('patches'), versions: openStore('versions') };
const assets = openStore('assets');
const parents = openStore('parents');

/** `unsaved` gives the patches that are on their way to the store. It rejects, and deletes nothing, if a store cannot be read. */
export async function sweep(unsaved: () => Patch[]): Promise<void> {
  const [media, ancestors] = await Promise.all([keys<string>(assets), keys<string>(parents)]);
  if (media.length + ancestors.length === 0) return;
  const named = await namedHashes(unsaved);
  await sweepParents(named);
  const orphans = media.filter((hash) => !named.has(hash));
  await whileUnused('media', orphans, async (unused) => {
    if (unused.length === 0) return;
    // A tab may have saved a patch that names one, and let go of it, since the first look.
    const stillNamed = await namedHashes(unsaved);
    await delMany(
      unused.filter((hash) => !stillNamed.has(hash)),
      assets,
    );
  });
}

async function namedHashes(unsaved: () => Patch[]): Promise<Set<string>> {
  const named = new Set<string>();
  // A record that is damaged, or of a newer format, may name one anywhere. A carried parent's media is not kept.
  const note = (patch: Patch | undefined): void => {
    for (const hash of JSON.stringify({ ...patch, parent: undefined }).match(/[0-9a-f]{64}/g) ?? []) named.add(hash);
  };
  unsaved().forEach(note);
  for (const store of Object.values(stores))
    await eachRecord(store, 'readonly', (record) => note((record as { patch?: Patch } | null)?.patch));
  return named;
}

async function sweepParents(named: ReadonlySet<string>): Promise<void> {
  const spare: { hash: string; savedAt: number; sharedFrom: string | undefined }[] = [];
  await eachRecord(parents, 'readonly', (record, hash) => {
    const { savedAt = 0, sharedFrom } = (record ?? {}) as Partial<StoredParent>;
    if (!named.has(hash) && Date.now() - savedAt > GRACE_MILLISECONDS) spare.push({ hash, savedAt, sharedFrom });
  });
  const places = new Map((await keys<string>(stores.patches)).map((id) => [id, MOST_SHARED]));
  const doomed: string[] = [];
  for (const { hash, sharedFrom = '' } of spare.toSorted((a, b) => b.savedAt - a.savedAt)) {
    const left = places.get(sharedFrom) ?? 0;
    if (left > 0) places.set(sharedFrom, left - 1);
    else doomed.push(hash);
  }
  await delMany(doomed, parents);
}
