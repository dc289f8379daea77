// `fieldwork render`: runs a patch in a browser without a window, and writes a video or its last frame.
import { writeFile } from 'node:fs/promises';
import { activeNodes } from '../../core/compile/flatten';
import { applyOverride, addTemporaryAsset, type ParamOverride } from '../../core/host/settings';
import { describe, showProgress } from '../../core/host/terminal';
import { isDisplay } from '../../core/node/wiring';
import { Refusal } from '../../core/patch/refusal';
import type { Pair } from '../../core/patch/schema';
import { Spool, checkWritable, replaceAtomically } from '../../features/record/host/spool';
import { containerOf } from '../../features/record/video-format';
import { catalog } from '../catalog';
import { withPage } from './headless';
import { openPatch, requireCamera } from './patches';

interface Options {
  out: string;
  frames: number;
  fps: number;
  sound: boolean;
  seed: number;
  size?: Pair;
  camera?: string;
  set?: ParamOverride[];
}

export async function render(path: string, options: Options): Promise<void> {
  const { out, frames, fps, sound, seed, size, camera, set = [] } = options;
  const bundle = await openPatch(path);
  const { patch } = bundle;
  if (activeNodes(patch, catalog, isDisplay).length === 0) {
    throw new Refusal(`${path} has no screen node or LED output, so there is nothing to render.`);
  }
  if (camera) requireCamera(patch, path);
  if (size) patch.stage = size;
  for (const override of set) await applyOverride(bundle, path, override, catalog);
  const cameraAsset = camera && (await addTemporaryAsset(bundle, camera));
  await checkWritable(out);

  const container = containerOf(out);
  const spool = container && new Spool(out);
  const job = { patch, frames, fps, container, sound, seed, camera: cameraAsset, assets: [...bundle.assets.keys()] };
  const progress = (done: number): void => showProgress(done, frames);
  const result = await withPage(bundle, { path, progress, append: spool?.append }, (call) => call('render', job)).catch(
    (error: unknown) => Promise.reject(spool?.fault ?? error),
  );
  if (spool) await spool.finish(container);
  else await replaceAtomically(out, (temporaryPath) => writeFile(temporaryPath, result.pngBase64 ?? '', 'base64'));
  for (const note of result.notes) console.error(`${out}: ${note}`);
  for (const diagnostic of result.diagnostics) console.error(describe(path, diagnostic));
}
