// Sound for nodes.
import type { SoundDevices } from './devices';
import type { AssetSource, Pending } from '../../core/browser/assets';
import type { DeviceMemory } from '../../core/browser/chosen-device';
import { DecodedFile } from './browser/file';
import { LiveInput } from './browser/input';
import { Microphone } from './browser/microphone';
import type { Mix } from './mix';

export interface SoundOptions {
  assets: AssetSource;
  pending: Pending;
  /** For offline rendering: nothing is heard, and a file gives the same values on every run. */
  exact: boolean;
  /** Takes what exact files would have played. */
  mix?: Mix;
  /** Where this machine keeps a node's choice of input. */
  memoryOf(node: string): DeviceMemory;
}

export function soundDevices({ assets, pending, exact, mix, memoryOf }: SoundOptions): SoundDevices {
  return {
    soundInput: (node) => new LiveInput(exact ? undefined : new Microphone(memoryOf(`${node}/sound`))),
    soundFile: () => new DecodedFile(assets, pending, exact, mix),
  };
}
