// Brings a patch that an earlier Fieldwork stored up to the present version of the format.
import { hashOfPatch } from './hash';

type Fields = Record<string, unknown>;

/** The first step takes version 1 to version 2, and so on. A step gets unvalidated data, and must not mutate it. */
const MIGRATIONS: readonly ((patch: Fields) => Fields)[] = [withParentHash];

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
