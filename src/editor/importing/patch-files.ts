// Sorts incoming files into patches and everything else, and unpacks the zips that are neither a patch nor a library.
import { folderOf, type IncomingFile } from '../../core/files/kind';
import { filesIn } from '../../core/files/open';
import { sampleOf, isPatch } from '../../core/files/sample';
import { unzipBundle, readBundle, holdsPatch, readAsset, type Bundle } from '../../core/patch/bundle';
import type { PatchFormat } from '../../core/patch/sections';
import { openZip } from '../../core/patch/zip';
import type { EditorFeature } from '../feature';
import { withProgressToast, sayRefusal } from '../overlays';

interface SortedFiles {
  patches: (() => Promise<Bundle>)[];
  others: IncomingFile[];
}

/** What one of the `features` takes for itself is left out. */
export async function findPatches(
  files: readonly IncomingFile[],
  format: PatchFormat,
  features: readonly Pick<EditorFeature, 'takeZip' | 'takeFile'>[],
): Promise<SortedFiles> {
  const sorted: SortedFiles = { patches: [], others: [] };
  const byPath = new Map(files.map((file) => [file.path, file]));
  const mediaOfPatches = new Set<IncomingFile>();
  const addPatch = (path: string, read: () => Promise<Bundle>): void =>
    void sorted.patches.push(() => withProgressToast(`Reading ${path}…`, read()));
  for (const file of files) {
    const { path, content } = file;
    const sort = async (): Promise<void> => {
      const sample = await sampleOf(file);
      if (sample.format.ext === 'zip' || (sample.start.startsWith('PK') && !sample.format.ext && !sample.text)) {
        const zip = await openZip(content, path);
        for (const { takeZip } of features) if (await takeZip?.(zip)) return;
        if (holdsPatch(zip)) return addPatch(path, () => unzipBundle(zip, format));
        for (const entry of await withProgressToast(`Unpacking ${path}…`, filesIn(zip))) sorted.others.push(entry);
      } else if (await isPatch(sample)) {
        // An export that was unzipped has its media in a folder beside it.
        const folder = `${folderOf(path)}assets/`;
        const media = files.filter((other) => other.path.startsWith(folder));
        for (const other of media) mediaOfPatches.add(other);
        addPatch(path, async () => {
          const bundle = await readBundle(content, path, format);
          const zip = { name: path, read: async (entry: string) => byPath.get(entry)?.content as Blob };
          for (const [hash, entry] of Object.entries(bundle.patch.assets ?? {}))
            if (byPath.has(folder + hash)) bundle.assets.set(hash, await readAsset(zip, folder, hash, entry));
          return bundle;
        });
      } else {
        for (const { takeFile } of features) if (await takeFile?.(sample)) return;
        sorted.others.push(file);
      }
    };
    await sort().catch(sayRefusal);
  }
  return { ...sorted, others: sorted.others.filter((file) => !mediaOfPatches.has(file)) };
}
