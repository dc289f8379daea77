// Collects the whole library for an archive, and merges an archive into the library.
import type { Catalog } from '../../../core/node/definition';
import { hashOfPatch } from '../../../core/patch/hash';
import type { Version } from '../../../core/patch/records';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import type { PatchFormat } from '../../../core/patch/sections';
import { acceptStored, type Library } from '../../../core/storage/library';
import { attempt, newId } from '../../../core/storage/stores';
import { assetsNamedBy, type Archive, type Archived } from '../archive';
import { hasPrivateNode, isMarkedPrivate } from '../private-pictures';

interface BackupSource {
  library: Library;
  catalog: Catalog;
  format: PatchFormat;
}

/**
 * Yields every patch, each remix with its parent. A damaged patch is included as it was found, since it may be mended
 * by hand. When storage is failing, this yields what can still be read and calls `onReadFailure`.
 */
export async function* collectPatches(source: BackupSource, onReadFailure: () => void): AsyncIterable<Archived> {
  const { library } = source;
  const { parents } = library;
  if (!(await library.isReadable())) onReadFailure();
  for (const { id, patch, ...details } of await library.listWithBin()) {
    const versions: Version[] = [];
    const storedVersions = await attempt(() => library.versions.list(id));
    if (!storedVersions) onReadFailure();
    for (const version of storedVersions ?? [])
      if (version.patch) versions.push({ ...version, patch: await parents.addTo(version.patch) });
    const thumbnail = await publicThumbnail(source, id, patch);
    yield { ...details, patch: await parents.addTo(patch ?? {}), versions, thumbnail };
  }
}

/** A thumbnail that an earlier Fieldwork took has no mark, so the patch is looked at too. */
async function publicThumbnail(
  { library, catalog, format }: BackupSource,
  id: string,
  stored: unknown,
): Promise<Blob | undefined> {
  const thumbnail = await library.thumbnail(id);
  if (!thumbnail || isMarkedPrivate(thumbnail)) return undefined;
  const patch = acceptStored({ patch: stored }, format);
  return patch instanceof Refusal || hasPrivateNode(patch, catalog) ? undefined : thumbnail;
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
  const recordsByHash = new Map<string, { id: string; binned?: boolean }[]>();
  for (const { id, binned, patch } of await library.listWithBin()) {
    const hash = hashOfPatch(patch);
    recordsByHash.set(hash, [...(recordsByHash.get(hash) ?? []), { id, binned }]);
  }
  const counts = { added: 0, known: 0 };
  const seenAssets = new Set<string>();
  for await (const archived of archive.patches) {
    const { patch: given, thumbnail, versions, ...details } = archived;
    const patch = await library.parents.takeFrom(given);
    // A match in the bin does not count, or emptying the bin would lose what has just been imported.
    const existing = recordsByHash.get(hashOfPatch(patch))?.find(({ binned }) => !binned || details.binned);
    const id = existing?.id ?? newId();
    if (!existing) {
      await library.add(id, patch, { ...details, ...(isOthers(patch) && { received: true }) });
      await library.saveThumbnail(id, thumbnail);
    }
    counts[existing ? 'known' : 'added']++;
    for (const version of versions) version.patch = await library.parents.takeFrom(version.patch);
    await library.versions.keep(id, ...versions);
    for (const [hash, entry] of assetsNamedBy(archived)) {
      const content =
        seenAssets.has(hash) || (await library.asset(hash)) ? undefined : await archive.asset(hash, entry);
      seenAssets.add(hash);
      if (content) await library.addAsset(hash, content);
    }
  }
  return counts;
}
