// A library's zip, read whole.
import { format } from '../../src/apps/format';
import { openZip } from '../../src/core/patch/zip';
import { assetsNamedBy, openArchive } from '../../src/features/library/archive';

export async function readArchive(bytes, name = 'It') {
  const archive = await openArchive(await openZip(new Blob([bytes]), name), format);
  const patches = [];
  const assets = new Map();
  for await (const archived of archive.patches) patches.push(archived);
  for (const [hash, entry] of new Map(patches.flatMap((archived) => [...assetsNamedBy(archived)]))) {
    const content = await archive.asset(hash, entry);
    if (content) assets.set(hash, content);
  }
  return { patches, assets, faults: archive.faults };
}
