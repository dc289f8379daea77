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
    // No more frames will come, and the LEDs must not stay on the last one.
    contextLost: () => ledOutputs.sendBlack(),
    settingChanged(key, isOfPatch) {
      if (localSettings.read(key) === undefined)
        ledOutputs.disarmOrphans((destination) => key.endsWith(`/${destination}`));
      if (isOfPatch) ledOutputs.followArming();
    },
    isSending: () => ledOutputs.sending,
    close: () => ledOutputs.close(),
    play: ({ network }) => chooseNetwork(network as string | undefined),
  };
}
