// All that the editor knows of rooms until it is in one: whether it is, and where a room's button goes.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { isLoopback } from '../../../core/browser/offline';
import { localSettings, tabSettings } from '../../../core/browser/settings';
import { attempt } from '../../../core/storage/stores';

/** The names of the settings that hold this origin's room key, and the link to the Yjs server that this tab joined. */
export const ROOM_SETTINGS = { key: 'room/key', server: 'room/server' } as const;
export const INVITATION = /^#(room|yjs|hocuspocus)=(.+)$/;
const FETCH_TIMEOUT_MILLISECONDS = 5000;

export const roomButton = signal<VNode | undefined>(undefined);

export async function isInvited(): Promise<boolean> {
  if (INVITATION.test(location.hash) || localSettings.read(ROOM_SETTINGS.key) || tabSettings.read(ROOM_SETTINGS.server))
    return true;
  return isLeading();
}

/** Whether this is the leader's page. The static `leading.json` says false, and a server with a room overrides it. */
export async function isLeading(): Promise<boolean> {
  const fetchLeading = async (): Promise<unknown> =>
    (await fetch('leading.json', { signal: AbortSignal.timeout(FETCH_TIMEOUT_MILLISECONDS) })).json();
  return isLoopback(location) && (await attempt(fetchLeading)) === true;
}
