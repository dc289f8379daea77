import type { OutputLocks } from '../../../core/browser/output-locks';
// One stream on its way out: held back by the latency, thinned to the rate, and sent only while it is armed and this page's to drive.
import { destinationOf, isNetworked } from '../destination';
import type { Sender, SenderStatus, Stream } from '../stream';
import { BitmapWindow } from './bitmap-window';
import { openSender } from './senders';

const RATE_MILLISECONDS = 1000;

export class StreamLink {
  readonly stream: Stream;
  readonly destination: string;
  /** What one page at a time may drive. sACN of another priority, or another OPC strand, is a thing apart. */
  readonly key: string;
  readonly frame: Uint8Array;
  /** What has really been sent of late. */
  framesPerSecond = 0;
  readonly #locks: OutputLocks;
  readonly #changed = (): void => this.#connect();
  #armed = false;
  #yields = false;
  #sender: Sender | undefined;
  #waiting: ReturnType<typeof setTimeout>[] = [];
  #nextAt = 0;
  #counted = { at: 0, frames: 0 };

  constructor(stream: Stream, locks: OutputLocks) {
    this.#locks = locks;
    this.stream = stream;
    this.destination = stream.bytes > 0 ? destinationOf(stream) : '';
    this.key = [this.destination, ...partOf(stream)].join('/');
    this.frame = new Uint8Array(stream.bytes);
  }

  get armed(): boolean {
    return this.#armed;
  }

  /** Nothing while it is not sending. */
  get status(): SenderStatus | undefined {
    return this.#sender?.status;
  }

  /** One that `yields` stays armed, and leaves the sending to another of this page's. */
  setArmed(armed: boolean, yields = false): void {
    this.#armed = armed && this.destination !== '';
    this.#yields = yields;
    if (this.#armed && isNetworked(this.stream.protocol)) this.#locks.want(this.key, this.#changed);
    else this.#locks.drop(this.key, this.#changed);
    this.#connect();
  }

  darken(): void {
    for (const timer of this.#waiting.splice(0)) clearTimeout(timer);
    this.#sender?.send(this.frame.fill(0));
  }

  /** Sends the present frame, if one is due. */
  offer(now: number, rate: number, latency: number): void {
    const sender = this.#sender;
    if (!sender || now < this.#nextAt) return;
    // Frames come at the display's pace, so one that is late lets the next be early.
    this.#nextAt = Math.max(this.#nextAt, now - 1000 / rate) + 1000 / rate;
    if (latency === 0 && this.#waiting.length === 0) sender.send(this.frame);
    else this.#hold(sender, this.frame.slice(), latency);
    if (now - this.#counted.at < RATE_MILLISECONDS) return;
    this.framesPerSecond = Math.max(
      0,
      Math.round((1000 * (sender.status.frames - this.#counted.frames)) / (now - this.#counted.at)),
    );
    this.#counted = { at: now, frames: sender.status.frames };
  }

  #connect(): void {
    // A window or a serial port is one page's own anyway.
    const drives = !isNetworked(this.stream.protocol) || this.#locks.holds(this.key);
    if (this.#armed && drives && !this.#yields) {
      this.#sender ??= this.stream.protocol === 'bitmap' ? new BitmapWindow(this.stream) : openSender(this.stream);
      return;
    }
    for (const timer of this.#waiting.splice(0)) clearTimeout(timer);
    this.#sender?.close();
    this.#sender = undefined;
  }

  /** When the latency is cut, a frame overtakes older ones, and those are dropped. */
  #hold(sender: Sender, frame: Uint8Array, latency: number): void {
    const timer = setTimeout(() => {
      for (const older of this.#waiting.splice(0, this.#waiting.indexOf(timer) + 1)) clearTimeout(older);
      sender.send(frame);
    }, latency);
    this.#waiting.push(timer);
  }
}

function partOf({ protocol, priority, channel }: Stream): number[] {
  return protocol === 'sacn' ? [priority] : protocol === 'opc' ? [channel] : [];
}
