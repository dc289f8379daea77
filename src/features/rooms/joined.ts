// Entries that two people can make at once under one name, as they do by giving one parameter a track. In a Y.Map one
// would overwrite the other, so each is stored under its name and its maker's id, and they are read as one.
import * as Y from 'yjs';
import { copy } from '../../core/patch/copy';
import type { Merge } from '../../core/patch/section';
import { isUsableKey } from './repair';

type Fields = Record<string, unknown>;
type SharedMap = Y.Map<unknown>;

const MAKER_SEPARATOR = '\n';
const MAKER = /\n\d+$/;

/** Returns the maps that make up each entry, by its name, in the same order on every page. */
export function sharesOf(entries: SharedMap): Map<string, { key: string; share: SharedMap }[]> {
  const byName = new Map<string, { key: string; share: SharedMap }[]>();
  for (const key of [...entries.keys()].toSorted()) {
    const share = entries.get(key);
    const name = key.replace(MAKER, '');
    if (!(share instanceof Y.Map) || !isUsableKey(name)) continue;
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)?.push({ key, share });
  }
  return byName;
}

/** Where two have the same field, the later wins. */
export function join(shares: readonly Fields[], { parts = {} }: Merge): Fields {
  if (shares.length === 1) return shares[0] as Fields;
  const joined: Fields = Object.assign({}, ...shares);
  for (const [key, part] of Object.entries(parts)) {
    const inner = shares.map((share) => share[key] as Fields | undefined).filter((fields) => fields !== undefined);
    if (inner.length > 0) joined[key] = join(inner, part);
  }
  return joined;
}

/** Writes what differs between two states of the entries, each of which merges as `merge` says. */
export function writeJoined(entries: SharedMap, before: Fields, after: Fields, merge: Merge): void {
  const byName = sharesOf(entries);
  for (const name of changedKeys(before, after)) {
    const stored = byName.get(name) ?? [];
    if (after[name] === undefined) {
      for (const { key } of stored) entries.delete(key);
      continue;
    }
    const ownKey = name + MAKER_SEPARATOR + entries.doc?.clientID;
    const shares = stored.map(({ share }) => share);
    const own = stored.find(({ key }) => key === ownKey)?.share ?? shares[0] ?? entries.set(ownKey, new Y.Map());
    writeShares(shares, own, before[name] as Fields | undefined, after[name] as Fields, merge);
  }
}

/** A field is changed where it lies, and a new one goes into `own`. */
function writeShares(shares: SharedMap[], own: SharedMap, before: Fields = {}, after: Fields = {}, merge: Merge): void {
  const { parts = {} } = merge;
  for (const [key, part] of Object.entries(parts)) {
    const inner = shares.map((share) => share.get(key)).filter((map) => map instanceof Y.Map);
    const existing = own.get(key);
    const ownPart = existing instanceof Y.Map ? existing : own.set(key, new Y.Map());
    if (before[key] !== after[key]) writeShares(inner, ownPart, before[key] as Fields, after[key] as Fields, part);
  }
  for (const key of changedKeys(before, after)) {
    if (Object.hasOwn(parts, key) || JSON.stringify(before[key]) === JSON.stringify(after[key])) continue;
    if (after[key] === undefined) for (const share of shares) share.delete(key);
    else (shares.findLast((share) => share.has(key)) ?? own).set(key, copy(after[key]));
  }
}

function changedKeys(before: Fields, after: Fields): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].filter((key) => before[key] !== after[key]);
}
