// Where the built pages and the examples are, seen from the built command line.
import { fileURLToPath } from 'node:url';

export const APP_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));
export const EXAMPLES_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ '../../patches', import.meta.url));
