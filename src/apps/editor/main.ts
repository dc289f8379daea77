// Wires the editor together, and runs its frames.
import { effect } from '@preact/signals';
import { catalog } from '../catalog';
import { showEditor, showRefusal } from '../../editor/editor';
import { finishTyping } from '../../editor/keys';
import { Desk } from '../../features/leds/ui/state';
import { Monitor } from '../../editor/monitor';
import { say } from '../../editor/overlays';
import { Thumbnails } from '../../editor/previews/thumbnails';
import { Viewing } from '../../editor/previews/viewing';
import { INVITATION, isInvited } from '../../features/rooms/ui/invitation';
import { Session } from '../../editor/session';
import { openLink, resume } from '../../editor/session/opening';
import { storedAssets } from '../../core/browser/assets';
import { keepOffline, takeUpdate } from '../../core/browser/offline';
import { attempt } from '../../core/storage/stores';
import { Watchdog } from '../../core/browser/watchdog';
import type { TwinView } from '../../features/leds/twin-view';
import { format } from '../format';
import { createLive } from '../live';
import { isLink } from '../../core/patch/link';
import { Refusal } from '../../core/patch/refusal';
import { Previews } from '../../core/runtime/previews';
import { Stopwatch } from '../../core/runtime/pass-timer';
import { createSandbox } from './sandbox';

/** For this long after a key or the pointer, the user is taken to be at work. */
const HANDLED_MILLISECONDS = 700;
const CHECKPOINT_MILLISECONDS = 1000;

async function start(): Promise<void> {
  const assets = storedAssets(
    () => session.patch.peek(),
    (hash) => session.library.asset(hash),
  );
  const { scheduler, show, rig, midi, osc, picture, gpu, projector, ...live } = createLive({
    catalog,
    assets,
    fills: false,
    noteKey: (node) => session.noteKey(node),
    store: (values) => session.store(values),
  });
  const session: Session = new Session(show, catalog, format);
  const monitor = new Monitor(scheduler, new Stopwatch(scheduler, gpu));
  const thumbnails = new Thumbnails(new Previews(scheduler, gpu));
  const desk = new Desk(session, monitor, rig, async () => (await makeTwin())());

  const journal = (): void => {
    finishTyping();
    session.suspend();
  };
  setInterval(() => session.checkpoint(), CHECKPOINT_MILLISECONDS);
  addEventListener('pagehide', journal);
  document.addEventListener('visibilitychange', () => document.hidden && journal());
  addEventListener('beforeunload', (event) => session.library.atRisk && event.preventDefault());
  // Whoever reloads in the middle of a show gets the build that they rehearsed with.
  if (!session.locked.peek()) await takeUpdate();
  // Without its room, the editor still opens.
  const rooms = (await isInvited()) ? await attempt(() => import('../../features/rooms/ui/room')) : undefined;
  const furnish = await rooms?.enter({ session, scheduler, show, monitor });
  await resume(session, takeLink());
  addEventListener('hashchange', () => {
    if (INVITATION.test(location.hash)) return location.reload();
    const link = takeLink();
    if (link !== undefined) void openLink(session, link);
  });

  const watchdog = new Watchdog(picture);
  session.held.value = await watchdog.suspects(session.bookmark.peek().id);
  session.held.subscribe((held) => (monitor.paused.value = held));
  monitor.paused.subscribe((paused) => paused || (session.held.value = false));
  effect(() => void (session.opened.value && !session.held.value && watchdog.watch(session.bookmark.peek().id)));
  const bench = await showEditor(
    {
      picture,
      session,
      monitor,
      catalog,
      desk,
      projector,
      show,
      thumbnails,
      viewing: new Viewing(),
      sandbox: () => createSandbox(assets),
      exact: async (patch) => (await import('../headless/exact')).openExact({ patch, seed: 0, assets: [] }, assets),
      makeTwin,
    },
    { midi, osc },
  );
  furnish?.(bench);

  let handledAt = -Infinity;
  for (const type of ['pointerdown', 'pointermove', 'wheel', 'keydown'])
    addEventListener(type, () => (handledAt = performance.now()), { capture: true, passive: true });
  live.start({
    held: () => session.held.peek(),
    paused: () => monitor.paused.peek(),
    yields: () =>
      !session.locked.peek() && !document.fullscreenElement && performance.now() - handledAt < HANDLED_MILLISECONDS,
    after: (seconds, now) => {
      if ((!document.hidden || thumbnails.previews.awaited) && !session.held.peek())
        thumbnails.tick(seconds, monitor.paused.peek() ? 0 : seconds, session.locked.peek());
      monitor.tick(now);
      watchdog.tick(!scheduler.busy);
    },
  });
  if (!session.locked.peek()) void session.library.sweep();
  void keepOffline(() => {
    if (!session.locked.peek())
      say('info', 'A new version of Fieldwork is ready. It starts when you reload with no other tab of it open.');
  });
}

async function makeTwin(): Promise<() => TwinView> {
  const { Twin } = await import('../../features/leds/browser/twin');
  return () => new Twin();
}

/** It leaves the address, so that a reload goes on with the user's edits. */
function takeLink(): string | undefined {
  const { hash, pathname, search } = location;
  if (!isLink(hash)) return undefined;
  history.replaceState(null, '', pathname + search);
  return hash;
}

start().catch((error: unknown) => (error instanceof Refusal ? showRefusal(error.message) : Promise.reject(error)));
