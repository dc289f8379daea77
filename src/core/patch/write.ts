// A patch as text, in one order whatever its history, so that files diff well.
import stringify from 'json-stringify-pretty-compact';
import type { Patch } from './schema';

const PATCH_KEYS = [
  'format',
  'version',
  'title',
  'author',
  'ancestry',
  'stage',
  'nodes',
  'offers',
  'subpatches',
  'tempo',
  'presetFade',
  'presets',
  'offSurface',
  'cueList',
  'cues',
  'mappings',
  'assets',
  'parent',
];
const NODE_KEYS = [
  'type',
  'label',
  'at',
  'bypass',
  'params',
  'inputs',
  'depths',
  'beats',
  'exposed',
  'stoppedAt',
  'identity',
];

export function writePatch(patch: Patch): string {
  return `${stringify(sorted(patch, []), { maxLength: 120 })}\n`;
}

/** Equal for two values that differ only in the order of their keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(sorted(value, ['']));
}

function sorted(value: unknown, path: readonly string[]): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item, index) => sorted(item, [...path, String(index)]));
  const leading =
    path.at(-2) === 'nodes' ? NODE_KEYS : path.length === 0 || path.at(-2) === 'subpatches' ? PATCH_KEYS : [];
  const rank = (key: string): number => (leading.includes(key) ? leading.indexOf(key) : leading.length);
  return Object.fromEntries(
    Object.entries(value)
      .toSorted(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1))
      .map(([key, item]) => [key, sorted(item, [...path, key])]),
  );
}
