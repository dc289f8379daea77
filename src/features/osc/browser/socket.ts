// A socket to the bridge for one use of OSC, which is opened again whenever it is lost.
import * as v from 'valibot';
import { RETRY_MILLISECONDS, TAKE_OVER } from '../../../core/bridge-protocol';
import { parseMessage, bridgeUrl, NO_BRIDGE } from '../../../core/browser/bridge';
import type { OscRequest } from '../message';

const MOST_UNSENT_BYTES = 65_536;
const Refused = v.object({ refused: v.literal(true), message: v.string() });

interface SocketHandlers {
  onMessage(message: unknown): void;
  onLost(reason: string): void;
}

export class OscSocket {
  readonly #request: OscRequest;
  readonly #handlers: SocketHandlers;
  #closed = false;
  #socket: WebSocket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(request: OscRequest, handlers: SocketHandlers) {
    this.#request = request;
    this.#handlers = handlers;
    this.#connect();
  }

  /** Returns whether the message was sent. */
  send(message: unknown): boolean {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN || socket.bufferedAmount > MOST_UNSENT_BYTES) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  takeOver(): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(TAKE_OVER);
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#socket?.close();
  }

  #connect(): void {
    const socket = (this.#socket = new WebSocket(bridgeUrl()));
    let reason = NO_BRIDGE;
    socket.addEventListener('open', () => this.send(this.#request));
    socket.addEventListener('message', ({ data }) => {
      const message = parseMessage(data);
      if (v.is(Refused, message)) reason = message.message;
      else if (!this.#closed) this.#handlers.onMessage(message);
    });
    socket.addEventListener('close', () => {
      if (this.#closed) return;
      this.#timer = setTimeout(() => this.#connect(), RETRY_MILLISECONDS);
      this.#handlers.onLost(reason);
    });
  }
}
