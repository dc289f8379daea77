// Sends to WLED's own WebSocket, with no bridge.
import * as v from 'valibot';
import type { PacketEncoder } from '../protocols/encoder';
import { wledEncoder } from '../protocols/wled';
import type { Stream } from '../stream';
import type { LedFrame } from './page-sender';
import { SocketSender } from './socket-sender';

/** WLED describes itself to each new client. */
const Greeting = v.object({ info: v.object({ ver: v.string(), arch: v.string() }) });
/** Versions up to 0.15 accept the socket and ignore its frames. */
const TOO_OLD = /^0\.(\d|1[0-5])\.\d+/;

export class WledSender extends SocketSender {
  #encoder: PacketEncoder;
  #greeted = false;

  constructor(stream: Stream) {
    super(stream);
    // Until the greeting names the chip, use the ESP8266's smaller messages, which both chips accept.
    this.#encoder = wledEncoder(stream, 'esp8266');
    this.connect();
  }

  protected url(): string {
    return `ws://${this.stream.host}:${this.stream.port}/ws`;
  }

  protected onOpen(): void {
    this.#greeted = false;
    this.#encoder = wledEncoder(this.stream, 'esp8266');
    this.setState('sending');
  }

  protected onMessage(message: unknown): void {
    if (this.#greeted || !v.is(Greeting, message)) return;
    this.#greeted = true;
    if (/^esp32/i.test(message.info.arch)) this.#encoder = wledEncoder(this.stream, 'esp32');
    const [oldVersion] = TOO_OLD.exec(message.info.ver) ?? [];
    if (oldVersion)
      this.setState(
        'failed',
        `${this.stream.host} runs WLED ${oldVersion}, and its WebSocket takes frames only from version 16. Update it, or send DDP.`,
      );
  }

  protected onLost(): string {
    const advice =
      location.protocol === 'https:'
        ? 'A page from https may be kept from reaching it: start Fieldwork with `npm start` or `fieldwork serve`, and open it from there.'
        : 'Check that it is on, and that its own page opens at that address.';
    return `WLED does not answer at ${this.stream.host}:${this.stream.port}. ${advice}`;
  }

  protected write(frame: LedFrame): number {
    const packets = this.#encoder.frame(frame);
    for (const { bytes } of packets) this.socket?.send(bytes);
    return packets.length;
  }

  protected override finish(): void {
    // A socket sends what it holds before it closes.
    if (this.open) this.write(new Uint8Array(this.stream.bytes));
    super.finish();
  }
}
