// The LEDs' route on the bridge: a socket carries one stream, or asks one question.
import type { WebSocket } from 'ws';
import { TAKE_OVER } from '../../../core/bridge-protocol';
import type { BridgeRoute } from '../../../core/host/bridge';
import { OutputClaim } from '../../../core/host/output-claim';
import { refuse } from '../../../core/host/refuse';
import type { BridgeQuery, SenderStatus } from '../stream';
import { discover } from './discovery';
import { Channels, outputsOf, receiverOf, MergedOutput } from './merge';
import { networks } from './networks';
import { BridgeOutput, type BridgedStream } from './output';
import { readRequest } from './request';
import { askWled } from './wled';

const REPORT_MILLISECONDS = 250;
const WAITING = { state: 'connecting', message: '', frames: 0, packets: 0, dropped: 0 } as const;

export class LedRoute implements BridgeRoute {
  readonly #outputs = new Set<MergedOutput>();
  readonly #claims = new Set<OutputClaim>();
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
    return Promise.all(Array.from(this.#claims, (claim) => claim.release()));
  }

  async #answer(socket: WebSocket, query: BridgeQuery): Promise<void> {
    const disconnected = new AbortController();
    socket.once('close', () => disconnected.abort());
    socket.send(JSON.stringify(await runQuery(query, disconnected.signal)));
    socket.close();
  }

  #openOutput(socket: WebSocket, stream: BridgedStream): void {
    let newest: Buffer | undefined;
    const claim = new OutputClaim({
      outputs: outputsOf(stream),
      browser: stream.browser,
      start: () => {
        const merged = this.#join(stream);
        if (newest) merged.send(stream, newest);
      },
      stop: () => this.#end(stream),
    });
    const statusOf = (): SenderStatus => this.#outputOf(stream)?.output.status ?? { ...WAITING, rival: claim.rival };
    const reporter = setInterval(() => {
      if (socket.bufferedAmount === 0) socket.send(JSON.stringify(statusOf()));
    }, REPORT_MILLISECONDS);
    const stop = (): void => {
      clearInterval(reporter);
      void claim.release().then(() => this.#claims.delete(claim));
    };
    this.#claims.add(claim);
    socket.on('error', stop).on('close', stop);
    socket.on('message', (frame: Buffer, binary) => {
      if (binary && frame.length === stream.bytes) {
        newest = frame;
        return this.#outputOf(stream)?.send(stream, frame);
      }
      if (!binary && frame.toString() === TAKE_OVER) return claim.takeOver();
      refuse(socket, `The bridge expected a frame of ${stream.bytes} bytes. Reload the page.`, statusOf());
      stop();
    });
  }

  #join(stream: BridgedStream): MergedOutput {
    const [sharing, ...others] = [...this.#outputs].filter((each) => each.sharesUniverseWith(stream));
    const merged = sharing ?? this.#begin(stream);
    for (const other of others) if (this.#outputs.delete(other)) merged.absorb(other);
    merged.add(stream);
    return merged;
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

  /** Resolves once nothing more is sent for the stream. */
  #end(stream: BridgedStream): Promise<unknown> | undefined {
    const merged = this.#outputOf(stream);
    if (!merged?.remove(stream)) return undefined;
    const { output } = merged;
    this.#outputs.delete(merged);
    this.#closing.set(
      output,
      output.close().then(() => this.#closing.delete(output)),
    );
    return this.#closing.get(output);
  }
}

async function runQuery(query: BridgeQuery, signal: AbortSignal): Promise<object> {
  if ('discover' in query) return discover(query, signal);
  return 'wled' in query ? askWled(query.wled, query.port, signal) : { networks: networks() };
}
