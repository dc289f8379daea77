// `fieldwork play`: runs a patch in real time without a window, sends its LEDs, and keeps it running.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { activeNodes } from '../../core/compile/flatten';
import { applyOverride, addTemporaryAsset, type ParamOverride } from '../../core/host/settings';
import { isScreen } from '../../core/node/wiring';
import type { Bundle } from '../../core/patch/bundle';
import { setBypass } from '../../core/patch/edits';
import { Refusal } from '../../core/patch/refusal';
import { SavedCue } from '../../features/cues/host/saved-cue';
import { isLedOutput } from '../../features/leds/devices';
import { applyLedOptions, type LedOptions } from '../../features/leds/host/options';
import { catalog } from '../catalog';
import type { PlayJob } from '../headless/job';
import { bridgeRoutes } from './features';
import { BrowserStopped, withSite, type Call } from './headless';
import { openPatch, requireCamera } from './patches';
import { PlayLog } from './play-log';

interface Options extends LedOptions {
  seconds?: number;
  seed: number;

  camera?: string | true;
  audio?: string | true;
  midi?: string | true;
  fromTop?: boolean;

  set?: ParamOverride[];
}

const REPORT_MILLISECONDS = 250;
/** A page that has said nothing, or drawn nothing, for this long is hung. */
const HUNG_MILLISECONDS = 8000;
/** Until its first frame it has longer, since compiling can take a while without a GPU. */
const START_MILLISECONDS = 60_000;
/** A browser that keeps dying is started again more and more slowly, up to this. */
const LONGEST_WAIT_MILLISECONDS = 30_000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function play(path: string, options: Options): Promise<void> {
  const bundle = await openPatch(path);
  const job = await jobFor(bundle, path, options);
  const log = new PlayLog(path);
  const resume = new SavedCue(path, options.fromTop);
  const stop = new AbortController();
  const signalled = (signal: string): void => stop.abort(signal);
  let end = Infinity;
  let delay = 0;
  let frames = 0;
  // One that keeps being restarted may only be slow, so it is given more time.
  const patience = (): number => (frames === 0 ? START_MILLISECONDS : HUNG_MILLISECONDS + delay);
  const isOver = (): boolean => stop.signal.aborted || performance.now() >= end;
  const wait = (milliseconds: number): Promise<void> =>
    sleep(Math.max(0, Math.min(milliseconds, end - performance.now())), undefined, stop).catch(() => {});

  const run = async (call: Call): Promise<void> => {
    const cue = bundle.patch.cues?.[resume.cue ?? ''] && resume.cue;
    frames = 0;
    const startedAt = performance.now();
    await call('play', { ...job, cue });
    if (cue) log.say(`resuming at the cue ${bundle.patch.cues?.[cue]?.name || cue}`);
    end = Math.min(end, performance.now() + 1000 * (options.seconds ?? Infinity));
    for (let drawnAt = performance.now(); ; await wait(REPORT_MILLISECONDS)) {
      const report = await call('report');
      log.follow(report);
      // It reaches its cue only with its first frame.
      if (report.frames > 0) resume.keep(report.cue);
      if (drawnAt - startedAt > START_MILLISECONDS) delay = 0;
      if (report.frames !== frames) {
        frames = report.frames;
        drawnAt = performance.now();
      }
      if (performance.now() - drawnAt > patience())
        throw new BrowserStopped(`${path}: the browser has stopped drawing.`);
      if (isOver()) return call('stop');
    }
  };

  for (const signal of SIGNALS) process.on(signal, signalled);
  const permissions = [...(job.live.camera === undefined ? [] : ['camera']), ...(options.audio ? ['microphone'] : [])];
  const browsing = {
    permissions: [...permissions, ...(options.midi ? ['midi', 'midi-sysex'] : [])],
    patience,
  };
  await withSite(bundle, { path, routes: await bridgeRoutes(options) }, async (visit) => {
    for (; !isOver(); await wait(delay)) {
      const startedAt = performance.now();
      try {
        await visit(run, { ...browsing, stop: stop.signal });
      } catch (error) {
        // What has never run will not run now either.
        if (!stop.signal.aborted && !log.hasRun) throw error;
        if (stop.signal.aborted) return;
        log.interrupted(error);
        delay =
          performance.now() - startedAt > START_MILLISECONDS ? 0 : Math.min(2 * delay + 250, LONGEST_WAIT_MILLISECONDS);
      }
    }
  }).finally(() => SIGNALS.forEach((signal) => process.off(signal, signalled)));
  log.summarise();
  // A person who stops it means the show to be over. A shutdown does not.
  if (!stop.signal.aborted || stop.signal.reason === 'SIGINT') resume.keep(undefined);
}

async function jobFor(bundle: Bundle, path: string, options: Options): Promise<PlayJob> {
  const { seed, set = [], camera, audio } = options;
  const { patch } = bundle;
  if (activeNodes(patch, catalog, isLedOutput).length === 0)
    throw new Refusal(`${path} has no LED output, so there is nothing to play without a window.`);
  if (camera) requireCamera(patch, path);
  for (const setting of set) await applyOverride(bundle, path, setting, catalog);
  const armed = await applyLedOptions(bundle, path, options, catalog);
  // Nobody would see it.
  for (const id of activeNodes(patch, catalog, isScreen)) setBypass(patch, id, true);

  const isFile = typeof camera === 'string' && (existsSync(camera) || /\.[a-z]\w{1,3}$/i.test(camera));
  const seen = isFile ? await addTemporaryAsset(bundle, camera) : undefined;
  const nameOf = (option: string | true | undefined): string | undefined => (option === true ? '' : option);
  const live = { camera: isFile ? undefined : nameOf(camera), audio: nameOf(audio) };
  return {
    patch,
    seed,
    camera: seen,
    assets: [...bundle.assets.keys()],
    options: { ...options },
    armed,
    live,
  };
}
