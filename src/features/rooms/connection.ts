// A page's socket to one shared document: at a room, at a Hocuspocus server, or at a y-websocket server.
import { HocuspocusProvider, HocuspocusProviderWebsocket } from '@hocuspocus/provider';
import type { Awareness } from 'y-protocols/awareness';
import { WebsocketProvider } from 'y-websocket';
import type * as Y from 'yjs';
import { REFUSED } from './protocol';

export interface DocumentAddress {
  protocol: 'hocuspocus' | 'yjs';
  url: string;
  name: string;
  token?: string;
  Socket: typeof WebSocket;
}

interface ConnectionListener {
  /** Called with whether the page is connected and has everything that the server has. */
  synced(synced: boolean): void;
  refused(reason: string): void;
}

export interface Connection {
  readonly awareness: Awareness;
  close(): void;
}

const RETRY = { delay: 500, minDelay: 250, maxDelay: 3000 };
const TOO_LARGE = 1009;

/** Drops messages while offline. The next sync carries all edits in one message, where a queue would be a flood. */
class UnbufferedSocket extends HocuspocusProviderWebsocket {
  override send(message: unknown): void {
    if (this.webSocket && this.webSocket.readyState === this.webSocket.OPEN) super.send(message);
  }

  /** A retry that is already scheduled would otherwise reconnect the socket after it has been destroyed. */
  override destroy(): void {
    super.destroy();
    this.connect = async () => {};
  }
}

/** The stock provider echoes everyone's cursor to the server, so its traffic grows as the square of the room's size. */
class OwnAwarenessProvider extends HocuspocusProvider {
  override awarenessUpdateHandler(changes: Record<string, number[]>, origin: unknown): void {
    const own = this.document.clientID;
    if (Object.values(changes).some((clients) => clients.includes(own)))
      super.awarenessUpdateHandler({ added: [], updated: [own], removed: [] }, origin);
  }
}

export function connect(
  doc: Y.Doc,
  { protocol, url, name, token, Socket }: DocumentAddress,
  listener: ConnectionListener,
): Connection {
  if (protocol === 'yjs') {
    const params: Record<string, string> = token ? { token } : {};
    const provider = new WebsocketProvider(url, name, doc, { WebSocketPolyfill: Socket, params });
    provider.on('sync', listener.synced);
    return { awareness: provider.awareness, close: () => provider.destroy() };
  }
  const socket = new UnbufferedSocket({ url, WebSocketPolyfill: Socket, ...RETRY });
  const provider = new OwnAwarenessProvider({
    websocketProvider: socket,
    document: doc,
    name,
    token,
    onSynced: () => listener.synced(true),
    onAuthenticationFailed: () => listener.refused('The server did not accept the token.'),
    onClose: ({ event }) => {
      listener.synced(false);
      if (event.code === REFUSED) listener.refused(event.reason);
      if (event.code === TOO_LARGE) listener.refused('An edit was too large.');
    },
  });
  provider.attach();
  return {
    awareness: provider.awareness as Awareness,
    close: () => (provider.destroy(), socket.destroy()),
  };
}
