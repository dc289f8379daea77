// Finding bodies and hands. All of its code is fetched when a patch first needs it.
import type { RuntimeContext, RuntimeFeature } from '../../core/browser/feature';
import type { PageTracking } from './browser/tracking-page';
import type { TrackingDevices } from './devices';

export function startTracking(context: RuntimeContext): RuntimeFeature<TrackingDevices> {
  let tracking: PageTracking | undefined;
  return {
    devices: {
      unseen: new Set(),
      tracker: async (subject) => {
        const { trackOnPage } = await import('./browser/tracking-page');
        return (tracking ??= trackOnPage(context)).open(subject);
      },
    },
    beforeFrame: (now) => tracking?.beforeFrame(now),
  };
}
