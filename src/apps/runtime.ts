// Joins the scheduler, the show and the features, in the same way for every page that runs a patch.
import { NO_CONSENT, type Consent } from '../core/browser/consent';
import { coreDevices } from '../core/browser/core-devices';
import type { RuntimeContext, RuntimeFeature } from '../core/browser/feature';
import { OutputLocks } from '../core/browser/output-locks';
import type { Devices } from '../core/node/devices';
import { FramePacer } from '../core/runtime/frame-pacer';
import { Scheduler, type SchedulerOptions } from '../core/runtime/scheduler';
import { Show, type StoreValues } from '../core/show/show';
import { startCode } from '../features/code/runtime';
import { startCues } from '../features/cues/runtime';
import { startDeck } from '../features/deck/runtime';
import { startInput } from '../features/input/runtime';
import { startLeds } from '../features/leds/runtime';
import type { MediaFeeds } from '../features/media/devices';
import { startMedia } from '../features/media/runtime';
import { startMidi } from '../features/midi/runtime';
import { startOsc } from '../features/osc/runtime';
import { startScene } from '../features/scene/runtime';
import { startSchedule } from '../features/schedule/runtime';
import type { Mix } from '../features/sound/mix';
import { startSound } from '../features/sound/runtime';
import { startTimeline } from '../features/timeline/runtime';
import { startTracking } from '../features/tracking/runtime';

export interface AssemblyOptions
  extends
    Omit<RuntimeContext, 'show' | 'locks' | keyof Consent>,
    Partial<Consent>,
    Pick<SchedulerOptions, 'catalog' | 'seed' | 'startSeconds' | 'forceCut' | 'watched'> {
  store?: StoreValues;
  /** Without locks, the page assumes that it is the only one on the machine. */
  locks?: OutputLocks;
  camera?: MediaFeeds['camera'];
  mix?: Mix;
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- Its keys are the names of the features.
function startFeatures(context: RuntimeContext, { camera, mix }: AssemblyOptions) {
  // The timeline moves first in each frame, since cues and metasurfaces go by it.
  const timeline = startTimeline(context);
  const cues = startCues(context, timeline.player);
  const midi = startMidi(context, timeline.player);
  return {
    timeline,
    cues,
    midi,
    osc: startOsc(context, cues.player, midi.hub),
    leds: startLeds(context),
    input: startInput(context),
    media: startMedia(context, camera),
    scene: startScene(context),
    schedule: startSchedule(context),
    code: startCode(context),
    sound: startSound(context, mix),
    tracking: startTracking(context),
    deck: startDeck(context, async () => (await import('./held')).assembleHeld),
  };
}

type Features = ReturnType<typeof startFeatures>;
/** The devices of all the features together. A device that is declared and that no feature supplies does not compile. */
type FeatureDevices = {
  [Name in keyof Features]: (devices: Features[Name]['devices']) => void;
}[keyof Features] extends (devices: infer All) => void
  ? All
  : never;

export interface Running {
  scheduler: Scheduler;
  show: Show;
  features: Features;
  /** The same features as a list, for calling a hook on each. */
  all: readonly RuntimeFeature[];
  /**
   * Runs one live frame at `now`, in milliseconds. Returns the seconds since the last, or undefined if the GPU is too
   * busy.
   */
  frame(now: number, options?: { paused?: boolean; yields?: boolean }): number | undefined;
}

export function assemble(options: AssemblyOptions): Running {
  const { catalog, gpu, assets, pending, store } = options;
  const { armingOf = NO_CONSENT.armingOf, memoryOf = NO_CONSENT.memoryOf, locks = new OutputLocks() } = options;
  const show: Show = new Show(
    catalog,
    () => scheduler,
    store,
    () => performance.now(),
  );
  const features = startFeatures({ ...options, show, armingOf, memoryOf, locks }, options);
  const all: RuntimeFeature[] = Object.values(features);
  const devices: Devices = {
    ...coreDevices({ show, assets, pending }),
    ...(Object.assign({}, ...all.map((feature) => feature.devices)) as FeatureDevices),
  };
  const scheduler = new Scheduler({ ...options, devices, liveControl: show });
  scheduler.setCorrection({}, { level: 1 });
  pending.onDone = () => scheduler.refresh();

  const pacer = new FramePacer(gpu);
  let { generation } = gpu;
  let lastFrameAt: number | undefined;
  const frame: Running['frame'] = (now, { paused = false, yields = false } = {}) => {
    show.storeSettled(now);
    for (const feature of all) feature.beforeFrame?.(now);
    if (generation !== gpu.generation) for (const feature of all) feature.contextLost?.();
    generation = gpu.generation;
    if (!pacer.shouldDraw(now, yields)) return undefined;
    const seconds = (now - (lastFrameAt ?? now)) / 1000;
    lastFrameAt = now;
    show.withoutEvents(() => (paused ? scheduler.pausedFrame() : scheduler.frame(seconds)));
    pacer.frameSubmitted(now);
    return seconds;
  };
  return { scheduler, show, features, all, frame };
}
