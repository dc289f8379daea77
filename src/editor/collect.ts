// Gathers a patch with every one of its files, those of media folders included, so that it plays anywhere.
import { contentOf, type AssetFile } from '../core/browser/asset-file';
import { openLinked } from '../core/browser/media-folders';
import { listed, baseName } from '../core/files/kind';
import type { Bundle } from '../core/patch/bundle';
import { hashOf } from '../core/patch/hash';
import { LIMITS, megabytes } from '../core/patch/limits';
import { Refusal } from '../core/patch/refusal';
import type { Patch } from '../core/patch/schema';
import type { Library } from '../core/storage/library';
import { refuseUnreadable } from './file-io';

/** In the result, each file that was found is known by its content, and no longer by a path. */
export async function collect(patch: Patch, library: Library): Promise<Bundle> {
  const assets = await library.assetsOf(patch);
  const entries = { ...patch.assets };
  const linked = Object.entries(entries).filter(([, { path }]) => path !== undefined);
  const files = await Promise.all(linked.map(([, entry]) => openLinked(entry).catch(() => undefined)));
  const hashes = new Map<string, string>();
  try {
    const missing = linked.flatMap(([, { name }], index) => (files[index] ? [] : `"${name}"`));
    if (missing.length > 0) throw new Refusal(`These files are missing: ${listed(missing)}. Find them under Media.`);
    const sizes = [...assets.values(), ...linked.map(([, { size = 0 }], index) => files[index]?.content ?? { size })];
    const bytes = sizes.reduce((sum, { size }) => sum + size, 0);
    if (bytes > LIMITS.mediaBytes)
      throw new Refusal(
        `The patch’s media is ${megabytes(bytes)}, and a zip of more than ${megabytes(LIMITS.mediaBytes)} could not be opened. Copy the media folder beside the exported patch instead.`,
      );
    for (const [index, [key, { path = '', type }]] of linked.entries()) {
      const name = baseName(path);
      const content = await contentOf(files[index] as AssetFile).catch(refuseUnreadable({ name }));
      const hash = await hashOf(content).catch(refuseUnreadable({ name }));
      hashes.set(key, hash);
      assets.set(hash, content);
      delete entries[key];
      entries[hash] = { name, type };
    }
  } finally {
    for (const file of files) file?.release();
  }
  if (hashes.size === 0) return { patch, assets };
  const text = JSON.stringify({ ...patch, assets: undefined }).replaceAll(
    /[0-9a-f]{64}/g,
    (key) => hashes.get(key) ?? key,
  );
  return { patch: { ...JSON.parse(text), assets: entries }, assets };
}
