// The LEDs' route on the bridge: a socket carries one stream, or asks one question.
import type { WebSocket } from 'ws';
import type { BridgeRoute } from '../../../core/host/bridge';
import { refuse } from '../../../core/host/refuse';
import type { BridgeQuery } from '../stream';
import { discover } from './discovery';
import { networks } from './networks';
import { BridgeOutput, type BridgedStream } from './output';
import { readRequest } from './request';
import { askWled } from './wled';

const REPORT_MILLISECONDS = 250;

export class LedRoute implements BridgeRoute {
  readonly #outputs = new Set<BridgeOutput>();
  /** Outputs that are sending their last black frames, each with a promise that resolves when it has closed. */
  readonly #closing = new Map<BridgeOutput, Promise<unknown>>();

  take(socket: WebSocket, message: Buffer): boolean {
    const request = readRequest(message);
    if (!request) return false;
    if ('protocol' in request) this.#openOutput(socket, request);
    else void this.#answer(socket, request);
    return true;
  }

  /** Resolves once every stream is black and terminated. */
  close(): Promise<unknown> {
    return Promise.all([...this.#outputs].map((output) => output.close()));
  }

  async #answer(socket: WebSocket, query: BridgeQuery): Promise<void> {
    const disconnected = new AbortController();
    socket.once('close', () => disconnected.abort());
    socket.send(JSON.stringify(await runQuery(query, disconnected.signal)));
    socket.close();
  }

  #openOutput(socket: WebSocket, stream: BridgedStream): void {
    const replaced = [...this.#closing].filter(([old]) => old.stream.host === stream.host);
    const output = new BridgeOutput(stream, Promise.all(replaced.map(([, closed]) => closed)));
    this.#outputs.add(output);
    const reporter = setInterval(() => {
      if (socket.bufferedAmount === 0) socket.send(JSON.stringify(output.status));
    }, REPORT_MILLISECONDS);
    const stop = (): void => {
      clearInterval(reporter);
      this.#closeOutput(output);
    };
    socket.on('error', stop).on('close', stop);
    socket.on('message', (frame: Buffer, binary) => {
      if (binary && frame.length === stream.bytes) return output.send(frame);
      refuse(socket, `The bridge expected a frame of ${stream.bytes} bytes. Reload the page.`, output.status);
      stop();
    });
  }

  #closeOutput(output: BridgeOutput): void {
    if (!this.#outputs.has(output) || this.#closing.has(output)) return;
    const closed = output.close().then(() => {
      this.#outputs.delete(output);
      this.#closing.delete(output);
    });
    this.#closing.set(output, closed);
  }
}

async function runQuery(query: BridgeQuery, signal: AbortSignal): Promise<object> {
  if ('discover' in query) return discover(query, signal);
  return 'wled' in query ? askWled(query.wled, query.port, signal) : { networks: networks() };
}
