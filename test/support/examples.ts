// The files of the examples, and their media.
import { readFileSync, readdirSync } from 'node:fs';

export const EXAMPLE_FILES = readdirSync('patches').filter((name) => name.endsWith('.json'));

/** Their media, by hash. */
export const EXAMPLE_ASSETS = new Map(
  readdirSync('patches/assets').map((hash) => [hash, new Blob([readFileSync(`patches/assets/${hash}`)])]),
);
