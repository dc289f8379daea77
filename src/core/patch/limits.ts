// How large a patch may be. docs/limits.md states the same figures.

export const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  /** A subpatch's nodes count once, however many instances it has. */
  nodes: 5000,
  subpatches: 500,
  subpatchDepth: 16,
  /** After flattening, where a subpatch's nodes count once for each instance. */
  nodesOpenedOut: 10_000,
  stageSide: 8192,
  nesting: 32,
  /** How far from the origin of the canvas a node may stand. */
  canvasReach: 1_000_000,
  patchBytes: 16 * MEGABYTE,
  /** JSON5 is read with some 30 bytes of memory for each character. */
  json5Bytes: 4 * MEGABYTE,
  /** All the versions of one patch in a library's zip, which are held in memory together. */
  versionBytes: 100 * MEGABYTE,
  /** The media of one patch. Node cannot open a file of 4,096 MB as a blob. A library has no size limit. */
  mediaBytes: 4000 * MEGABYTE,
  pngBytes: 512 * MEGABYTE,
  /** The fragment of a link. Chromium cannot open a URL of more than two million characters. */
  linkCharacters: 1_000_000,
  ancestors: 50,
  /** With more media than this, a PNG carries the patch alone. */
  pngMediaBytes: 32 * MEGABYTE,
  zipFiles: 250_000,
  /** A library's list of its patches and versions. */
  indexBytes: 48 * MEGABYTE,
  assets: 1000,
  /** Files that are dropped together, or lie in a folder or a zip that is opened. An hour's picture sequence fits. */
  filesTogether: 120_000,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE).toLocaleString('en')} MB`;
}
