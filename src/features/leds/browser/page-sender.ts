// The base of the page's senders: a frame goes now or is dropped, and the newest is repeated when frames stop.
import { KEEP_ALIVE_MILLISECONDS, type Sender, type SenderStatus, type Stream } from '../stream';

const TICK_MILLISECONDS = 100;

export type LedFrame = Uint8Array<ArrayBuffer>;

export abstract class PageSender implements Sender {
  readonly status: SenderStatus = { state: 'connecting', message: '', frames: 0, packets: 0, dropped: 0 };
  protected closed = false;
  protected keepAliveMilliseconds = KEEP_ALIVE_MILLISECONDS;
  #newest?: LedFrame;
  /** Whether the receiver lacks the newest frame. A dropped frame is sent later, as none may follow (a blackout). */
  #hasUnsentFrame = false;
  #offeredAt = 0;
  #writtenAt = 0;
  readonly #ticker = setInterval(() => this.tick(), TICK_MILLISECONDS);

  constructor(protected readonly stream: Stream) {}

  /** Whether a frame would go out without waiting behind others. */
  protected abstract ready(): boolean;
  /** Returns the number of packets written. */
  protected abstract write(frame: LedFrame): number;
  /** Leaves the LEDs black, and lets go of the connection. */
  protected abstract finish(): void;

  send(frame: Uint8Array): void {
    if (this.closed) return;
    if (frame.length !== this.stream.bytes) {
      this.status.dropped++;
      return;
    }
    this.#newest ??= new Uint8Array(frame.length);
    this.#newest.set(frame);
    this.#offeredAt = performance.now();
    this.#hasUnsentFrame = true;
    if (this.ready()) this.countFrame(this.#writeFrame(this.#newest));
    else this.status.dropped++;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.#ticker);
    this.finish();
  }

  protected countFrame(packets: number): void {
    this.status.frames++;
    this.status.packets += packets;
  }

  protected setState(state: SenderStatus['state'], message = ''): void {
    Object.assign(this.status, { state, message });
  }

  /** Call on each new connection, whose receiver has had no frame yet. */
  protected resendNewest(): void {
    this.#hasUnsentFrame = true;
  }

  protected tick(): void {
    const now = performance.now();
    const due = this.#hasUnsentFrame
      ? now - this.#offeredAt >= TICK_MILLISECONDS
      : now - this.#writtenAt >= this.keepAliveMilliseconds;
    if (due && this.#newest && this.ready()) this.#writeFrame(this.#newest);
  }

  #writeFrame(frame: LedFrame): number {
    this.#hasUnsentFrame = false;
    this.#writtenAt = performance.now();
    return this.write(frame);
  }
}
