// Shared editing on a plain Yjs server instead of a room: one patch, named by a link, with no shelf and no leader.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { tabSettings } from '../../../core/browser/settings';
import { hashOf } from '../../../core/patch/hash';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { SHARED } from '../../../core/storage/bookmarks';
import { closeSheet, showSheet } from '../../../editor/overlays';
import { NameField } from '../../library/ui';
import type { DocumentAddress } from '../connection';
import { INVITATION, ROOM_SETTINGS } from './invitation';
import { joinSharedPatch, openSharedPatch, type JoinRequest, type RoomParts } from './shared-patch';

function parseAddress(fragment: string): DocumentAddress {
  const [, protocol, link = ''] = INVITATION.exec(fragment) ?? [];
  const url = URL.canParse(link) ? new URL(link) : undefined;
  const [, path = '', name] = /^(.*)\/([^/]+)$/.exec(url?.pathname ?? '') ?? [];
  if (!url || !name || !/^wss?:$/.test(url.protocol))
    throw new Refusal(`The link must name a server and a patch, as in #${protocol}=wss://example.org/our-patch.`);
  const token = url.searchParams.get('token') ?? undefined;
  return { protocol: protocol as DocumentAddress['protocol'], url: url.origin + path, name, token, Socket: WebSocket };
}

async function joinRequestFor(fragment: string): Promise<JoinRequest> {
  const address = parseAddress(fragment);
  const id = await hashOf(new Blob([`${address.url}/${address.name}`]));
  return { id, address, leader: false, locked: signal(false) };
}

/**
 * After a reload, rejoins the server that this tab had joined. Returns false if `record` is not that server's patch.
 */
export async function rejoinServer(parts: RoomParts, record: string): Promise<boolean> {
  const fragment = tabSettings.read<string>(ROOM_SETTINGS.server);
  const request = fragment ? await joinRequestFor(fragment) : undefined;
  if (!request || SHARED + request.id !== record) return false;
  await joinSharedPatch(parts, request);
  return true;
}

/** A link may be a stranger's, so nothing connects until the user has seen where to. */
export async function offerServer(parts: RoomParts, fragment: string): Promise<void> {
  const request = await joinRequestFor(fragment);
  if (openSharedPatch.peek()?.id === request.id) return;
  const joining = signal(false);
  const fault = signal('');
  const join = async (): Promise<void> => {
    joining.value = true;
    fault.value = '';
    await joinSharedPatch(parts, { ...request, seed: parts.session.onScreen() }).finally(() => (joining.value = false));
    tabSettings.write(ROOM_SETTINGS.server, fragment);
    closeSheet();
  };
  const Content = (): VNode => (
    <div class="body">
      <section>
        <p>
          This link is to <strong>{request.address.name}</strong>, at{' '}
          <strong>{new URL(request.address.url).host}</strong>. If nobody has begun that patch, the one that you have
          open is sent as its start.
        </p>
        <NameField session={parts.session} placeholder="Guest" />
        {fault.value && <p role="alert">{fault.value}</p>}
        <button
          class="lit"
          disabled={joining.value}
          onClick={() => void join().catch((error: unknown) => (fault.value = messageOf(error)))}
        >
          {joining.value ? 'Joining…' : 'Join'}
        </button>
      </section>
    </div>
  );
  showSheet({ title: 'Edit together', name: 'library share own-server', Content });
}
