// One outgoing stream: delayed, limited to its rate, and sent only while it is armed and this page holds its lock.
import type { OutputLocks } from '../../../core/browser/output-locks';
import { destinationOf, isNetworked } from '../destination';
import { type Sender, type SenderStatus, type Stream, darken } from '../stream';
import { BitmapWindow } from './bitmap-window';
import { openSender } from './senders';

const RATE_WINDOW_MILLISECONDS = 1000;

export class StreamLink {
  readonly stream: Stream;
  readonly destination: string;
  /** The name of its output lock. Each sACN priority and each OPC strand at a destination has a lock of its own. */
  readonly key: string;
  readonly frame: Uint8Array;
  /** The measured rate, over about the last second. */
  framesPerSecond = 0;
  readonly #locks: OutputLocks;
  readonly #onLockChange = (): void => this.#updateSender();
  #armed = false;
  #suspended = false;
  #sender: Sender | undefined;
  #delayTimers: ReturnType<typeof setTimeout>[] = [];
  #nextSendAt = 0;
  #hasFrame = false;
  #rateWindow = { at: 0, frames: 0 };

  constructor(stream: Stream, locks: OutputLocks) {
    this.#locks = locks;
    this.stream = stream;
    this.destination = stream.bytes > 0 ? destinationOf(stream) : '';
    this.key = [this.destination, ...keySuffixOf(stream)].join('/');
    this.frame = new Uint8Array(stream.bytes);
  }

  get armed(): boolean {
    return this.#armed;
  }

  /** Undefined while the link has no sender. */
  get status(): SenderStatus | undefined {
    return this.#sender?.status;
  }

  /** A `suspended` link stays armed but sends nothing, because another link of this page is sending there. */
  setArmed(armed: boolean, suspended = false): void {
    this.#armed = armed && this.destination !== '';
    this.#suspended = suspended;
    if (this.#armed && isNetworked(this.stream.protocol)) this.#locks.request(this.key, this.#onLockChange);
    else this.#locks.release(this.key, this.#onLockChange);
    this.#updateSender();
  }

  takeOver(): void {
    this.#sender?.takeOver?.();
  }

  sendBlack(): void {
    for (const timer of this.#delayTimers.splice(0)) clearTimeout(timer);
    // Lamps that have had no frame yet have no pan and tilt to keep.
    if (this.#hasFrame || !this.stream.dark) this.#sender?.send(darken(this.stream, this.frame));
  }

  /** Sends black without the pan, tilt and colours that lamps keep in a blackout. */
  clearChannels(): void {
    this.frame.fill(0);
    this.sendBlack();
  }

  /** Sends the present frame, if one is due. */
  offer(now: number, rate: number, latency: number): void {
    this.#hasFrame = true;
    const sender = this.#sender;
    if (!sender || now < this.#nextSendAt) return;
    // Frames come at the display's pace, so one that is late lets the next be early.
    this.#nextSendAt = Math.max(this.#nextSendAt, now - 1000 / rate) + 1000 / rate;
    if (latency === 0 && this.#delayTimers.length === 0) sender.send(this.frame);
    else this.#sendDelayed(sender, this.frame.slice(), latency);
    if (now - this.#rateWindow.at < RATE_WINDOW_MILLISECONDS) return;
    this.framesPerSecond = Math.max(
      0,
      Math.round((1000 * (sender.status.frames - this.#rateWindow.frames)) / (now - this.#rateWindow.at)),
    );
    this.#rateWindow = { at: now, frames: sender.status.frames };
  }

  #updateSender(): void {
    // A window or a serial port belongs to one page, so it needs no lock.
    const hasLock = !isNetworked(this.stream.protocol) || this.#locks.holds(this.key);
    if (this.#armed && hasLock && !this.#suspended) {
      this.#sender ??=
        this.stream.protocol === 'bitmap'
          ? new BitmapWindow(this.stream)
          : openSender(this.stream, this.#locks.browserId());
      return;
    }
    for (const timer of this.#delayTimers.splice(0)) clearTimeout(timer);
    this.#sender?.close();
    this.#sender = undefined;
  }

  /** If the latency has been lowered, a frame can overtake older ones, which are then dropped. */
  #sendDelayed(sender: Sender, frame: Uint8Array, latency: number): void {
    const timer = setTimeout(() => {
      for (const older of this.#delayTimers.splice(0, this.#delayTimers.indexOf(timer) + 1)) clearTimeout(older);
      sender.send(frame);
    }, latency);
    this.#delayTimers.push(timer);
  }
}

function keySuffixOf({ protocol, priority, channel }: Stream): number[] {
  return protocol === 'sacn' ? [priority] : protocol === 'opc' ? [channel] : [];
}
