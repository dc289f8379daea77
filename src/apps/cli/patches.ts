// The patch that a command is given: a file, a shader, or the name of an example.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { activeNodes } from '../../core/compile/flatten';
import { openFile, storeOnDisk } from '../../core/host/files';
import { readBundle, type Bundle } from '../../core/patch/bundle';
import { Refusal } from '../../core/patch/refusal';
import type { Patch } from '../../core/patch/schema';
import { openShader } from '../../features/code/host/open-shader';
import { FRAGMENT_EXTENSION } from '../../features/code/isf/files';
import { CAMERA_NODE } from '../../features/media/devices';
import { catalog } from '../catalog';
import { format } from '../format';
import { EXAMPLES_FOLDER } from './folders';

/** Returns the path of a patch. A file of that name takes precedence over an example. */
export function findPatch(name: string): string {
  if (existsSync(name) || !/^[\w -]+(\.json)?$/i.test(name)) return name;
  const wanted = name
    .toLowerCase()
    .replaceAll(' ', '-')
    .replace(/\.json$/, '');
  const examples = readdirSync(EXAMPLES_FOLDER).map((file) => file.replace(/\.json$/, ''));
  if (examples.includes(wanted)) return join(EXAMPLES_FOLDER, `${wanted}.json`);
  throw new Refusal(`${name}: no such file, and no such example. The examples are ${examples.join(', ')}.`);
}

/** An export that was unzipped still finds its media, in the folder beside it. */
export async function openPatch(path: string): Promise<Bundle> {
  if (FRAGMENT_EXTENSION.test(path)) return openShader(path, catalog);
  const bundle = await readBundle(await openFile(path), path, format, storeOnDisk);
  for (const [hash, { type }] of Object.entries(bundle.patch.assets ?? {})) {
    const assetPath = join(dirname(path), 'assets', hash);
    if (!bundle.assets.has(hash) && existsSync(assetPath)) bundle.assets.set(hash, await openFile(assetPath, type));
  }
  return bundle;
}

export function requireCamera(patch: Patch, path: string): void {
  if (activeNodes(patch, catalog, (_, type) => type === CAMERA_NODE).length === 0)
    throw new Refusal(`${path} has no camera node for --camera to feed.`);
}
