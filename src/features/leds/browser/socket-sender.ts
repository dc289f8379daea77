// A sender over a WebSocket, which it opens again whenever it is lost.
import { RETRY_MILLISECONDS } from '../../../core/bridge-protocol';
import { parseMessage } from '../../../core/browser/bridge';
import { STALL_MILLISECONDS } from '../stream';
import { PageSender } from './page-sender';

/** Browsers hold back new sockets for some seconds after many have failed. */
const CONNECT_MILLISECONDS = 10_000;

export abstract class SocketSender extends PageSender {
  protected socket?: WebSocket;
  #listening = new AbortController();
  #timer?: ReturnType<typeof setTimeout>;
  #backedUpSince?: number;

  protected abstract url(): string;
  protected abstract onOpen(socket: WebSocket): void;
  /** Receives each text message, parsed as JSON. */
  protected abstract onMessage(message: unknown): void;
  /** Called when the connection is lost or cannot be made. Returns the message for the user. */
  protected abstract onLost(): string;

  protected connect(): void {
    try {
      this.socket = new WebSocket(this.url());
    } catch {
      // A page from https may not open a plain socket.
      this.#retry();
      return;
    }
    const { socket } = this;
    const options = { signal: (this.#listening = new AbortController()).signal };
    this.#timer = setTimeout(() => this.#retry(), CONNECT_MILLISECONDS);
    const open = (): void => {
      clearTimeout(this.#timer);
      this.resendNewest();
      this.onOpen(socket);
    };
    socket.addEventListener('open', open, options);
    socket.addEventListener('message', ({ data }) => this.onMessage(parseMessage(data)), options);
    socket.addEventListener('close', () => this.#retry(), options);
  }

  protected get open(): boolean {
    return this.socket !== undefined && this.socket.readyState === WebSocket.OPEN;
  }

  protected ready(): boolean {
    // `bufferedAmount` falls only between tasks, so it may still include a frame that has left.
    const ready = this.open && (this.socket?.bufferedAmount ?? 0) <= this.stream.bytes;
    if (ready) this.#backedUpSince = undefined;
    else if (this.open) this.#backedUpSince ??= performance.now();
    return ready;
  }

  protected override tick(): void {
    if (!this.ready() && performance.now() - (this.#backedUpSince ?? Infinity) > STALL_MILLISECONDS) this.#retry();
    else super.tick();
  }

  protected finish(): void {
    this.#disconnect();
  }

  #disconnect(): void {
    clearTimeout(this.#timer);
    this.#listening.abort();
    this.socket?.close();
    this.socket = this.#backedUpSince = undefined;
  }

  #retry(): void {
    this.#disconnect();
    this.setState('failed', this.onLost());
    this.#timer = setTimeout(() => this.connect(), RETRY_MILLISECONDS);
  }
}
