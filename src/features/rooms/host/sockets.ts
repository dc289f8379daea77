// A room's WebSockets: one for each page on a shared patch, which Hocuspocus serves, and one on which a page follows the shelf.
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

const NEWS_MILLISECONDS = 100;
/** How long a socket that has been refused has to read why. */
const PARTING_MILLISECONDS = 1000;
const FRAMING_BYTES = 1024;

class Socket extends WebSocket {
  /** The shared patch that it is on. Without one, it follows the shelf. */
  patch: string | undefined;
  gate: MessageFilter | undefined;
  answered = true;
  /** Hocuspocus emits a second time what came while it was opening the document. */
  readonly #admitted = new WeakSet<Uint8Array>();

  override emit(event: string | symbol, ...args: unknown[]): boolean {
    return (event !== 'message' || this.#admits(args[0] as Uint8Array)) && super.emit(event, ...args);
  }

  #admits(message: Uint8Array): boolean {
    if (this.#admitted.has(message)) return true;
    if (this.readyState !== this.OPEN) return false;
    try {
      if (!this.gate) throw new Refusal('The shelf takes no messages.');
      return this.gate.admits(message) && Boolean(this.#admitted.add(message));
    } catch (error) {
      this.close(REFUSED, error instanceof Refusal ? error.message : 'A message was malformed.');
      setTimeout(() => this.terminate(), PARTING_MILLISECONDS).unref();
      return false;
    }
  }
}

export class RoomSockets {
  readonly #server = new WebSocketServer({
    noServer: true,
    WebSocket: Socket,
    maxPayload: ROOM.documentBytes + FRAMING_BYTES,
    handleProtocols: () => SOCKET_PROTOCOL,
  });
  readonly #hocuspocus = new Hocuspocus({
    // The shelf does the storing. This only sets how soon a document that all have left is let go.
    debounce: 100,
    onLoadDocument: async ({ document, context }) => applyUpdate(document, this.#shelf.copyOf(context).snapshot()),
  });
  readonly #heartbeat = setInterval(() => this.#checkOnAll(), HEARTBEAT_MILLISECONDS).unref();
  readonly #shelf: Shelf;
  readonly #invitation: () => Invitation;
  #news: ReturnType<typeof setTimeout> | undefined;

  constructor(shelf: Shelf, invitation: () => Invitation) {
    this.#shelf = shelf;
    this.#invitation = invitation;
    shelf.changed = () => this.#announce();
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
      socket.on('error', () => {}).on('pong', () => (socket.answered = true));
      if (!entry) return socket.send(JSON.stringify(this.state));
      socket.patch = entry.id;
      socket.gate = new MessageFilter(this.#shelf, entry, leader);
      this.#hocuspocus.handleConnection(socket, request, entry);
      socket.on('close', () => this.#announce());
      this.#announce();
    });
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.#server.close();
    for (const socket of this.#server.clients) socket.terminate();
  }

  #announce(): void {
    for (const socket of this.#server.clients) {
      const reminder = socket.gate?.takeReminder();
      if (socket.patch && !this.#shelf.find(socket.patch)) socket.terminate();
      else if (reminder) socket.send(reminder);
    }
    if (this.#news) return;
    this.#news = setTimeout(() => {
      this.#news = undefined;
      const news = JSON.stringify(this.state);
      for (const socket of this.#server.clients) if (!socket.patch) socket.send(news);
    }, NEWS_MILLISECONDS).unref();
  }

  /** A page that has gone, or that does not read, would have the room's messages pile up for it. */
  #checkOnAll(): void {
    for (const socket of this.#server.clients) {
      if (!socket.answered || socket.bufferedAmount > ROOM.bytes.burst) socket.terminate();
      socket.answered = false;
      socket.ping();
      if (!socket.patch) socket.send('');
    }
  }
}
