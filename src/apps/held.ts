// Gives a patch that another holds its devices. It has its own cues, timeline and media, and shares the page's inputs.
import { PendingLoads } from '../core/browser/assets';
import { coreDevices } from '../core/browser/core-devices';
import type { RuntimeContext, RuntimeFeature } from '../core/browser/feature';
import type { Devices } from '../core/node/devices';
import { acceptPatch } from '../core/patch/read';
import { startCues } from '../features/cues/runtime';
import type { AssembleHeld } from '../features/deck/browser/player';
import { startDeck } from '../features/deck/runtime';
import { startMedia } from '../features/media/runtime';
import { startSound } from '../features/sound/runtime';
import { startTimeline } from '../features/timeline/runtime';
import { startTracking } from '../features/tracking/runtime';
import { format } from './format';

export const assembleHeld: AssembleHeld = (outer, show, identity, page) => {
  // An exact run waits for everything alike. A live one asks whether this patch alone is ready.
  const pending = outer.exact ? outer.pending : new PendingLoads();
  const context: RuntimeContext = { ...outer, show, pending };
  const shared = outer.show.scheduler.instanceContext.devices;
  const timeline = startTimeline(context);
  const features: RuntimeFeature[] = [
    timeline,
    startCues(context, timeline.player),
    startMedia(context),
    startSound({ ...context, silent: true }),
    startTracking(context),
    startDeck(context, async () => assembleHeld, page),
  ];
  const devices: Devices = {
    ...Object.assign({}, shared, ...features.map((feature) => feature.devices)),
    ...coreDevices(context),
    // What this machine has allowed one node must not pass to a node of the same name in another patch.
    camera: (node) => shared.camera(identity + node),
    soundInput: (node, analysis) => shared.soundInput(identity + node, analysis),
    headset: undefined,
    room: () => undefined,
  };
  return {
    devices,
    pending,
    beforeFrame: (now) => features.forEach((feature) => feature.beforeFrame?.(now)),
    accept: (data, name) => acceptPatch(data, name, format),
  };
};
