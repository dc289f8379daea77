// A patch with its media as one file: JSON without media, else a zip. Either may be embedded in a PNG.
import { hashOf } from './hash';
import { LIMITS } from './limits';
import { readPatch } from './parse';
import { embeddedIn, isPng } from './png';
import { tooLarge } from './read';
import { Refusal } from './refusal';
import type { AssetEntry, Patch } from './schema';
import type { PatchFormat } from './sections';
import { writePatch } from './write';
import { isZip, openZip, writeZip, type TemporaryStore, type Zip } from './zip';

export interface Bundle {
  patch: Patch;
  /** Content by hash. */
  assets: Map<string, Blob>;
}

/** People unzip an export and zip the folder again, which puts a folder name in front. */
const PATCH_ENTRY = /(?:^|\/)patch\.json$/;

export async function readBundle(
  source: Blob,
  name: string,
  format: PatchFormat,
  temporaryStore?: TemporaryStore,
): Promise<Bundle> {
  const file = (await isPng(source)) ? await embeddedIn(source, name) : source;
  if (!file) throw new Refusal(`${name} is a picture with no patch in it. Sites and editors often strip that out.`);
  if (await isZip(file)) return unzipBundle(await openZip(file, name, temporaryStore), format);
  if (file.size > LIMITS.patchBytes) throw tooLarge(name, file.size, LIMITS.patchBytes);
  return { patch: readPatch(await file.text(), name, format), assets: new Map() };
}

export function holdsPatch({ paths }: Zip): boolean {
  return paths.some((path) => PATCH_ENTRY.test(path));
}

export async function unzipBundle(zip: Zip, format: PatchFormat): Promise<Bundle> {
  const { name, paths } = zip;
  const [patchPath, ...others] = paths.filter((path) => PATCH_ENTRY.test(path));
  if (!patchPath) throw new Refusal(`${name} is not a Fieldwork patch: the zip holds no patch.json.`);
  if (others.length > 0) throw new Refusal(`${name} holds several patches. Unzip it and open one.`);
  const patch = readPatch(await zip.text(patchPath), name, format);
  const folder = `${patchPath.slice(0, -'patch.json'.length)}assets/`;
  const entries = Object.entries(patch.assets ?? {}).filter(([hash]) => zip.has(folder + hash));
  const bytes = entries.reduce((sum, [hash]) => sum + zip.sizeOf(folder + hash), 0);
  if (bytes > LIMITS.mediaBytes) throw tooLarge(`The media in ${name}`, bytes, LIMITS.mediaBytes);
  const assets = new Map<string, Blob>();
  for (const [hash, entry] of entries) assets.set(hash, await readAsset(zip, folder, hash, entry));
  return { patch, assets };
}

export async function readAsset(
  zip: Pick<Zip, 'name' | 'read'>,
  folder: string,
  hash: string,
  { name, type }: AssetEntry,
): Promise<Blob> {
  const content = await zip.read(folder + hash);
  // Media is stored by hash and shared by every patch, so a false hash would replace another patch's media.
  if ((await hashOf(content)) !== hash) throw new Refusal(`${zip.name} is damaged: "${name}" has been altered.`);
  return content.slice(0, content.size, type);
}

export async function writeBundle({ patch, assets }: Bundle, format: PatchFormat): Promise<Blob> {
  const text = writePatch(patch, format);
  if (assets.size === 0) return new Blob([text], { type: 'application/json' });
  return writeZip([['patch.json', text], ...[...assets].map(([hash, file]) => [`assets/${hash}`, file] as const)]);
}

/** The patch's media by hash, without the files that lie in a media folder. */
export function storedEntriesOf({ assets = {} }: Pick<Patch, 'assets'>): [hash: string, entry: AssetEntry][] {
  return Object.entries(assets).filter(([, { path }]) => path === undefined);
}
