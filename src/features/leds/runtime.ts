// LED outputs, in a page that runs a patch.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { localSettings } from '../../core/browser/settings';
import { chooseNetwork } from './browser/bridge-sender';
import { LedOutputs } from './browser/outputs';
import type { LedDevices } from './devices';

export function startLeds({
  show,
  armingOf,
  locks,
  frozenFrames,
}: RuntimeContext): RuntimeFeature<LedDevices> & { ledOutputs: LedOutputs } {
  const ledOutputs = new LedOutputs(armingOf, show.master, locks, frozenFrames);
  return {
    ledOutputs,
    devices: { leds: ledOutputs.open },
    beforeFrame: () => ledOutputs.tick(),
    // The last frame must not be held.
    contextLost: () => ledOutputs.darken(),
    settingChanged(key, isOfPatch) {
      if (localSettings.read(key) === undefined)
        ledOutputs.disarmHeld((destination) => key.endsWith(`/${destination}`));
      if (isOfPatch) ledOutputs.followArming();
    },
    isSending: () => ledOutputs.sending,
    close: () => ledOutputs.close(),
    play: ({ network }) => chooseNetwork(network as string | undefined),
  };
}
