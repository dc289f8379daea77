// `fieldwork render`: runs a patch in a browser without a window, and writes a video or its last frame.
import { writeFile } from 'node:fs/promises';
import { definitionOf } from '../../core/compile/definitions';
import { activeNodes } from '../../core/compile/flatten';
import { listed } from '../../core/files/kind';
import { openFile } from '../../core/host/files';
import { isTemporaryAsset } from '../../core/host/open-path';
import { applyOverrides, type ParamOverride } from '../../core/host/settings';
import { describe, showProgress } from '../../core/host/terminal';
import { quote } from '../../core/node/params';
import { isDisplay, isScreen } from '../../core/node/wiring';
import { Refusal } from '../../core/patch/refusal';
import { nodeOf, splitWire, type Pair, type Patch } from '../../core/patch/schema';
import { readMidiFile } from '../../features/midi/file/read';
import { Spool, checkWritable, replaceAtomically, NumberedFiles } from '../../features/record/host/spool';
import { containerOf, FRAME_RATES, type Container } from '../../features/record/video-format';
import { readVenue, findDisplay } from '../../features/venue/format';
import { catalog } from '../catalog';
import { fileKinds } from '../file-kinds';
import { withPage } from './headless';
import { openPatch, requireCamera, addCameraFile } from './patches';

interface Options {
  out?: string;
  media?: string;
  frames?: number;
  from?: number;
  to?: number;
  watch?: string[];
  midi?: string;
  fps?: number;
  loop?: number;
  alpha?: boolean;
  sound: boolean;
  seed: number;
  size?: Pair;
  camera?: string;
  venue?: string;
  display?: string;
  screen?: string;
  set?: ParamOverride[];
}

export async function render(path: string, options: Options): Promise<void> {
  const { out = '', from, to, watch = [], loop, alpha, sound, seed, size, camera, set = [] } = options;
  const container = containerOf(out);
  const { fps = container === 'gif' ? FRAME_RATES.gif : FRAME_RATES.usual } = options;
  if (alpha && (container === 'mp4' || container === 'gif'))
    throw new Refusal(`${out} cannot keep alpha. Name a .webm or PNGs.`);
  if (container === 'gif' && fps > FRAME_RATES.mostForGif)
    throw new Refusal(`Browsers play a GIF at ${FRAME_RATES.mostForGif} frames a second at most. Lower --fps.`);
  const venue =
    options.venue === undefined
      ? undefined
      : await readVenue({ path: options.venue, content: await openFile(options.venue) });
  const shows = venue ? { venue, display: findDisplay(venue, options.display) } : { screen: options.screen ?? '' };
  const bundle = await openPatch(path, camera !== undefined);
  const { patch } = bundle;
  if (out && activeNodes(patch, catalog, isDisplay).length === 0) {
    throw new Refusal(`${path} has no screen node or LED output, so there is nothing to render.`);
  }
  if (venue && activeNodes(patch, catalog, isScreen).length === 0)
    throw new Refusal(`${path} has no screen node, so the venue’s displays would be black.`);
  if (camera) requireCamera(patch, path);
  if (size) patch.stage = size;
  if (loop) patch.loop = loop;
  const untilTo = to === undefined ? undefined : Math.max(1, Math.round(to * fps) - Math.round((from ?? 0) * fps));
  const frames = options.frames ?? untilTo ?? (out && !container ? 1 : undefined);
  await applyOverrides(bundle, path, set, catalog, fileKinds);
  const cameraAsset = camera ? await addCameraFile(bundle, camera) : undefined;
  for (const wire of watch) checkWatched(patch, wire, path);
  const song =
    options.midi === undefined
      ? undefined
      : await readMidiFile({ path: options.midi, content: await openFile(options.midi) });
  if (out) await checkWritable(out);

  const spool = container === 'png' ? new NumberedFiles(out) : container && new Spool(out);
  const job = {
    patch,
    frames,
    from,
    noPicture: !out,
    watched: watch,
    midi: song?.messages,
    fps,
    container,
    sound,
    alpha,
    shows,
    seed,
    camera: cameraAsset,
    assets: [...bundle.assets.keys()],
  };
  const progress = (done: number, total: number, lines: string): void => {
    process.stdout.write(lines);
    // The two would be mixed up on one terminal.
    if (watch.length === 0 || !process.stdout.isTTY) showProgress(done, total);
  };
  const result = await withPage(bundle, { path, media: options.media, progress, append: spool?.append }, (call) =>
    call('render', job),
  ).catch((error: unknown) => Promise.reject(spool?.fault ?? error));
  // A file that the command itself names and that cannot be read is bad input. Any other fault is only reported.
  const unreadable = result.diagnostics.find(
    ({ node, severity }) => severity === 'error' && isTemporaryAsset(nodeOf(patch, node)?.params?.file),
  );
  if (unreadable) process.exitCode = 1;
  if (spool instanceof Spool) await spool.finish(container as Container);
  else if (!spool && out)
    await replaceAtomically(out, (temporaryPath) => writeFile(temporaryPath, result.pngBase64 ?? '', 'base64'));
  for (const note of result.notes) console.error(`${out}: ${note}`);
  for (const diagnostic of result.diagnostics) console.error(describe(path, diagnostic));
}

function checkWatched(patch: Patch, wire: string, path: string): void {
  const { node, output } = splitWire(wire);
  if (!nodeOf(patch, node))
    throw new Refusal(
      `${path} has no node ${quote(node)} to watch. Its nodes are ${listed(Object.keys(patch.nodes), 20)}.`,
    );
  const outputs = Object.entries(definitionOf(patch, catalog, node)?.outputs ?? {});
  const values = outputs.flatMap(([name, { kind }]) =>
    ['number', 'boolean', 'vector', 'colour', 'event'].includes(kind) ? name : [],
  );
  if (values.includes(output)) return;
  const kind = outputs.find(([name]) => name === output)?.[1].kind;
  const problem = kind
    ? `${node}.${output} gives ${kind}, which is not a value`
    : `${node} has no output ${quote(output)}`;
  throw new Refusal(
    `${path}: ${problem}. ${values.length > 0 ? `It has ${values.join(', ')}.` : 'A Probe node turns a field into values.'}`,
  );
}
