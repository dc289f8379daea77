// Sends Adalight over Web Serial.
import { RETRY_MILLISECONDS } from '../../../core/bridge-protocol';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { adalight } from '../protocols/adalight';
import { STALL_MILLISECONDS, type Stream } from '../stream';
import { PageSender, type LedFrame } from './page-sender';

/** Opening the port resets an Arduino, and its bootloader must not be sent pixels. */
const BOOT_MILLISECONDS = 2000;
/** With a start and a stop bit. */
const BITS_PER_BYTE = 10;
const NO_SERIAL =
  'This browser has no Web Serial, which Adalight needs. Open Fieldwork in Chrome or Edge on a computer.';
const UNPLUGGED = 'The serial device is gone. Plug it in again, or arm the output again to choose another.';

/** A new object for each choice, even of the same port. */
let choice: { port: SerialPort } | undefined;
const claimed = new Set<SerialPort>();
/** Ports on their way to being closed. An output that is opened again with other settings waits for its own. */
const releases = new Set<Promise<void>>();

const ignore = (): void => {};

function track(release: Promise<void>): void {
  releases.add(release);
  void release.then(() => releases.delete(release));
}

/** Browsers allow it only within a click. The next sender to open takes the port. */
export async function chooseSerialPort(): Promise<void> {
  if (!('serial' in navigator)) throw new Refusal(NO_SERIAL);
  try {
    choice = { port: await navigator.serial.requestPort() };
  } catch (error) {
    throw new Refusal(
      error instanceof Error && error.name === 'NotFoundError'
        ? 'No serial port was chosen. Plug the controller in, arm the output again, and pick it from the list.'
        : `The browser would not list the serial ports: ${messageOf(error)}`,
    );
  }
}

/** A device that is plugged in again comes back as another object. */
function sameModel(one: SerialPort, other: SerialPort): boolean {
  const a = one.getInfo();
  const b = other.getInfo();
  return a.usbVendorId !== undefined && a.usbVendorId === b.usbVendorId && a.usbProductId === b.usbProductId;
}

interface Line {
  port: SerialPort;
  writer?: WritableStreamDefaultWriter<Uint8Array>;
}

export class SerialSender extends PageSender {
  #line?: Line;
  /** The port that it last had. It never moves from there to another kind of device unasked. */
  #own?: SerialPort;
  #choiceSeen: typeof choice;
  #opening: Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;
  #writingSince?: number;
  /** When the wire will have carried all that was written. */
  #idleAt = 0;
  readonly #frameMilliseconds: number;

  constructor(stream: Stream) {
    super(stream);
    this.#frameMilliseconds = (1000 * BITS_PER_BYTE * (6 + stream.bytes)) / stream.baud;
    this.#opening = this.#open();
  }

  protected ready(): boolean {
    // A write ends when the system has the bytes, and the system would gather seconds of them.
    const wireKeepsUp = this.#idleAt - performance.now() < this.#frameMilliseconds;
    return this.#line?.writer !== undefined && this.#writingSince === undefined && wireKeepsUp;
  }

  protected write(frame: LedFrame): number {
    const line = this.#line;
    this.#writingSince = performance.now();
    this.#idleAt = Math.max(this.#idleAt, this.#writingSince) + this.#frameMilliseconds;
    line?.writer?.write(adalight(frame)).then(
      () => {
        if (this.#line === line) this.#writingSince = undefined;
      },
      () => {
        if (this.#line === line) this.#retry(UNPLUGGED);
      },
    );
    return 1;
  }

  protected override tick(): void {
    if (performance.now() - (this.#writingSince ?? Infinity) > 2 * this.#frameMilliseconds + STALL_MILLISECONDS)
      this.#retry(
        'The serial device has stopped taking data. Check that it runs an Adalight sketch, or plug it in again.',
      );
    else super.tick();
  }

  protected finish(): void {
    clearTimeout(this.#timer);
    track(this.#opening.then(() => this.#blackOut()).then(() => this.#release()));
  }

  /** Black follows the frame in flight, since WLED reads what is left of a cut frame as commands. */
  async #blackOut(): Promise<void> {
    const writer = this.#line?.writer;
    if (!writer) return;
    const drained = writer.write(adalight(new Uint8Array(this.stream.bytes))).then(() => writer.close());
    const stalled = new Promise(
      (resolve) => (this.#timer = setTimeout(resolve, 3 * this.#frameMilliseconds + STALL_MILLISECONDS)),
    );
    await Promise.race([drained.catch(ignore), stalled]);
    clearTimeout(this.#timer);
  }

  async #find(): Promise<SerialPort> {
    if (!('serial' in navigator)) throw new Refusal(NO_SERIAL);
    const free = (await navigator.serial.getPorts()).filter((port) => !claimed.has(port));
    if (choice && choice !== this.#choiceSeen && !claimed.has(choice.port)) this.#own = choice.port;
    this.#choiceSeen = choice;
    const own = this.#own;
    const candidates = own ? free.filter((port) => (free.includes(own) ? port === own : sameModel(port, own))) : free;
    const [port] = candidates;
    if (own && !port) throw new Refusal(UNPLUGGED);
    if (!port)
      throw new Refusal('No serial port is free. Plug the controller in, and arm the output again to choose it.');
    if (candidates.length > 1) throw new Refusal('Several serial ports would do. Arm the output again to choose one.');
    claimed.add(port);
    this.#own = port;
    return port;
  }

  async #open(): Promise<void> {
    try {
      await Promise.all(releases);
      if (this.closed) return;
      const line: Line = { port: await this.#find() };
      await line.port.open({ baudRate: this.stream.baud }).catch((error: unknown) => {
        claimed.delete(line.port);
        throw error;
      });
      this.#line = line;
      if (this.closed) return;
      this.report('connecting');
      this.#timer = setTimeout(() => this.#start(line), BOOT_MILLISECONDS);
    } catch (error) {
      this.#retry(
        error instanceof Refusal
          ? error.message
          : 'The serial port would not open. Close any other program or tab that uses it, and check the baud rate.',
      );
    }
  }

  #start(line: Line): void {
    line.writer = line.port.writable?.getWriter();
    if (!line.writer) return this.#retry(UNPLUGGED);
    this.reconnected();
    this.report('sending');
  }

  async #release(): Promise<void> {
    const line = this.#line;
    this.#line = this.#writingSince = undefined;
    if (!line) return;
    // A port does not close while its stream is locked.
    line.writer?.abort().catch(ignore);
    line.writer?.releaseLock();
    const stuck = new Promise((resolve) => setTimeout(resolve, STALL_MILLISECONDS));
    await Promise.race([line.port.close().catch(ignore), stuck]);
    claimed.delete(line.port);
  }

  #retry(message: string): void {
    if (this.closed) return;
    this.report('failed', message);
    track(this.#release());
    this.#timer = setTimeout(() => (this.#opening = this.#open()), RETRY_MILLISECONDS);
  }
}
