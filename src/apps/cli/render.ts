// `fieldwork render`: runs a patch in a browser without a window, and writes a video or its last frame.
import { writeFile } from 'node:fs/promises';
import { activeNodes } from '../../core/compile/flatten';
import { isTemporaryAsset } from '../../core/host/open-path';
import { applyOverrides, type ParamOverride } from '../../core/host/settings';
import { describe, showProgress } from '../../core/host/terminal';
import { isDisplay } from '../../core/node/wiring';
import { Refusal } from '../../core/patch/refusal';
import { nodeOf, type Pair } from '../../core/patch/schema';
import { Spool, checkWritable, replaceAtomically, NumberedFiles } from '../../features/record/host/spool';
import { containerOf, FRAME_RATES, type Container } from '../../features/record/video-format';
import { catalog } from '../catalog';
import { fileKinds } from '../file-kinds';
import { withPage } from './headless';
import { openPatch, requireCamera, addCameraFile } from './patches';

interface Options {
  out: string;
  frames?: number;
  fps?: number;
  loop?: number;
  alpha?: boolean;
  sound: boolean;
  seed: number;
  size?: Pair;
  camera?: string;
  set?: ParamOverride[];
}

export async function render(path: string, options: Options): Promise<void> {
  const { out, loop, alpha, sound, seed, size, camera, set = [] } = options;
  const container = containerOf(out);
  const { fps = container === 'gif' ? FRAME_RATES.gif : FRAME_RATES.usual } = options;
  if (alpha && (container === 'mp4' || container === 'gif'))
    throw new Refusal(`${out} cannot keep alpha. Name a .webm or PNGs.`);
  if (container === 'gif' && fps > FRAME_RATES.mostForGif)
    throw new Refusal(`Browsers play a GIF at ${FRAME_RATES.mostForGif} frames a second at most. Lower --fps.`);
  const bundle = await openPatch(path, camera !== undefined);
  const { patch } = bundle;
  if (activeNodes(patch, catalog, isDisplay).length === 0) {
    throw new Refusal(`${path} has no screen node or LED output, so there is nothing to render.`);
  }
  if (camera) requireCamera(patch, path);
  if (size) patch.stage = size;
  if (loop) patch.loop = loop;
  const { frames = container && patch.loop ? Math.max(1, Math.round(patch.loop * fps)) : 1 } = options;
  await applyOverrides(bundle, path, set, catalog, fileKinds);
  const cameraAsset = camera ? await addCameraFile(bundle, camera) : undefined;
  await checkWritable(out);

  const spool = container === 'png' ? new NumberedFiles(out) : container && new Spool(out);
  const job = {
    patch,
    frames,
    fps,
    container,
    sound,
    alpha,
    seed,
    camera: cameraAsset,
    assets: [...bundle.assets.keys()],
  };
  const progress = (done: number): void => showProgress(done, frames);
  const result = await withPage(bundle, { path, progress, append: spool?.append }, (call) => call('render', job)).catch(
    (error: unknown) => Promise.reject(spool?.fault ?? error),
  );
  // A file that the command itself names and that cannot be read is bad input. Any other fault is only reported.
  const unreadable = result.diagnostics.find(
    ({ node, severity }) => severity === 'error' && isTemporaryAsset(nodeOf(patch, node)?.params?.file),
  );
  if (unreadable) process.exitCode = 1;
  if (spool instanceof Spool) await spool.finish(container as Container);
  else if (!spool)
    await replaceAtomically(out, (temporaryPath) => writeFile(temporaryPath, result.pngBase64 ?? '', 'base64'));
  for (const note of result.notes) console.error(`${out}: ${note}`);
  for (const diagnostic of result.diagnostics) console.error(describe(path, diagnostic));
}
