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
  /** Outputs that are going black, with the promise of their end. */
  readonly #leaving = new Map<BridgeOutput, Promise<unknown>>();

  take(socket: WebSocket, message: Buffer): boolean {
    const request = readRequest(message);
    if (!request) return false;
    if ('protocol' in request) this.#carry(socket, request);
    else void this.#answer(socket, request);
    return true;
  }

  /** Resolves once every stream is black and terminated. */
  close(): Promise<unknown> {
    return Promise.all([...this.#outputs].map((output) => output.close()));
  }

  async #answer(socket: WebSocket, question: BridgeQuery): Promise<void> {
    const gone = new AbortController();
    socket.once('close', () => gone.abort());
    socket.send(JSON.stringify(await answerTo(question, gone.signal)));
    socket.close();
  }

  #carry(socket: WebSocket, stream: BridgedStream): void {
    const replaced = [...this.#leaving].filter(([old]) => old.stream.host === stream.host);
    const output = new BridgeOutput(stream, Promise.all(replaced.map(([, ended]) => ended)));
    this.#outputs.add(output);
    const reporter = setInterval(() => {
      if (socket.bufferedAmount === 0) socket.send(JSON.stringify(output.status));
    }, REPORT_MILLISECONDS);
    const stop = (): void => {
      clearInterval(reporter);
      this.#retire(output);
    };
    socket.on('error', stop).on('close', stop);
    socket.on('message', (frame: Buffer, binary) => {
      if (binary && frame.length === stream.bytes) return output.send(frame);
      refuse(socket, `The bridge expected a frame of ${stream.bytes} bytes. Reload the page.`, output.status);
      stop();
    });
  }

  #retire(output: BridgeOutput): void {
    if (!this.#outputs.has(output) || this.#leaving.has(output)) return;
    const ended = output.close().then(() => {
      this.#outputs.delete(output);
      this.#leaving.delete(output);
    });
    this.#leaving.set(output, ended);
  }
}

async function answerTo(question: BridgeQuery, signal: AbortSignal): Promise<object> {
  if ('discover' in question) return discover(question, signal);
  return 'wled' in question ? askWled(question.wled, question.port, signal) : { networks: networks() };
}
