// Wires the editor together, and runs its frames.
import { effect } from '@preact/signals';
import { storedAssets } from '../../core/browser/assets';
import { keepOffline, takeUpdate } from '../../core/browser/offline';
import { Watchdog } from '../../core/browser/watchdog';
import { isLink } from '../../core/patch/link';
import { Refusal } from '../../core/patch/refusal';
import type { Patch } from '../../core/patch/schema';
import { PassTimer } from '../../core/runtime/pass-timer';
import { Previews } from '../../core/runtime/previews';
import { showEditor, showRefusal } from '../../editor/editor';
import { finishTyping } from '../../editor/keys';
import { Monitor } from '../../editor/monitor';
import { say } from '../../editor/overlays';
import { Thumbnails } from '../../editor/previews/thumbnails';
import { Session } from '../../editor/session';
import { openLink, resume } from '../../editor/session/opening';
import { codeUi } from '../../features/code/ui';
import { cuesUi } from '../../features/cues/ui';
import { cueMarkers } from '../../features/cues/ui';
import { deckUi } from '../../features/deck/ui';
import { TwinPicture } from '../../features/leds/browser/twin-picture';
import { ledsUi } from '../../features/leds/ui';
import { libraryUi } from '../../features/library/ui';
import { midiUi } from '../../features/midi/ui';
import { oscUi } from '../../features/osc/ui';
import type { ExactRun } from '../../features/record/browser/exact-run';
import { recordUi } from '../../features/record/ui';
import { roomsUi } from '../../features/rooms/ui';
import { soundUi } from '../../features/sound/ui';
import { timelineUi } from '../../features/timeline/ui';
import { venueUi } from '../../features/venue/ui';
import type { Shown } from '../../features/venue/venue';
import { catalog } from '../catalog';
import { format } from '../format';
import { createLive } from '../live';
import { createSandbox } from './sandbox';

/** For this long after a key or pointer event, the user counts as active. */
const ACTIVE_MILLISECONDS = 700;
const CHECKPOINT_MILLISECONDS = 1000;

async function start(): Promise<void> {
  const assets = storedAssets(
    () => session.patch.peek(),
    (hash) => session.library.asset(hash),
  );
  const { scheduler, show, features, picture, gpu, projector, ...live } = createLive({
    catalog,
    assets,
    isPlayer: false,
    settingKey: (node) => session.settingKey(node),
    store: (values) => session.store(values),
  });
  const session: Session = new Session(show, catalog, format);
  const timeline = features.timeline.player;
  const monitor = new Monitor(scheduler, new PassTimer(scheduler, gpu), show.master);
  const thumbnails = new Thumbnails(new Previews(scheduler, gpu));

  const suspend = (): void => {
    finishTyping();
    session.suspend();
  };
  setInterval(() => session.checkpoint(), CHECKPOINT_MILLISECONDS);
  addEventListener('pagehide', suspend);
  document.addEventListener('visibilitychange', () => document.hidden && suspend());
  addEventListener('beforeunload', (event) => session.library.atRisk && event.preventDefault());
  // Whoever reloads in the middle of a show gets the build that they rehearsed with.
  if (!session.locked.peek()) await takeUpdate();
  const rooms = await roomsUi({ session, monitor, cues: features.cues.player, timeline, scene: features.scene });
  await resume(session, takeLink());
  addEventListener('hashchange', () => {
    const link = takeLink();
    if (link !== undefined) void openLink(session, link);
  });

  const watchdog = new Watchdog(picture);
  session.heldAfterHang.value = await watchdog.mayHang(session.bookmark.peek().id);
  session.heldAfterHang.subscribe((held) => (monitor.paused.value = held));
  monitor.paused.subscribe((paused) => paused || (session.heldAfterHang.value = false));
  effect(
    () => void (session.opened.value && !session.heldAfterHang.value && watchdog.watch(session.bookmark.peek().id)),
  );
  const { ledOutputs } = features.leds;
  const twin = new TwinPicture(ledOutputs);
  const stills = { session, monitor, gpu, picture, projector, previews: thumbnails.previews, substitute: twin };
  const exact = async (patch: Patch, alpha: boolean, shows: Shown): Promise<ExactRun> =>
    (await import('../headless/exact')).openExact({ patch, seed: 0, assets: [], alpha, shows }, assets);
  const board = await showEditor({
    picture,
    session,
    monitor,
    thumbnails,
    sandbox: () => createSandbox(assets),
    fileReaders: {
      kinds: async () => (await import('../file-kinds')).fileKinds,
      checks: Object.assign({}, ...live.all.map(({ fileChecks }) => fileChecks)),
    },
    features(files) {
      const library = libraryUi(stills, files);
      const cues = { session, monitor, timeline, player: features.cues.player };
      const record = recordUi(
        { ...stills, substitute: new TwinPicture(ledOutputs), exact, timeline },
        library.exportPng,
      );
      return [
        rooms,
        library,
        cuesUi(cues),
        timelineUi({ session, monitor, assets, player: timeline, markers: cueMarkers(cues) }),
        deckUi({
          session,
          monitor,
          files,
          feature: features.deck,
          midi: features.midi.hub,
          showMedia: library.showMedia,
        }),
        soundUi(session, monitor),
        midiUi(session, monitor, features.midi.hub),
        oscUi(monitor, features.osc.hub),
        venueUi({ session, monitor, projector, lights: () => ledOutputs.outputs.values() }, record.Panel),
        ledsUi(session, monitor, ledOutputs, twin),
        record,
        codeUi(),
      ];
    },
  });
  rooms.joined?.(board, stills);

  let lastInputAt = -Infinity;
  for (const type of ['pointerdown', 'pointermove', 'wheel', 'keydown'])
    addEventListener(type, () => (lastInputAt = performance.now()), { capture: true, passive: true });
  live.start({
    mayHaveRemote: true,
    held: () => session.heldAfterHang.peek(),
    paused: () => monitor.paused.peek(),
    yields: () =>
      !session.locked.peek() && !document.fullscreenElement && performance.now() - lastInputAt < ACTIVE_MILLISECONDS,
    after: (seconds, now) => {
      if ((!document.hidden || thumbnails.previews.hasPendingOneOff) && !session.heldAfterHang.peek())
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

/** Returns the patch link in the URL, if any, and removes it, so that a reload keeps the user's edits. */
function takeLink(): string | undefined {
  const { hash, pathname, search } = location;
  if (!isLink(hash)) return undefined;
  history.replaceState(null, '', pathname + search);
  return hash;
}

start().catch((error: unknown) => (error instanceof Refusal ? showRefusal(error.message) : Promise.reject(error)));
