// The WebSocket through which the page reaches UDP and TCP. Each socket has one use, and a feature's route serves it.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { MOST_MESSAGE_BYTES, BRIDGE_PATH } from '../bridge-protocol';
import { messageOf, Refusal } from '../patch/refusal';
import { refuse } from './refuse';

export const MOST_STREAMS = 128;
/** How long a socket may stay open without saying what it is for. */
const REQUEST_MILLISECONDS = 10_000;

/**
 * Checks both the origin and the host: any page may open a socket to loopback, and any site may point its own name
 * there.
 */
export function fromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const own = ['localhost', '127.0.0.1'].map((name) => new URL(`http://${name}:${socket.localPort}`));
  return own.some((url) => host === url.host && origin === url.origin);
}

export interface BridgeRoute {
  /** For the terminal, once the command is running. */
  announcement?: string;
  /**
   * Returns whether the route recognises the socket's first message, in which case it serves that socket. Throws to
   * refuse the socket.
   */
  take(socket: WebSocket, request: Buffer): boolean;
  /** Resolves once everything that the route was sending has ended. */
  close?(): Promise<unknown>;
}

export class Bridge {
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: MOST_MESSAGE_BYTES });
  readonly #routes: readonly BridgeRoute[];

  constructor(routes: readonly BridgeRoute[]) {
    this.#routes = routes;
  }

  upgrade(request: IncomingMessage, connection: Duplex, head: Buffer): void {
    const status = !fromOwnPage(request) ? '403 Forbidden' : request.url !== `/${BRIDGE_PATH}` ? '404 Not Found' : '';
    if (!status) return this.#server.handleUpgrade(request, connection, head, (socket) => this.#accept(socket));
    connection.on('error', () => {}).end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => connection.destroy());
  }

  /** Closes every page's socket, which makes the routes end their streams. */
  hangUp(): void {
    for (const socket of this.#server.clients) socket.terminate();
  }

  /** Resolves once every route has ended its streams. */
  async close(): Promise<void> {
    this.#server.close();
    this.hangUp();
    await Promise.all(this.#routes.map((route) => route.close?.()));
  }

  #accept(socket: WebSocket): void {
    // After an error, such as a message that is too long, the socket closes itself.
    socket.on('error', () => {});
    if (this.#server.clients.size > MOST_STREAMS)
      return refuse(socket, `The bridge carries ${MOST_STREAMS} outputs at most. Disarm some, here or in another tab.`);
    const timer = setTimeout(() => socket.terminate(), REQUEST_MILLISECONDS);
    socket.once('close', () => clearTimeout(timer));
    socket.once('message', (message: Buffer) => {
      clearTimeout(timer);
      if (socket.readyState !== socket.OPEN) return;
      try {
        if (!this.#routes.some((route) => route.take(socket, message)))
          throw new Refusal('The bridge did not understand the page. Restart Fieldwork, and reload the page.');
      } catch (error) {
        refuse(socket, messageOf(error));
      }
    });
  }
}
