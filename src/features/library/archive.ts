// A whole library as one zip: an index, and each patch and version as an ordinary patch file.
import * as v from 'valibot';
import { readAsset, storedEntriesOf } from '../../core/patch/bundle';
import { LIMITS, megabytes } from '../../core/patch/limits';
import { readPatch } from '../../core/patch/parse';
import { ORIGINS, type Version, type RecordDetails } from '../../core/patch/records';
import { Refusal, messageOf } from '../../core/patch/refusal';
import { timeSchema } from '../../core/patch/rules';
import type { AssetEntry, Patch } from '../../core/patch/schema';
import type { PatchFormat } from '../../core/patch/sections';
import { writePatch } from '../../core/patch/write';
import { writeZip, type Zip } from '../../core/patch/zip';
import type { ZipEntry } from '../../core/patch/zip-format';

export interface Archived extends RecordDetails {
  patch: Patch;
  thumbnail?: Blob;
  versions: Version[];
}

/** An opened archive. Patches are read one by one, and one that cannot be read is skipped and reported in `faults`. */
export interface Archive {
  patches: AsyncIterable<Archived>;
  /** Resolves to undefined if the file is missing or damaged. */
  asset(hash: string, entry: AssetEntry): Promise<Blob | undefined>;
  faults: string[];
}

const FORMAT = 'fieldwork-library';
const VERSION = 1;
const INDEX_PATH = /(?:^|\/)library\.json$/;

const headSchema = v.object({ format: v.literal(FORMAT), version: v.number() });
const fileFields = { file: v.string(), savedAt: timeSchema };
const indexSchema = v.object({
  patches: v.array(
    v.object({
      ...fileFields,
      binned: v.optional(v.boolean()),
      received: v.optional(v.boolean()),
      origin: v.optional(v.picklist(ORIGINS)),
      thumbnail: v.optional(v.string()),
      versions: v.array(v.object({ ...fileFields, name: v.optional(v.string()) })),
    }),
  ),
});

type Index = v.InferOutput<typeof indexSchema>;

export function isArchive({ paths }: Zip): boolean {
  return paths.some((path) => INDEX_PATH.test(path));
}

/** The media that a patch and its versions name. */
export function assetsNamedBy({ patch, versions }: Archived): Map<string, AssetEntry> {
  return new Map([{ patch }, ...versions].flatMap((version) => storedEntriesOf(version.patch)));
}

/** Holds one patch in memory at a time. `missing` names the media that `findAsset` does not have. */
export async function writeArchive(
  patches: Iterable<Archived> | AsyncIterable<Archived>,
  findAsset: (hash: string, entry: AssetEntry) => Promise<Blob | undefined>,
  format: PatchFormat,
): Promise<{ zip: Blob; count: number; missing: string[] }> {
  const index: Index['patches'] = [];
  const missing: string[] = [];
  async function* entries(): AsyncIterable<ZipEntry> {
    const media = new Map<string, AssetEntry>();
    let files = 1;
    for await (const archived of patches) {
      const { patch, thumbnail, versions, ...details } = archived;
      const stem = stemOf(patch, index.length + 1);
      const listed = {
        file: `patches/${stem}.json`,
        ...details,
        thumbnail: thumbnail && `thumbnails/${stem}.jpg`,
        versions: versions.map(({ name, savedAt }, position) => ({
          file: `versions/${stem}/${position + 1}.json`,
          name,
          savedAt,
        })),
      };
      index.push(listed);
      for (const [hash, entry] of assetsNamedBy(archived)) media.set(hash, entry);
      files += 2 + versions.length;
      if (files + media.size > LIMITS.zipFiles)
        throw new Refusal('The library has too many patches and versions for one zip. Empty the bin.');
      yield [listed.file, writePatch(patch, format)];
      if (thumbnail) yield [listed.thumbnail as string, thumbnail];
      for (const [position, { file }] of listed.versions.entries())
        yield [file, writePatch((versions[position] as Version).patch, format)];
    }
    yield ['library.json', JSON.stringify({ format: FORMAT, version: VERSION, patches: index }, undefined, 2)];
    for (const [hash, entry] of media) {
      const content = await findAsset(hash, entry);
      if (content) yield [`assets/${hash}`, content];
      else missing.push(entry?.name ?? hash);
    }
  }
  return { zip: await writeZip(entries()), count: index.length, missing };
}

/** A file name in plain ASCII, so that a zip that is unpacked and packed again anywhere still agrees with its index. */
function stemOf({ title }: Patch, number: number): string {
  const words = typeof title === 'string' ? title.replace(/[^\p{L}\p{N}]+/gu, ' ') : '';
  const plain = words.normalize('NFD').replace(/[^ -~]/g, '');
  return `${number} ${plain.slice(0, 60)}`.trim();
}

export async function openArchive(zip: Zip, format: PatchFormat): Promise<Archive> {
  const indexPath = zip.paths.find((path) => INDEX_PATH.test(path)) ?? '';
  const root = indexPath.slice(0, -'library.json'.length);
  const index = await readIndex(await zip.text(indexPath), zip.name);
  const faults: string[] = [];
  const recordFault = (error: unknown): undefined => void faults.push(messageOf(error));
  const seen = new Set<string>();
  const readText = async (file: string): Promise<string> => {
    // An index could otherwise name one large file a million times.
    if (seen.has(file)) throw new Refusal(`${file} is listed twice.`);
    if (!zip.has(root + file)) throw new Refusal(`${file} is missing.`);
    seen.add(file);
    return zip.text(root + file);
  };
  const readVersions = async (listed: Index['patches'][number]['versions']): Promise<Version[]> => {
    const versions: Version[] = [];
    let bytes = 0;
    for (const { file, ...version } of listed) {
      try {
        const text = await readText(file);
        bytes += text.length;
        if (bytes > LIMITS.versionBytes) {
          faults.push(
            `From ${file} on, versions are left out: one patch may have ${megabytes(LIMITS.versionBytes)} of them.`,
          );
          break;
        }
        versions.push({ ...version, patch: readPatch(text, file, format) });
      } catch (error) {
        recordFault(error);
      }
    }
    return versions;
  };
  const readThumbnail = async (file = ''): Promise<Blob | undefined> => {
    if (seen.has(file) || !zip.has(root + file)) return undefined;
    seen.add(file);
    const picture = await zip.read(root + file);
    return picture.slice(0, picture.size, 'image/jpeg');
  };
  async function* patches(): AsyncIterable<Archived> {
    for (const { file, thumbnail, versions: listed, ...details } of index.patches) {
      const current = await readText(file)
        .then((text) => readPatch(text, file, format))
        .catch(recordFault);
      const versions = await readVersions(listed);
      const patch = current ?? versions[0]?.patch;
      if (patch) yield { ...details, patch, versions, thumbnail: await readThumbnail(thumbnail).catch(recordFault) };
    }
  }
  const asset: Archive['asset'] = async (hash, entry) =>
    zip.has(`${root}assets/${hash}`) ? readAsset(zip, `${root}assets/`, hash, entry).catch(recordFault) : undefined;
  return { patches: patches(), asset, faults };
}

async function readIndex(text: string, name: string): Promise<Index> {
  const data: unknown = await new Response(text).json().catch(() => undefined);
  if (!v.is(headSchema, data)) throw new Refusal(`${name} is not a Fieldwork library, or its library.json is damaged.`);
  if (data.version > VERSION)
    throw new Refusal(`${name} was saved by a newer Fieldwork. Update Fieldwork to import it.`);
  const { success, output, issues } = v.safeParse(indexSchema, data, { abortEarly: true });
  if (!success) throw new Refusal(`${name} is damaged: library.json is wrong at ${v.getDotPath(issues[0])}.`);
  return output;
}
