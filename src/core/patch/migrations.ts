// Brings a patch that an earlier Fieldwork stored up to the present version of the format.
import { hashOfPatch } from './hash';

type Fields = Record<string, unknown>;

/** The first step takes version 1 to version 2, and so on. A step gets unvalidated data, and must not mutate it. */
const MIGRATIONS: readonly ((patch: Fields) => Fields)[] = [
  withParentHash,
  (patch) => withTimelineClock(withLegacyReading(patch)),
];

/** Whatever is not an earlier version of a patch is returned as it is. */
export function migrate(data: unknown): unknown {
  const version = (data as Fields | null | undefined)?.version;
  const step = typeof version === 'number' && MIGRATIONS[version - 1];
  return step ? migrate({ ...step(data as Fields), version: version + 1 }) : data;
}

/** A remix names its parent by hash, so that it need not carry it. */
function withParentHash(patch: Fields): Fields {
  const { parent, ancestry } = patch;
  if (parent === undefined || !Array.isArray(ancestry) || typeof ancestry[0] !== 'object') return patch;
  return { ...patch, ancestry: ancestry.with(0, { ...ancestry[0], hash: hashOfPatch(parent) }) };
}

/**
 * Version 3 reads some files differently, so the nodes that hold them are set to read as they did. Each entry says
 * whether a node of that type can be affected, given its parameters and the names of the patch's files.
 */
/* oxlint-disable fieldwork/no-node-names -- These are the types that version 2 stored, whatever becomes of the nodes. */
const READ_DIFFERENTLY = new Map<unknown, (params: Fields, fileNames: string) => boolean>([
  ['layout/file', ({ file }) => Boolean(file)],
  ['input/video', ({ file }) => Boolean(file)],
  ['scene/model', ({ file }) => Boolean(file)],
  ['input/image', (_, fileNames) => /\.svg"/i.test(fileNames)],
  ['code/isf', hasSpectrum],
  ['code/glsl', hasSpectrum],
]);
/* oxlint-enable fieldwork/no-node-names */

function hasSpectrum({ code }: Fields): boolean {
  return typeof code === 'string' && /TYPE["']?\s*:\s*["']audioFFT/.test(code) && !code.includes('"reading"');
}

function withLegacyReading(patch: Fields): Fields {
  const fileNames = JSON.stringify(patch.assets ?? {});
  return mapParams(patch, (params, type) =>
    READ_DIFFERENTLY.get(type)?.(params, fileNames) ? { ...params, reading: 'legacy' } : params,
  );
}

/** The clock of the cues' timestamps becomes the timeline's. */
function withTimelineClock(patch: Fields): Fields {
  const { clock, ...cueList } = { ...(patch.cueList as Fields) };
  return typeof clock === 'string' ? { ...patch, cueList, timeline: { clock, ...(patch.timeline as Fields) } } : patch;
}

function withCueListClock({ timeline, ...patch }: Fields): Fields {
  const { clock, ...others } = { ...(timeline as Fields) };
  const isMigrated = clock !== undefined && Object.keys(others).length === 0;
  return isMigrated ? { ...patch, cueList: { ...(patch.cueList as Fields), clock } } : { ...patch, timeline };
}

/** Whether this is the patch's hash, or was before it was migrated. An older remix names its parent by that. */
export function hasHash(patch: unknown, hash: string | undefined): boolean {
  return hashOfPatch(patch) === hash || hashOfPatch(withCueListClock(withoutLegacyReading(patch))) === hash;
}

function withoutLegacyReading(patch: unknown): Fields {
  return mapParams({ ...(patch as Fields) }, (params) => {
    const { reading, ...others } = params;
    return reading === 'legacy' ? others : params;
  });
}

/** Changes the parameters of every node that has some, in subpatches too. Whatever is malformed is left as it is. */
function mapParams(patch: Fields, change: (params: Fields, type: unknown) => Fields): Fields {
  const isRecord = (value: unknown): value is Fields =>
    typeof value === 'object' && value !== null && !Array.isArray(value);
  const mapSection = (owner: Fields, key: string, map: (entry: Fields) => Fields): Fields => {
    const section = owner[key];
    if (!isRecord(section)) return owner;
    const entries = Object.entries(section).map(([id, entry]) => [id, isRecord(entry) ? map(entry) : entry]);
    return { ...owner, [key]: Object.fromEntries(entries) };
  };
  const mapNodes = (graph: Fields): Fields =>
    mapSection(graph, 'nodes', (node) =>
      isRecord(node.params) ? { ...node, params: change(node.params, node.type) } : node,
    );
  return mapSection(mapNodes(patch), 'subpatches', mapNodes);
}
