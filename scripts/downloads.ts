// The built files that are too large for every page to fetch, by how their names begin.
import type { Download } from '../src/core/node/definition.ts';

const TRACKING = ['tracking-', 'tfjs-'];

export const DOWNLOADS: Readonly<Record<Download, readonly string[]>> = {
  physics: ['simulation-'],
  bodies: [...TRACKING, 'movenet-', 'blazepose-'],
  hands: [...TRACKING, 'handdetect-', 'handlandmark-'],
};

export const DOWNLOAD_PREFIXES = [...new Set(Object.values(DOWNLOADS).flat())];

const hasPrefix = (path: string, prefixes: readonly string[]): boolean =>
  prefixes.some((prefix) => path.startsWith(`assets/${prefix}`));

export function isDownload(path: string): boolean {
  return hasPrefix(path, DOWNLOAD_PREFIXES);
}

export function byDownload(paths: readonly string[]): Record<Download, string[]> {
  const groups = Object.entries(DOWNLOADS).map(([name, prefixes]) => [
    name,
    paths.filter((path) => hasPrefix(path, prefixes)),
  ]);
  return Object.fromEntries(groups);
}
