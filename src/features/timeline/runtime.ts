// The timeline, in a page that runs a patch.
import type { RuntimeContext, RuntimeFeature } from '../../core/browser/feature';
import { TimelinePlayer } from './player';
import { trackDiagnostics } from './targets';

export interface TimelineDevices {
  timeline: Pick<TimelinePlayer, 'seconds' | 'isPlaying'>;
}

declare module '../../core/node/devices' {
  interface Devices extends TimelineDevices {}
}

export function startTimeline({
  show,
  exact,
}: Pick<RuntimeContext, 'show' | 'exact'>): RuntimeFeature<TimelineDevices> & { player: TimelinePlayer } {
  const player = new TimelinePlayer(show, exact);
  show.add(player);
  return {
    player,
    devices: { timeline: player },
    faults: () => trackDiagnostics(show.live).map(({ message }) => message),
  };
}
