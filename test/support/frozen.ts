// The fixtures of what users have stored, and putting a browser's storage back from its dump.
import { readFileSync } from 'node:fs';
import { readArchive } from './archive';

export const frozenPath = (version, name) => `test/fixtures/version-${version}/${name}`;
export const frozenFiles = (version) => (name) => readFileSync(frozenPath(version, name));

/** A library's zip, in a form that can be compared. */
export async function contentsOf(zip) {
  const { patches, assets } = await readArchive(zip, 'It');
  return {
    patches: patches.map(({ thumbnail, ...rest }) => ({ ...rest, pictured: Boolean(thumbnail) })),
    assets: await Promise.all([...assets].map(async ([hash, content]) => [hash, await content.text()])),
  };
}

/**
 * Runs in the page. A database is a store or a list of stores, and `files` are those of the origin's private file
 * system. Whatever JSON cannot hold is tagged, and is in base64.
 */
async function restore({ files = {}, ...dump }) {
  Object.assign(localStorage, dump.localStorage);
  Object.assign(sessionStorage, dump.sessionStorage);
  const folders = {};
  for (const [path, base64] of Object.entries(files)) {
    const steps = path.split('/');
    let folder = await navigator.storage.getDirectory();
    for (const name of steps.slice(0, -1))
      folder = folders[name] = await folder.getDirectoryHandle(name, { create: true });
    const file = await (await folder.getFileHandle(steps.at(-1), { create: true })).createWritable();
    await file.write(Uint8Array.fromBase64(base64));
    await file.close();
  }
  const revive = (value) => {
    if (value.blob) return new Blob([Uint8Array.fromBase64(value.blob)], value);
    if (value.bytes) return Uint8Array.fromBase64(value.bytes);
    if (value.pixels) return new ImageData(new Uint8ClampedArray(Uint8Array.fromBase64(value.pixels)), value.width);
    return value.folders?.map((name) => folders[name]) ?? value;
  };
  for (const [name, stores] of Object.entries(dump.indexedDB)) {
    const request = indexedDB.open(name);
    request.addEventListener('upgradeneeded', () => {
      for (const { store, autoIncrement, entries } of [stores].flat()) {
        const records = request.result.createObjectStore(store, { autoIncrement });
        for (const [key, value] of entries) records.put(revive(value), key);
      }
    });
    await new Promise((resolve) => request.addEventListener('success', resolve));
    request.result.close();
  }
}

export async function seedStorage({ page, url }, dump) {
  await page.goto(`${url}icon.svg`);
  await page.evaluate(restore, JSON.parse(dump));
}
