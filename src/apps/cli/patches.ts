// The patch that a command is given: a patch's file, the name of an example, or any other file that a drop opens.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { plainDefinition } from '../../core/compile/definitions';
import { activeNodes } from '../../core/compile/flatten';
import type { NewAsset } from '../../core/files/kind';
import { kindsOf } from '../../core/files/open';
import { isPatch, sampleOf } from '../../core/files/sample';
import { openFile, storeOnDisk } from '../../core/host/files';
import { openPath, addTemporaryAsset } from '../../core/host/open-path';
import { mediaOf } from '../../core/node/wiring';
import { holdsPatch, readBundle, type Bundle } from '../../core/patch/bundle';
import { Refusal } from '../../core/patch/refusal';
import type { Patch } from '../../core/patch/schema';
import { graphsOf } from '../../core/patch/subpatches';
import { openZip } from '../../core/patch/zip';
import { CAMERA_NODE } from '../../features/media/devices';
import { catalog } from '../catalog';
import { fileKinds } from '../file-kinds';
import { format } from '../format';
import type { Job } from '../headless/job';
import { EXAMPLES_FOLDER } from './folders';
import { patchAround } from './patch-around';

/** Returns the path of a patch. A file of that name takes precedence over an example. */
export function findPatch(name: string): string {
  if (existsSync(name) || !/^[\w -]+(\.json)?$/i.test(name)) return name;
  const wanted = name
    .toLowerCase()
    .replaceAll(' ', '-')
    .replace(/\.json$/, '');
  const examples = readdirSync(EXAMPLES_FOLDER).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
  if (examples.includes(wanted)) return join(EXAMPLES_FOLDER, `${wanted}.json`);
  throw new Refusal(`${name}: no such file, and no such example. The examples are ${examples.join(', ')}.`);
}

/** `hasCamera` says whether the user has given the command a camera. */
export async function openPatch(path: string, hasCamera = false): Promise<Bundle> {
  if (!(await isPatchFile(path))) return patchAround(await openPath(path, { kinds: fileKinds }), path, hasCamera);
  const bundle = await readBundle(await openFile(path), path, format, storeOnDisk);
  // An export that was unzipped still finds its media, in the folder beside it.
  for (const [hash, { type }] of Object.entries(bundle.patch.assets ?? {})) {
    const assetPath = join(dirname(path), 'assets', hash);
    if (!bundle.assets.has(hash) && existsSync(assetPath)) bundle.assets.set(hash, await openFile(assetPath, type));
  }
  return bundle;
}

/** A file of no known kind counts as a patch, whose reader then says what is wrong with it. So does any PNG. */
async function isPatchFile(path: string): Promise<boolean> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return false;
  const file = await sampleOf({ path, content: await openFile(path) });
  if (file.format.ext === 'zip') return holdsPatch(await openZip(file.content, path));
  if (file.format.ext === 'png' || (await isPatch(file))) return true;
  return !file.format.ext && (await kindsOf(file, { kinds: fileKinds })).length === 0;
}

/** Adds the file that every camera is to see. */
export async function addCameraFile(bundle: Bundle, path: string): Promise<Job['camera']> {
  const { node, assets } = await openPath(path, { kinds: fileKinds, wanted: ['video', 'image'] });
  const media = mediaOf(plainDefinition(catalog, node), 'file');
  return { asset: addTemporaryAsset(bundle, assets?.file as NewAsset), isStill: media === 'image' };
}

export function requireCamera(patch: Patch, path: string): void {
  const held = graphsOf(patch).flatMap((graph) =>
    Object.values(graph).flatMap(({ nodes = {} }) => Object.values(nodes)),
  );
  if (
    activeNodes(patch, catalog, (_, type) => type === CAMERA_NODE).length === 0 &&
    !held.some(({ type }) => type === CAMERA_NODE)
  )
    throw new Refusal(`${path} has no camera node for --camera to feed.`);
}
