// `fieldwork play`: runs a patch in real time without a window, sends its LEDs, and keeps it running.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { activeNodes } from '../../core/compile/flatten';
import { applyOverrides, type ParamOverride } from '../../core/host/settings';
import { isScreen } from '../../core/node/wiring';
import type { Bundle } from '../../core/patch/bundle';
import { setBypass, setParam } from '../../core/patch/edits';
import { Refusal } from '../../core/patch/refusal';
import { isLedOutput } from '../../features/leds/devices';
import { applyLedOptions, unlimitedOutputs, type LedOptions } from '../../features/leds/host/options';
import { askForSupplies, unlimitedWarning } from '../../features/leds/host/supply';
import { formatTime } from '../../features/timeline/time-text';
import { catalog } from '../catalog';
import { fileKinds } from '../file-kinds';
import type { PlayJob } from '../headless/job';
import { bridgeRoutes } from './features';
import { BrowserStopped, withSite, type Call } from './headless';
import { openPatch, requireCamera, addCameraFile } from './patches';
import { PlayLog } from './play-log';
import { SavedPlace } from './saved-place';

interface Options extends LedOptions {
  seconds?: number;
  seed: number;
  camera?: string | true;
  audio?: string | true;
  midi?: string | true;
  fromTop?: boolean;
  media?: string;
  set?: ParamOverride[];
}

const REPORT_MILLISECONDS = 250;
/** A page that has not answered, or has drawn nothing, for this long is hung. */
const HUNG_MILLISECONDS = 8000;
/** The timeout before the first frame is longer, since compiling can take a while without a GPU. */
const START_MILLISECONDS = 60_000;
/** A browser that keeps dying is started again more and more slowly, up to this. */
const MAX_RESTART_DELAY_MILLISECONDS = 30_000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function play(path: string, options: Options): Promise<void> {
  const bundle = await openPatch(path, options.camera !== undefined);
  const job = await jobFor(bundle, path, options);
  const log = new PlayLog(path);
  await settleSupplies(job, options, log);
  const saved = new SavedPlace(path, options.fromTop);
  const stop = new AbortController();
  const onSignal = (signal: string): void => stop.abort(signal);
  let endAt = Infinity;
  let restartDelay = 0;
  let frames = 0;
  // A browser that is started again must not lift a blackout.
  let master: PlayJob['master'];
  // A browser that keeps being restarted may only be slow, so the restart delay is added to its timeout.
  const timeout = (): number => (frames === 0 ? START_MILLISECONDS : HUNG_MILLISECONDS + restartDelay);
  const isOver = (): boolean => stop.signal.aborted || performance.now() >= endAt;
  const wait = (milliseconds: number): Promise<void> =>
    sleep(Math.max(0, Math.min(milliseconds, endAt - performance.now())), undefined, stop).catch(() => {});

  const run = async (call: Call): Promise<void> => {
    const cue = bundle.patch.cues?.[saved.place.cue ?? ''] && saved.place.cue;
    const timeline = bundle.patch.timeline && saved.place.timeline;
    frames = 0;
    const startedAt = performance.now();
    await call('play', { ...job, resumeAt: { cue, timeline }, master });
    if (timeline) log.print(`resuming at ${formatTime(timeline.seconds, 0)}`);
    if (cue) log.print(`resuming at the cue ${bundle.patch.cues?.[cue]?.name || cue}`);
    endAt = Math.min(endAt, performance.now() + 1000 * (options.seconds ?? Infinity));
    for (let drawnAt = performance.now(); ; await wait(REPORT_MILLISECONDS)) {
      const report = await call('report');
      log.update(report);
      master = report.master;
      // The page reaches its cue only with its first frame.
      if (report.frames > 0) saved.keep(report.place);
      if (drawnAt - startedAt > START_MILLISECONDS) restartDelay = 0;
      if (report.frames !== frames) {
        frames = report.frames;
        drawnAt = performance.now();
      }
      if (performance.now() - drawnAt > timeout())
        throw new BrowserStopped(`${path}: the browser has stopped drawing.`);
      if (isOver()) return call('stop');
    }
  };

  const routes = await bridgeRoutes(options);
  for (const { announcement } of routes) if (announcement) console.log(announcement);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  const permissions = [...(job.live.camera === undefined ? [] : ['camera']), ...(options.audio ? ['microphone'] : [])];
  const browserOptions = {
    permissions: [...permissions, ...(options.midi ? ['midi', 'midi-sysex'] : [])],
    timeout,
  };
  await withSite(bundle, { path, media: options.media, routes }, async (runInBrowser) => {
    for (; !isOver(); await wait(restartDelay)) {
      const startedAt = performance.now();
      try {
        await runInBrowser(run, { ...browserOptions, stop: stop.signal });
      } catch (error) {
        // A patch that failed on its first start would fail again.
        if (!stop.signal.aborted && !log.hasRun) throw error;
        if (stop.signal.aborted) return;
        log.interrupted(error);
        restartDelay =
          performance.now() - startedAt > START_MILLISECONDS
            ? 0
            : Math.min(2 * restartDelay + 250, MAX_RESTART_DELAY_MILLISECONDS);
      }
    }
  }).finally(() => SIGNALS.forEach((signal) => process.off(signal, onSignal)));
  log.summarise();
  // Forget the place after Ctrl+C or `--seconds`, which end the show. After a system shutdown, the show resumes.
  if (!stop.signal.aborted || stop.signal.reason === 'SIGINT') saved.keep({});
}

async function settleSupplies({ patch, armed }: PlayJob, { set = [] }: Options, log: PlayLog): Promise<void> {
  const unlimited = unlimitedOutputs(patch, armed, catalog).filter(
    (id) => !set.some(({ node, param }) => node === id && param === 'supply'),
  );
  const answers = await askForSupplies(unlimited);
  for (const id of unlimited) {
    if (answers.has(id)) setParam(patch, id, 'supply', answers.get(id));
    else log.print(unlimitedWarning(id));
  }
}

async function jobFor(bundle: Bundle, path: string, options: Options): Promise<PlayJob> {
  const { seed, set = [], camera, audio } = options;
  const { patch } = bundle;
  if (activeNodes(patch, catalog, isLedOutput).length === 0)
    throw new Refusal(`${path} has no LED output or lamps, so there is nothing to play without a window.`);
  if (camera) requireCamera(patch, path);
  await applyOverrides(bundle, path, set, catalog, fileKinds);
  const armed = await applyLedOptions(bundle, path, options, catalog, fileKinds);
  // Nobody would see a screen, so none is drawn.
  for (const id of activeNodes(patch, catalog, isScreen)) setBypass(patch, id, true);

  const isFile = typeof camera === 'string' && (existsSync(camera) || /\.[a-z]\w{1,3}$/i.test(camera));
  const cameraAsset = isFile ? await addCameraFile(bundle, camera) : undefined;
  const nameOf = (option: string | true | undefined): string | undefined => (option === true ? '' : option);
  const live = { camera: isFile ? undefined : nameOf(camera), audio: nameOf(audio) };
  return {
    patch,
    seed,
    camera: cameraAsset,
    assets: [...bundle.assets.keys()],
    options: { ...options },
    armed,
    live,
  };
}
