// Sound for nodes.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { openSoundtrack, checkSound } from './browser/decode';
import { DecodedFile } from './browser/file';
import { LiveInput } from './browser/input';
import { Microphone } from './browser/microphone';
import type { Waveform } from './browser/waveform';
import type { SoundDevices } from './devices';
import type { Mix } from './mix';

export { allowSound, audioContext, recordingBus } from './browser/context';
export type { Waveform } from './browser/waveform';
export { openWorklet } from './browser/tap';

/** `mix` takes what the files of an exact run would have played. */
export function startSound(
  { assets, pending, exact, silent = exact, memoryOf }: RuntimeContext,
  mix?: Mix,
): RuntimeFeature<SoundDevices> {
  return {
    devices: {
      soundInput: (node, analysis) =>
        new LiveInput(analysis, silent ? undefined : new Microphone(memoryOf(`${node}/sound`))),
      soundFile: (analysis) => new DecodedFile(analysis, assets, pending, silent, mix),
      soundtrack: (analysis) => new DecodedFile(analysis, assets, pending, silent, mix, openSoundtrack),
    },
    fileChecks: { audio: checkSound },
  };
}

export async function openWaveform(...given: ConstructorParameters<typeof Waveform>): Promise<Waveform> {
  return new (await import('./browser/waveform')).Waveform(...given);
}
