// The patches that can be started from: the examples, each fetched when it is wanted, and a blank.
import type { Catalog } from '../node/definition';
import { typeWith } from '../node/wiring';
import { acceptPatch } from '../patch/read';
import { emptyPatch, type Patch } from '../patch/schema';
import type { PatchFormat } from '../patch/sections';

export const BLANK = 'blank';
/** What a new user sees. */
export const FIRST = 'crossings';

const files = import.meta.glob<unknown>('../../../patches/*.json', { import: 'default' });

const media = import.meta.glob<string>('../../../patches/assets/*', { eager: true, query: '?url', import: 'default' });

export function isExampleAsset(hash: string): boolean {
  return `../../../patches/assets/${hash}` in media;
}

/** Fetches a file that an example uses. Returns undefined for any other hash, and while it is out of reach. */
export async function exampleAsset(hash: string): Promise<Blob | undefined> {
  const url = media[`../../../patches/assets/${hash}`];
  const reply = url ? await fetch(url).catch(() => undefined) : undefined;
  return reply?.ok ? reply.blob() : undefined;
}

export function blankPatch(catalog: Catalog): Patch {
  return {
    ...emptyPatch(),
    stage: [1280, 720],
    nodes: { screen: { type: typeWith(catalog, 'shows', 'field'), at: [0, 0] } },
  };
}

export async function loadExample(name: string, format: PatchFormat): Promise<Patch | undefined> {
  const load = files[`../../../patches/${name}.json`];
  return load && acceptPatch(await load(), name, format);
}

/** Returns the examples by name, with `FIRST` first. */
export async function loadExamples(format: PatchFormat): Promise<ReadonlyMap<string, Patch>> {
  const names = new Set([FIRST, ...Object.keys(files).map((path) => path.replace(/.*\/|\.json$/g, ''))]);
  return new Map(
    await Promise.all([...names].map(async (name) => [name, (await loadExample(name, format)) as Patch] as const)),
  );
}
