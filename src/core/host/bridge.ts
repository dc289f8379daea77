// The WebSocket through which the page reaches UDP and TCP: one socket for each stream, question or use of OSC.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { BRIDGE_PATH, MOST_STREAM_BYTES, type Question } from '../../features/leds/stream';
import { messageOf } from '../patch/refusal';
import { discover } from '../../features/leds/host/discovery';
import { networks } from '../../features/leds/host/networks';
import { receiveOsc } from '../../features/osc/host/osc-in';
import { sendOsc } from '../../features/osc/host/osc-out';
import { Output, type BridgedStream } from '../../features/leds/host/output';
import { refuse } from './refuse';
import { readRequest } from '../../features/leds/host/request';
import { askWled } from '../../features/leds/host/wled';

export const MOST_STREAMS = 128;
const REPORT_MILLISECONDS = 250;
/** How long a socket may hold a place without saying what it is for. */
const REQUEST_MILLISECONDS = 10_000;

/** Any page may open a socket to loopback, and any site may point its own name there. */
export function fromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const own = ['localhost', '127.0.0.1'].map((name) => new URL(`http://${name}:${socket.localPort}`));
  return own.some((url) => host === url.host && origin === url.origin);
}

export class Bridge {
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: MOST_STREAM_BYTES });
  readonly #outputs = new Set<Output>();
  /** Outputs that are going black, with the promise of their end. */
  readonly #leaving = new Map<Output, Promise<unknown>>();
  readonly #oscHost: string;

  constructor(oscHost = '127.0.0.1') {
    this.#oscHost = oscHost;
  }

  upgrade(request: IncomingMessage, connection: Duplex, head: Buffer): void {
    const status = !fromOwnPage(request) ? '403 Forbidden' : request.url !== `/${BRIDGE_PATH}` ? '404 Not Found' : '';
    if (!status) return this.#server.handleUpgrade(request, connection, head, (socket) => this.#greet(socket));
    connection.on('error', () => {}).end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => connection.destroy());
  }

  /** Hangs up on every page, which blacks its streams out. */
  hangUp(): void {
    for (const socket of this.#server.clients) socket.terminate();
  }

  /** Resolves once every stream is black and terminated. */
  async close(): Promise<void> {
    this.#server.close();
    this.hangUp();
    await Promise.all([...this.#outputs].map((output) => output.close()));
  }

  #greet(socket: WebSocket): void {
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
        const request = readRequest(message);
        if ('protocol' in request) this.#carry(socket, request);
        else if (!('osc' in request)) void this.#answer(socket, request);
        else if (request.osc === 'in') void receiveOsc(socket, this.#oscHost, request.port);
        else void sendOsc(socket, request.host, request.port);
      } catch (error) {
        refuse(socket, messageOf(error));
      }
    });
  }

  async #answer(socket: WebSocket, question: Question): Promise<void> {
    const gone = new AbortController();
    socket.once('close', () => gone.abort());
    socket.send(JSON.stringify(await answerTo(question, gone.signal)));
    socket.close();
  }

  #carry(socket: WebSocket, stream: BridgedStream): void {
    const replaced = [...this.#leaving].filter(([old]) => old.stream.host === stream.host);
    const output = new Output(stream, Promise.all(replaced.map(([, ended]) => ended)));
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

  #retire(output: Output): void {
    if (!this.#outputs.has(output) || this.#leaving.has(output)) return;
    const ended = output.close().then(() => {
      this.#outputs.delete(output);
      this.#leaving.delete(output);
    });
    this.#leaving.set(output, ended);
  }
}

async function answerTo(question: Question, signal: AbortSignal): Promise<object> {
  if ('discover' in question) return discover(question, signal);
  return 'wled' in question ? askWled(question.wled, question.port, signal) : { networks: networks() };
}
