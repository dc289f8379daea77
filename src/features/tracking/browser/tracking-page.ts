// The trackers of one page, with their workers.
import type { RuntimeContext } from '../../../core/browser/feature';
import { keepForOffline } from '../../../core/browser/offline';
import type { Subject } from '../detection';
import type { Tracker } from '../devices';
import { Trackers } from '../trackers';
import { WorkerDetector } from './detector';

export interface PageTracking {
  open(subject: Subject): Tracker;
  beforeFrame(now: number): void;
}

export function trackOnPage({ exact, pending, show }: RuntimeContext): PageTracking {
  const detectors = new Map<Subject, WorkerDetector>();
  const trackersOf = (subject: Subject): Trackers => {
    const openDetector = (): WorkerDetector => {
      const detector = new WorkerDetector(subject, { exact, onLoaded: () => void keepForOffline(subject) });
      detectors.set(subject, detector);
      return detector;
    };
    return new Trackers(subject, openDetector, (work) => exact && pending.add(work));
  };
  const trackers = { bodies: trackersOf('bodies'), hands: trackersOf('hands') };
  let lastSeconds = 0;
  return {
    open: (subject) => trackers[subject].open(),
    beforeFrame: (now) => {
      // The clock has moved only if the last frame was drawn.
      if (show.scheduler.seconds !== lastSeconds) for (const detector of detectors.values()) detector.frameDrawn(now);
      lastSeconds = show.scheduler.seconds;
    },
  };
}
