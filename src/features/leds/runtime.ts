// LED outputs, in a page that runs a patch.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { localSettings } from '../../core/browser/settings';
import { chooseNetwork } from './browser/bridge-sender';
import type { LedPoints } from './browser/led-points';
import { LedOutputs } from './browser/outputs';
import type { LedDevices } from './devices';

export type { LedPoints, LedOutputs };

/** Fetches what draws LEDs in a 3D view. */
export async function loadLedPoints(): Promise<typeof LedPoints> {
  return (await import('./browser/led-points')).LedPoints;
}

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
