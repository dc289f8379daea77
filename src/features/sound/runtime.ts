// Sound for nodes.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { decode } from './browser/decode';
import { DecodedFile } from './browser/file';
import { LiveInput } from './browser/input';
import { Microphone } from './browser/microphone';
import type { SoundDevices } from './devices';
import type { Mix } from './mix';

export { allowSound, audioContext, recordingBus } from './browser/context';
export { openWorklet } from './browser/tap';

/** `mix` takes what the files of an exact run would have played. */
export function startSound(
  { assets, pending, exact, silent = exact, memoryOf }: RuntimeContext,
  mix?: Mix,
): RuntimeFeature<SoundDevices> {
  return {
    devices: {
      soundInput: (node) => new LiveInput(silent ? undefined : new Microphone(memoryOf(`${node}/sound`))),
      soundFile: () => new DecodedFile(assets, pending, silent, mix),
      soundtrack: () =>
        new DecodedFile(assets, pending, silent, mix, async (...args) =>
          (await import('./browser/soundtrack')).decodeSoundtrack(...args),
        ),
    },
    fileChecks: { audio: decode },
  };
}
