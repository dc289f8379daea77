// The devices that every patch has, whatever the features.
import type { Devices } from '../node/devices';
import { DataFile } from './data-file';
import type { RuntimeContext } from './feature';

export function coreDevices({
  show,
  assets,
  pending,
}: Pick<RuntimeContext, 'show' | 'assets' | 'pending'>): Pick<Devices, 'show' | 'file' | 'waitFor'> {
  return { show, file: (read) => new DataFile(assets, pending, read), waitFor: (loading) => pending.add(loading) };
}
