// A patch as text, in one order whatever its history, so that files diff well.
import stringify from 'json-stringify-pretty-compact';
import type { Patch } from './schema';
import { NODE_KEYS, SUBPATCH_KEYS, type PatchFormat } from './sections';

const STYLE = { maxLength: 120 };
const NODE_ORDER = Object.keys(NODE_KEYS);
const SUBPATCH_ORDER = Object.keys(SUBPATCH_KEYS);

export function writePatch(patch: Patch, { sections }: PatchFormat): string {
  return `${stringify(sorted(patch, [], ['format', 'version', ...Object.keys(sections)]), STYLE)}\n`;
}

/** The length of what `writePatch` would return. It skips the sorting, which does not affect the length. */
export function writtenLength(patch: Patch): number {
  return stringify(patch, STYLE).length + 1;
}

/** Equal for two values that differ only in the order of their keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(sorted(value, []));
}

function sorted(value: unknown, path: readonly string[], topOrder: readonly string[] = []): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item, index) => sorted(item, [...path, String(index)]));
  const leading = path.at(-2) === 'nodes' ? NODE_ORDER : path.at(-2) === 'subpatches' ? SUBPATCH_ORDER : topOrder;
  const rank = (key: string): number => (leading.includes(key) ? leading.indexOf(key) : leading.length);
  return Object.fromEntries(
    Object.entries(value)
      .toSorted(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1))
      .map(([key, item]) => [key, sorted(item, [...path, key])]),
  );
}
