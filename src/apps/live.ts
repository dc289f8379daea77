// Runs a patch in real time for people to see. The editor and the player share this.
import { PendingLoads } from '../core/browser/assets';
import { consentIn } from '../core/browser/consent';
import { FrozenFrames } from '../core/browser/frozen-frames';
import { OutputLocks } from '../core/browser/output-locks';
import { localSettings } from '../core/browser/settings';
import { shareMaster } from '../core/browser/shared-master';
import { startTicker, type PacingDisplay } from '../core/browser/ticker';
import { ThreeGpu } from '../core/gpu/three-gpu';
import { DEFAULT_STAGE } from '../core/patch/sections';
import { connectRemote, hasRemote } from '../features/remote/runtime';
import { Projector } from '../features/venue/browser/projector';
import { assemble, type AssemblyOptions, type Running } from './runtime';

interface Options extends Pick<AssemblyOptions, 'assets' | 'catalog' | 'store'> {
  /** The key of a local setting for a node of the open patch. */
  settingKey(node: string): string;
  /** Whether this page is the player, whose picture fills it. */
  isPlayer: boolean;
}

interface FrameHooks {
  /** Whether to ask the server if it has a remote. An exported site's never has. */
  mayHaveRemote?: boolean;
  /** Whether to compile and draw nothing at all. */
  held?(): boolean;
  paused?(): boolean;
  /** Whether a slow machine should draw less, to leave time for the page. */
  yields?(): boolean;
  /** Called straight after each frame, with the seconds since the last. */
  after?(seconds: number, now: number): void;
}

export interface LivePage extends Running {
  picture: HTMLCanvasElement;
  gpu: ThreeGpu;
  projector: Projector;
  /** Starts the frame loop. Call this once a patch is open. */
  start(frames: FrameHooks): void;
}

export function createLive({ settingKey, isPlayer, ...options }: Options): LivePage {
  const picture = Object.assign(document.createElement('canvas'), { role: 'img', ariaLabel: 'The picture' });
  const gpu = new ThreeGpu(picture);
  const { memoryOf, armingOf } = consentIn(settingKey);

  const locks = new OutputLocks(
    () => `${isPlayer ? 'the player' : 'the editor'} of “${show.patch.title || 'Untitled'}” in another tab`,
  );
  const frozenFrames = new FrozenFrames();
  const running: Running = assemble({
    ...options,
    locks,
    frozenFrames,
    gpu,
    picture,
    memoryOf,
    armingOf,
    pending: new PendingLoads(),
    exact: false,
  });
  const { scheduler, show, all, frame } = running;
  shareMaster(show.master, frozenFrames);
  const projector = new Projector({
    picture,
    master: show.master,
    frames: frozenFrames,
    fillsPage: isPlayer,
    createMapper: async () =>
      new (await import('../features/venue/browser/mapper')).Mapper(scheduler, gpu, options.catalog),
  });
  scheduler.instanceContext.devices.cameraAlignment = (label, stage) => projector.cameraAlignment(label, stage);
  localSettings.onChange((key) => {
    for (const feature of all) feature.settingChanged?.(key, key.startsWith(settingKey('')));
  });
  addEventListener('pagehide', () => {
    for (const feature of all) feature.close?.();
    locks.close();
  });
  // A page that comes back from the browser's cache has lost its devices.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());

  const start = ({ held, paused, yields, after, mayHaveRemote }: FrameHooks): void => {
    let serveRemote: (() => void) | undefined;
    if (mayHaveRemote)
      void hasRemote().then(async (has) => has && (serveRemote = await connectRemote({ ...running, projector })));
    for (const feature of all) feature.start?.();
    const correct = (now: number): void => {
      const { correction, values } = projector.prepare(show.patch.stage ?? DEFAULT_STAGE, now);
      scheduler.setCorrection(correction, values);
    };
    show.master.onTrackLevel = () => correct(performance.now());
    const tick = (now: number): void => {
      if (held?.()) return after?.(0, now);
      correct(now);
      const hasAudience = projector.displays.windows.from(0).length > 0 || all.some((feature) => feature.isSending?.());
      const seconds = frame(now, { paused: paused?.(), yields: !hasAudience && yields?.() });
      if (seconds === undefined) return;
      if (scheduler.drawing) projector.present(!scheduler.busy);
      serveRemote?.();
      after?.(seconds, now);
    };
    // No frame may reach a projector without its mask.
    const displays = (): (PacingDisplay | undefined)[] => [
      ...all.map((feature) => feature.display?.()),
      ...projector.displays.windows.from(0),
      window,
    ];
    void projector.ready.finally(() => startTicker(tick, displays));
  };
  return { ...running, picture, gpu, projector, start };
}
