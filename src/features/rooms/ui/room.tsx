// The entry point of a room's code, which is loaded only on a page that is invited to one.
import { computed } from '@preact/signals';
import { Lock, Users, WifiOff } from 'lucide-preact';
import type { VNode } from 'preact';
import './room.css';
import { keepForRoom } from '../../../core/browser/offline';
import { localSettings, tabSettings } from '../../../core/browser/settings';
import type { PatchFormat } from '../../../core/patch/sections';
import { SHARED } from '../../../core/storage/bookmarks';
import type { Board } from '../../../editor/canvas/board';
import { showsControls } from '../../../editor/controls/controls-view';
import { closeSheet, say, sayRefusal, sheet, showSheet } from '../../../editor/overlays';
import type { StillSource } from '../../library/ui';
import { CERTIFICATE_PATH } from '../protocol';
import { RoomClient, OutOfReach } from './client';
import { INVITATION, ROOM_SETTINGS, isLeading, roomButton } from './invitation';
import { offerServer, rejoinServer } from './own-server';
import { showParticipants } from './participants';
import { RoomSheet, roomView } from './room-sheet';
import { openSharedPatch, type RoomParts } from './shared-patch';
import { ShelfActions } from './shelf-actions';

/** The tab setting that says that this tab has had its greeting, which is the room's sheet opening by itself. */
const GREETED_SETTING = 'room/greeted';
/** The tab setting that holds the id of the projected patch that this tab last followed. */
const FOLLOWED_SETTING = 'room/followed';

/** Call this before a patch is opened, and the function that it returns once the editor is on the page. */
export async function enterRoom(parts: RoomParts): Promise<(board: Board, source: StillSource) => void> {
  const [fragment, kind, key] = INVITATION.exec(location.hash) ?? [];
  // The key stays out of the history, and off a screen that is being shared.
  if (fragment) history.replaceState(null, '', location.pathname + location.search);
  const client = await findRoom(kind === 'room' ? key : undefined, parts.session.format);
  const actions = client && new ShelfActions(parts, client);
  const rejoin = async (record: string): Promise<boolean> => {
    const id = record.slice(SHARED.length);
    if (!actions?.isShelfId(id)) return rejoinServer(parts, record);
    if (actions.client.shelf.peek() && !actions.find(id)) return false;
    await actions.join(id);
    return true;
  };
  parts.session.rejoin = (record) => rejoin(record).catch((error: unknown) => (sayRefusal(error), false));
  return (board, source) => {
    showParticipants(board);
    void keepForRoom();
    if (actions) setUpRoomUi(source, actions);
    if (fragment && kind !== 'room') void offerServer(parts, fragment).catch(sayRefusal);
  };
}

/** If the room does not answer, the client keeps trying. If the room refuses the key, the key is forgotten. */
async function findRoom(linkKey: string | undefined, format: PatchFormat): Promise<RoomClient | undefined> {
  const leading = await isLeading();
  const storedKey = localSettings.read<string>(ROOM_SETTINGS.key);
  const key = linkKey?.replace(/[^\w-]/g, '') || storedKey;
  if (!leading && !key) return undefined;
  const client = new RoomClient(leading ? undefined : key, format);
  try {
    client.shelf.value = await client.json('shelf');
    client.online.value = true;
  } catch (error) {
    if (!(error instanceof OutOfReach)) {
      if (storedKey && storedKey !== key) return findRoom(undefined, format);
      localSettings.write(ROOM_SETTINGS.key, undefined);
      return void sayRefusal(error);
    }
  }
  if (!leading) localSettings.write(ROOM_SETTINGS.key, key);
  client.follow();
  return client;
}

function setUpRoomUi(source: StillSource, actions: ShelfActions): void {
  const { client } = actions;
  const Content = (): VNode => <RoomSheet source={source} actions={actions} />;
  const show = (): void => showSheet({ title: 'Room', name: 'library gallery room', Content });
  roomButton.value = <RoomButton client={client} show={show} />;

  client.socketsRefused.subscribe((refused) => refused && saySocketsRefused());

  const projected = computed(() => client.shelf.value?.projected);
  const isRemote = (): boolean => !client.leader && showsControls.peek();
  let isFirst = true;
  projected.subscribe((id) => {
    // A phone that serves as a remote follows the projected patch, unless its user has opened a patch of their own.
    const isNew = tabSettings.read(FOLLOWED_SETTING) !== id;
    const follows = openSharedPatch.peek() !== undefined || source.session.bookmark.peek().template !== undefined;
    if (id && isNew && isRemote() && (follows || isFirst)) {
      tabSettings.write(FOLLOWED_SETTING, id);
      if (sheet.peek()?.Content === Content) closeSheet();
      void actions.join(id).catch(sayRefusal);
    }
    isFirst = false;
  });

  if (tabSettings.read(GREETED_SETTING) || (isRemote() && projected.peek()))
    return tabSettings.write(GREETED_SETTING, true);
  tabSettings.write(GREETED_SETTING, true);
  if (client.leader) roomView.value = 'Invite';
  show();
}

function RoomButton({ client, show }: { client: RoomClient; show(): void }): VNode {
  const [Icon, state] = !client.online.value
    ? [WifiOff, 'out of reach']
    : openSharedPatch.value?.locked.value
      ? [Lock, 'this patch is locked']
      : [Users, openSharedPatch.value ? 'this patch is on the shelf' : 'the shelf and the link'];
  const stateClass = !client.online.value ? 'lost' : openSharedPatch.value ? 'joined' : '';
  return (
    <button
      class={`icon room-button ${stateClass}`}
      aria-label="Room"
      title={`Room: ${state}`}
      aria-haspopup="dialog"
      onClick={show}
    >
      <Icon size={15} />
    </button>
  );
}

function saySocketsRefused(): void {
  if (location.protocol !== 'https:') return say('error', 'The room answers, but something blocks its WebSocket.');
  say(
    'error',
    'This browser opens the room’s page but not its connection, as an iPhone does until it trusts the certificate. Download that, install it in Settings, turn it on under General > About > Certificate Trust Settings if it is listed, and reload. Or ask the leader for a room with a trusted certificate.',
    { label: 'Download it', run: () => location.assign(CERTIFICATE_PATH) },
  );
}
