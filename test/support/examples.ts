// The files of the examples.
import { readdirSync } from 'node:fs';

export const EXAMPLE_FILES = readdirSync('patches').filter((name) => name.endsWith('.json'));
