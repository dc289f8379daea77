// What this machine's user has allowed the open patch's nodes to do, kept in local settings.
import { SHARED } from '../storage/bookmarks';
import { settingsPrefixOf } from '../storage/library';
import type { RememberedDevice } from './chosen-device';
import { localSettings } from './settings';

export interface Consent {
  memoryOf(node: string): RememberedDevice;
  armingOf(node: string): Arming;
}

/** `settingKey` gives the key of a local setting for a node of the open patch. */
export function consentIn(settingKey: (node: string) => string): Consent {
  const isShared = (): boolean => settingKey('').startsWith(settingsPrefixOf(SHARED).slice(0, -1));
  const armedValue = (terms?: string): string | true => (isShared() && terms) || true;
  return {
    // A shared patch remembers no devices, since anyone could put another node under an id that was given one.
    memoryOf: (node) => ({
      recall: () => (isShared() ? undefined : localSettings.read(settingKey(node))),
      remember: (choice) => localSettings.write(settingKey(node), isShared() ? undefined : choice),
    }),
    armingOf: (node) => ({
      has: (destination, terms) => localSettings.read(settingKey(`${node}/${destination}`)) === armedValue(terms),
      set: (destination, armed, terms) =>
        localSettings.write(settingKey(`${node}/${destination}`), armed ? armedValue(terms) : undefined),
      get shared() {
        return isShared();
      },
    }),
  };
}

/** Which destinations are armed. That belongs to the machine, and never enters the patch. */
export interface Arming {
  /** `terms` describe what would be sent. In a shared patch, a change of terms disarms the destination. */
  has(destination: string, terms?: string): boolean;
  set(destination: string, armed: boolean, terms?: string): void;
  /** Whether other people can edit the patch. */
  readonly shared?: boolean;
}

/** For a page on which nothing is armed or remembered. */
export const NO_CONSENT: Consent = {
  memoryOf: () => ({ recall: () => undefined, remember: () => {} }),
  armingOf: () => ({ has: () => false, set: () => {} }),
};
