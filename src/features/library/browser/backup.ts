import { hashOfPatch } from '../../../core/patch/hash';
// The whole library out to an archive, and an archive in beside what is there.
import type { Version } from '../../../core/patch/records';
import type { Patch } from '../../../core/patch/schema';
import type { Library } from '../../../core/storage/library';
import { attempt, newId } from '../../../core/storage/stores';
import { assetsNamedBy, type Archive, type Archived } from '../archive';

/**
 * Each remix carries its parent. A damaged patch goes too, as it was found, since it may be mended by hand. When storage
 * is failing, it yields what can still be had and calls `unread`.
 */
export async function* collectPatches(library: Library, unread: () => void): AsyncIterable<Archived> {
  const { parents } = library;
  if (!(await library.isReadable())) unread();
  for (const { id, patch, ...details } of await library.everything()) {
    const versions: Version[] = [];
    const kept = await attempt(() => library.versions.list(id));
    if (!kept) unread();
    for (const version of kept ?? [])
      if (version.patch) versions.push({ ...version, patch: await parents.addTo(version.patch) });
    yield { ...details, patch: await parents.addTo(patch ?? {}), versions, thumbnail: await library.thumbnail(id) };
  }
}

/**
 * Nothing is replaced. A patch that is here already gains only the versions and the media that it lacks, so an import
 * that was cut short can be run again. It rejects if something cannot be stored.
 */
export async function mergeArchive(
  library: Library,
  archive: Archive,
  isOthers: (patch: Patch) => boolean,
): Promise<{ added: number; known: number }> {
  const here = new Map<string, { id: string; binned?: boolean }[]>();
  for (const { id, binned, patch } of await library.everything()) {
    const hash = hashOfPatch(patch);
    here.set(hash, [...(here.get(hash) ?? []), { id, binned }]);
  }
  const counts = { added: 0, known: 0 };
  const tried = new Set<string>();
  for await (const archived of archive.patches) {
    const { patch: given, thumbnail, versions, ...details } = archived;
    const patch = await library.parents.takeFrom(given);
    // One in the bin does not count, or emptying the bin would lose what has just been imported.
    const twin = here.get(hashOfPatch(patch))?.find(({ binned }) => !binned || details.binned);
    const id = twin?.id ?? newId();
    if (!twin) {
      await library.add(id, patch, { ...details, ...(isOthers(patch) && { received: true }) });
      await library.saveThumbnail(id, thumbnail);
    }
    counts[twin ? 'known' : 'added']++;
    for (const version of versions) version.patch = await library.parents.takeFrom(version.patch);
    await library.versions.keep(id, ...versions);
    for (const [hash, entry] of assetsNamedBy(archived)) {
      const content = tried.has(hash) || (await library.asset(hash)) ? undefined : await archive.asset(hash, entry);
      tried.add(hash);
      if (content) await library.addAsset(hash, content);
    }
  }
  return counts;
}
