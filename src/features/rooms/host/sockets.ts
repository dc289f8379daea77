// A room's WebSockets: one for each page on a shared patch, which Hocuspocus serves, and one that follows the shelf.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { Hocuspocus } from '@hocuspocus/server';
import { WebSocket, WebSocketServer } from 'ws';
import { applyUpdate } from 'yjs';
import { Refusal } from '../../../core/patch/refusal';
import { ROOM } from '../limits';
import {
  HEARTBEAT_MILLISECONDS,
  REFUSED,
  SOCKET_PROTOCOL,
  type Invitation,
  type ShelfEntry,
  type ShelfState,
} from '../protocol';
import { MessageFilter } from './message-filter';
import type { Shelf } from './shelf';

const BROADCAST_MILLISECONDS = 100;
/** How long a socket that has been refused has to read why. */
const CLOSE_GRACE_MILLISECONDS = 1000;
const FRAMING_BYTES = 1024;

class FilteredSocket extends WebSocket {
  /** The id of the shared patch that this socket is on. A socket without one follows the shelf. */
  patch: string | undefined;
  filter: MessageFilter | undefined;
  hasAnsweredPing = true;
  /** Hocuspocus emits again the messages that came while it was opening the document. They are filtered only once. */
  readonly #admitted = new WeakSet<Uint8Array>();

  override emit(event: string | symbol, ...args: unknown[]): boolean {
    return (event !== 'message' || this.#admits(args[0] as Uint8Array)) && super.emit(event, ...args);
  }

  #admits(message: Uint8Array): boolean {
    if (this.#admitted.has(message)) return true;
    if (this.readyState !== this.OPEN) return false;
    try {
      if (!this.filter) throw new Refusal('The shelf takes no messages.');
      return this.filter.accepts(message) && Boolean(this.#admitted.add(message));
    } catch (error) {
      this.close(REFUSED, error instanceof Refusal ? error.message : 'A message was malformed.');
      setTimeout(() => this.terminate(), CLOSE_GRACE_MILLISECONDS).unref();
      return false;
    }
  }
}

export class RoomSockets {
  readonly #server = new WebSocketServer({
    noServer: true,
    WebSocket: FilteredSocket,
    maxPayload: ROOM.documentBytes + FRAMING_BYTES,
    handleProtocols: () => SOCKET_PROTOCOL,
  });
  readonly #hocuspocus = new Hocuspocus({
    // The shelf does the storing. This only sets how soon a document is unloaded once everyone has left it.
    debounce: 100,
    onLoadDocument: async ({ document, context }) => applyUpdate(document, this.#shelf.copyOf(context).snapshot()),
  });
  readonly #heartbeat = setInterval(() => this.#pingAll(), HEARTBEAT_MILLISECONDS).unref();
  readonly #shelf: Shelf;
  readonly #invitation: () => Invitation;
  #broadcastTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(shelf: Shelf, invitation: () => Invitation) {
    this.#shelf = shelf;
    this.#invitation = invitation;
    shelf.onChange = () => this.#broadcastChange();
  }

  get state(): ShelfState {
    const entries = this.#shelf.entries.map((entry) => ({ ...entry, people: this.peopleOn(entry.id) }));
    const { projected, removed, failing } = this.#shelf;
    return { entries, projected, removed, failing, invitation: this.#invitation() };
  }

  peopleOn(id: string): number {
    return [...this.#server.clients].filter(({ patch }) => patch === id).length;
  }

  /** The request has shown its key, or is the leader's. With no entry, the socket follows the shelf. */
  accept(request: IncomingMessage, connection: Duplex, head: Buffer, leader: boolean, entry?: ShelfEntry): void {
    this.#server.handleUpgrade(request, connection, head, (socket) => {
      // After an error, such as a message that is too long, the socket closes itself.
      socket.on('error', () => {}).on('pong', () => (socket.hasAnsweredPing = true));
      if (!entry) return socket.send(JSON.stringify(this.state));
      socket.patch = entry.id;
      socket.filter = new MessageFilter(this.#shelf, entry, leader);
      this.#hocuspocus.handleConnection(socket, request, entry);
      socket.on('close', () => this.#broadcastChange());
      this.#broadcastChange();
    });
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.#server.close();
    for (const socket of this.#server.clients) socket.terminate();
  }

  #broadcastChange(): void {
    for (const socket of this.#server.clients) {
      const resyncRequest = socket.filter?.takeResyncRequest();
      if (socket.patch && !this.#shelf.find(socket.patch)) socket.terminate();
      else if (resyncRequest) socket.send(resyncRequest);
    }
    if (this.#broadcastTimer) return;
    this.#broadcastTimer = setTimeout(() => {
      this.#broadcastTimer = undefined;
      const stateJson = JSON.stringify(this.state);
      for (const socket of this.#server.clients) if (!socket.patch) socket.send(stateJson);
    }, BROADCAST_MILLISECONDS).unref();
  }

  /** Drops each page that has gone or is not reading, since the room's messages would pile up for it. */
  #pingAll(): void {
    for (const socket of this.#server.clients) {
      if (!socket.hasAnsweredPing || socket.bufferedAmount > ROOM.bytes.burst) socket.terminate();
      socket.hasAnsweredPing = false;
      socket.ping();
      if (!socket.patch) socket.send('');
    }
  }
}
