// All that the editor knows of rooms until it is in one: whether it is, and where a room's button goes.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { isLoopback } from '../../../core/browser/offline';
import { localSettings, tabSettings } from '../../../core/browser/settings';
import { attempt } from '../../../core/storage/stores';

/** The notes that hold the key to this address's room, and the link to the Yjs server that this tab has joined. */
export const ROOM_SETTINGS = { key: 'room/key', server: 'room/server' } as const;
export const INVITATION = /^#(room|yjs|hocuspocus)=(.+)$/;
const ASKING_MILLISECONDS = 5000;

export const roomButton = signal<VNode | undefined>(undefined);

export async function isInvited(): Promise<boolean> {
  if (INVITATION.test(location.hash) || localSettings.read(ROOM_SETTINGS.key) || tabSettings.read(ROOM_SETTINGS.server))
    return true;
  return isLeading();
}

/** The file says no, and a server that has a room answers in its place. */
export async function isLeading(): Promise<boolean> {
  const ask = async (): Promise<unknown> =>
    (await fetch('leading.json', { signal: AbortSignal.timeout(ASKING_MILLISECONDS) })).json();
  return isLoopback(location) && (await attempt(ask)) === true;
}
