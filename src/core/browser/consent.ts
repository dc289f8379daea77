// What this machine's user has allowed the open patch's nodes to do, kept in notes.
import { SHARED } from '../storage/bookmarks';
import type { DeviceMemory } from './chosen-device';
import type { Arming } from '../../features/leds/browser/output';
import { notesOn } from '../storage/library';
import { notes } from './settings';

export interface Consent {
  memoryOf(node: string): DeviceMemory;
  armingOf(node: string): Arming;
}

/** `noteKey` gives the key of a note about a node of the open patch. */
export function consentIn(noteKey: (node: string) => string): Consent {
  const isShared = (): boolean => noteKey('').startsWith(notesOn(SHARED).slice(0, -1));
  const given = (terms?: string): string | true => (isShared() && terms) || true;
  return {
    // Anyone in a room can put another node under an id that was once given a camera.
    memoryOf: (node) => ({
      recall: () => (isShared() ? undefined : notes.read(noteKey(node))),
      remember: (choice) => notes.write(noteKey(node), isShared() ? undefined : choice),
    }),
    armingOf: (node) => ({
      has: (destination, terms) => notes.read(noteKey(`${node}/${destination}`)) === given(terms),
      set: (destination, armed, terms) =>
        notes.write(noteKey(`${node}/${destination}`), armed ? given(terms) : undefined),
      get shared() {
        return isShared();
      },
    }),
  };
}
