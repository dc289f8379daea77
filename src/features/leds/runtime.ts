// LED outputs, in a page that runs a patch.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { notes } from '../../core/browser/settings';
import { chooseNetwork } from './browser/bridge-sender';
import { Rig } from './browser/outputs';
import type { LedDevices } from './devices';

export function startLeds({
  show,
  armingOf,
  claims,
  frozenFrames,
}: RuntimeContext): RuntimeFeature<LedDevices> & { rig: Rig } {
  const rig = new Rig(armingOf, show.master, claims, frozenFrames);
  return {
    rig,
    devices: { leds: rig.open },
    beforeFrame: () => rig.tick(),
    // The last frame must not be held.
    contextLost: () => rig.darken(),
    settingChanged(key, isOfPatch) {
      if (notes.read(key) === undefined) rig.disarmHeld((destination) => key.endsWith(`/${destination}`));
      if (isOfPatch) rig.followArming();
    },
    isSending: () => rig.sending,
    close: () => rig.close(),
    play: ({ network }) => chooseNetwork(network as string | undefined),
  };
}
