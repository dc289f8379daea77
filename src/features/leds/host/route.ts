// The LEDs' route on the bridge: a socket carries one stream, or asks one question.
import type { WebSocket } from 'ws';
import type { BridgeRoute } from '../../../core/host/bridge';
import { refuse } from '../../../core/host/refuse';
import type { BridgeQuery, SenderStatus } from '../stream';
import { discover } from './discovery';
import { Channels, receiverOf, MergedOutput } from './merge';
import { networks } from './networks';
import { BridgeOutput, type BridgedStream } from './output';
import { readRequest } from './request';
import { askWled } from './wled';

const REPORT_MILLISECONDS = 250;

export class LedRoute implements BridgeRoute {
  readonly #outputs = new Set<MergedOutput>();
  /** By receiver. */
  readonly #channels = new Map<string, Channels>();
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
    for (const stream of [...this.#outputs].flatMap(({ streams }) => streams)) this.#end(stream);
    return Promise.all(this.#closing.values());
  }

  async #answer(socket: WebSocket, query: BridgeQuery): Promise<void> {
    const disconnected = new AbortController();
    socket.once('close', () => disconnected.abort());
    socket.send(JSON.stringify(await runQuery(query, disconnected.signal)));
    socket.close();
  }

  #openOutput(socket: WebSocket, stream: BridgedStream): void {
    const [sharing, ...others] = [...this.#outputs].filter((each) => each.sharesUniverseWith(stream));
    const merged = sharing ?? this.#begin(stream);
    for (const other of others) if (this.#outputs.delete(other)) merged.absorb(other);
    merged.add(stream);
    const statusOf = (): SenderStatus | undefined => this.#outputOf(stream)?.output.status;
    const reporter = setInterval(() => {
      if (socket.bufferedAmount === 0) socket.send(JSON.stringify(statusOf() ?? {}));
    }, REPORT_MILLISECONDS);
    const stop = (): void => {
      clearInterval(reporter);
      this.#end(stream);
    };
    socket.on('error', stop).on('close', stop);
    socket.on('message', (frame: Buffer, binary) => {
      if (binary && frame.length === stream.bytes) return this.#outputOf(stream)?.send(stream, frame);
      refuse(socket, `The bridge expected a frame of ${stream.bytes} bytes. Reload the page.`, statusOf());
      stop();
    });
  }

  #outputOf(stream: BridgedStream): MergedOutput | undefined {
    return [...this.#outputs].find(({ streams }) => streams.includes(stream));
  }

  #begin(stream: BridgedStream): MergedOutput {
    const replaced = [...this.#closing].filter(([old]) => old.stream.host === stream.host);
    const channels = this.#channels.get(receiverOf(stream)) ?? new Channels();
    const merged = new MergedOutput(
      new BridgeOutput(stream, Promise.all(replaced.map(([, closed]) => closed))),
      channels,
    );
    this.#channels.set(receiverOf(stream), channels);
    this.#outputs.add(merged);
    return merged;
  }

  #end(stream: BridgedStream): void {
    const merged = this.#outputOf(stream);
    if (!merged?.remove(stream)) return;
    const { output } = merged;
    this.#outputs.delete(merged);
    this.#closing.set(
      output,
      output.close().then(() => this.#closing.delete(output)),
    );
  }
}

async function runQuery(query: BridgeQuery, signal: AbortSignal): Promise<object> {
  if ('discover' in query) return discover(query, signal);
  return 'wled' in query ? askWled(query.wled, query.port, signal) : { networks: networks() };
}
