// A page's socket to one shared document: at a room, at a Hocuspocus server, or at a y-websocket server.
import { HocuspocusProvider, HocuspocusProviderWebsocket } from '@hocuspocus/provider';
import type { Awareness } from 'y-protocols/awareness';
import { WebsocketProvider } from 'y-websocket';
import type * as Y from 'yjs';
import { REFUSED } from './protocol';

export interface DocumentAddress {
  speaks: 'hocuspocus' | 'yjs';
  url: string;
  name: string;
  token?: string;
  Socket: typeof WebSocket;
}

export interface ConnectionListener {
  /** It is connected, and has all that the server has. */
  synced(synced: boolean): void;
  refused(reason: string): void;
}

export interface Connection {
  readonly awareness: Awareness;
  close(): void;
}

const RETRY = { delay: 500, minDelay: 250, maxDelay: 3000 };
const TOO_LARGE = 1009;

/** Syncing carries all that was done meanwhile in one message, where a queue of each edit would be a flood. */
class Line extends HocuspocusProviderWebsocket {
  override send(message: unknown): void {
    if (this.webSocket && this.webSocket.readyState === this.webSocket.OPEN) super.send(message);
  }

  /** A retry that was already timed would otherwise bring it back after it has been closed. */
  override destroy(): void {
    super.destroy();
    this.connect = async () => {};
  }
}

/** The stock provider repeats everyone's cursor back to the server, which grows as the square of the room. */
class Provider extends HocuspocusProvider {
  override awarenessUpdateHandler(changes: Record<string, number[]>, origin: unknown): void {
    const own = this.document.clientID;
    if (Object.values(changes).some((clients) => clients.includes(own)))
      super.awarenessUpdateHandler({ added: [], updated: [own], removed: [] }, origin);
  }
}

export function connect(
  doc: Y.Doc,
  { speaks, url, name, token, Socket }: DocumentAddress,
  listener: ConnectionListener,
): Connection {
  if (speaks === 'yjs') {
    const params: Record<string, string> = token ? { token } : {};
    const provider = new WebsocketProvider(url, name, doc, { WebSocketPolyfill: Socket, params });
    provider.on('sync', listener.synced);
    return { awareness: provider.awareness, close: () => provider.destroy() };
  }
  const line = new Line({ url, WebSocketPolyfill: Socket, ...RETRY });
  const provider = new Provider({
    websocketProvider: line,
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
    close: () => (provider.destroy(), line.destroy()),
  };
}
