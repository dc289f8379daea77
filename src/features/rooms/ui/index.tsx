// Rooms in the editor. Only this much is loaded, until a page is invited to one.
import { attempt } from '../../../core/storage/stores';
import type { Board } from '../../../editor/canvas/board';
import type { EditorFeature } from '../../../editor/feature';
import type { StillSource } from '../../library/ui';
import { INVITATION, isInvited, roomButton } from './invitation';
import type { RoomParts } from './shared-patch';

/** To be awaited before a patch is opened. `joined` is to be called once the editor is on the page. */
export async function roomsUi(
  parts: RoomParts,
): Promise<EditorFeature & { joined?(board: Board, source: StillSource): void }> {
  addEventListener('hashchange', () => INVITATION.test(location.hash) && location.reload());
  // The editor still opens if the room's code cannot be loaded.
  const room = (await isInvited()) ? await attempt(() => import('./room')) : undefined;
  return { slots: { sharing: () => roomButton.value ?? null }, joined: await room?.enterRoom(parts) };
}
