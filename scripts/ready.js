// Installs and builds whatever is missing or out of date. It runs on a bare clone, so it imports only Node itself.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
const SOURCES = ['src', 'nodes', 'shaders', 'patches', 'scripts', 'index.html', 'package-lock.json', 'vite.config.ts'];

/** Returns when anything at or under the path last changed, in milliseconds, or 0 if the path does not exist. */
function lastModified(path) {
  const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
  const inside = stats?.isDirectory()
    ? readdirSync(join(ROOT, path)).map((name) => lastModified(join(path, name)))
    : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside);
}

function npm(command) {
  const { status } = spawnSync(`npm ${command}`, { cwd: ROOT, stdio: ['ignore', 2, 2], shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Fieldwork needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}
if (lastModified('node_modules/.package-lock.json') < lastModified('package-lock.json'))
  npm('ci --include=dev --ignore-scripts');
if (
  Math.min(lastModified('dist/app/index.html'), lastModified('dist/host/cli.js')) <
  Math.max(...SOURCES.map(lastModified))
) {
  console.error('Building Fieldwork…');
  npm('run --silent build');
}
