// OSC, in a page that runs a patch.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import type { CuePlayer } from '../cues';
import type { MidiHub } from '../midi/runtime';
import { OscHub, isPort } from './browser/hub';
import type { OscDevices } from './devices';
import { targetsOf } from './route';

/** An address can be learned as a MIDI control can, so each message is offered to `mappings` first. */
export function startOsc(
  { show, armingOf, locks }: RuntimeContext,
  cues: CuePlayer,
  mappings: MidiHub,
): RuntimeFeature<OscDevices> & { hub: OscHub } {
  const hub = new OscHub(targetsOf(show, cues), {
    mapped: (address, value) => mappings.osc(address, value),
    armingOf,
    locks,
  });
  return {
    hub,
    devices: hub.devices,
    start: () => hub.resume(),
    beforeFrame: (now) => hub.tick(now),
    settingChanged: (_, isOfPatch) => isOfPatch && hub.followArming(),
    play: ({ oscPort }) => (isPort(oscPort) ? hub.listen(oscPort) : undefined),
  };
}
