// What this machine's user has allowed the open patch's nodes to do, kept in notes.
import { SHARED } from '../storage/bookmarks';
import { settingsPrefixOf } from '../storage/library';
import type { RememberedDevice } from './chosen-device';
import { localSettings } from './settings';

export interface Consent {
  memoryOf(node: string): RememberedDevice;
  armingOf(node: string): Arming;
}

/** `noteKey` gives the key of a note about a node of the open patch. */
export function consentIn(settingKey: (node: string) => string): Consent {
  const isShared = (): boolean => settingKey('').startsWith(settingsPrefixOf(SHARED).slice(0, -1));
  const given = (terms?: string): string | true => (isShared() && terms) || true;
  return {
    // Anyone in a room can put another node under an id that was once given a camera.
    memoryOf: (node) => ({
      recall: () => (isShared() ? undefined : localSettings.read(settingKey(node))),
      remember: (choice) => localSettings.write(settingKey(node), isShared() ? undefined : choice),
    }),
    armingOf: (node) => ({
      has: (destination, terms) => localSettings.read(settingKey(`${node}/${destination}`)) === given(terms),
      set: (destination, armed, terms) =>
        localSettings.write(settingKey(`${node}/${destination}`), armed ? given(terms) : undefined),
      get shared() {
        return isShared();
      },
    }),
  };
}

/** Which destinations are armed. That belongs to the machine, and never enters the patch. */
export interface Arming {
  /** `terms` say what would be sent. In a patch that others edit, arming holds only on the terms that it was given. */
  has(destination: string, terms?: string): boolean;
  set(destination: string, armed: boolean, terms?: string): void;
  /** Others edit the patch. */
  readonly shared?: boolean;
}

/** For a page on which nothing is armed or remembered. */
export const NO_CONSENT: Consent = {
  memoryOf: () => ({ recall: () => undefined, remember: () => {} }),
  armingOf: () => ({ has: () => false, set: () => {} }),
};
