// Presets, cues and metasurfaces, in a page that runs a patch.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import type { TimelinePlayer } from '../timeline';
import { CuePlayer } from './cue-player';

export interface CueDevices {
  /** `number` is that of the present cue, from 1. */
  cues: { readonly number: number };
}

declare module '../../core/node/devices' {
  interface Devices extends CueDevices {}
}

export function startCues(
  { show }: Pick<RuntimeContext, 'show'>,
  timeline: TimelinePlayer,
): RuntimeFeature<CueDevices> & { player: CuePlayer } {
  const player = new CuePlayer(show, timeline);
  show.add(player);
  return { player, devices: { cues: player.list } };
}
