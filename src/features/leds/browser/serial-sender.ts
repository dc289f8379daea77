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

/** The port that the user last picked. It is wrapped, so that picking the same port again counts as a new choice. */
let userChoice: { port: SerialPort } | undefined;
const portsInUse = new Set<SerialPort>();
/** Ports that are being closed. A new sender waits for these, since it may need the same port with other settings. */
const pendingReleases = new Set<Promise<void>>();

const ignore = (): void => {};

function trackRelease(release: Promise<void>): void {
  pendingReleases.add(release);
  void release.then(() => pendingReleases.delete(release));
}

/** Shows the browser's port picker, which is allowed only within a click. The next sender to open takes the port. */
export async function chooseSerialPort(): Promise<void> {
  if (!('serial' in navigator)) throw new Refusal(NO_SERIAL);
  try {
    userChoice = { port: await navigator.serial.requestPort() };
  } catch (error) {
    throw new Refusal(
      error instanceof Error && error.name === 'NotFoundError'
        ? 'No serial port was chosen. Plug the controller in, arm the output again, and pick it from the list.'
        : `The browser would not list the serial ports: ${messageOf(error)}`,
    );
  }
}

/** Compares USB ids, since a device that is plugged in again comes back as another object. */
function sameModel(one: SerialPort, other: SerialPort): boolean {
  const a = one.getInfo();
  const b = other.getInfo();
  return a.usbVendorId !== undefined && a.usbVendorId === b.usbVendorId && a.usbProductId === b.usbProductId;
}

interface Connection {
  port: SerialPort;
  writer?: WritableStreamDefaultWriter<Uint8Array>;
}

export class SerialSender extends PageSender {
  #connection?: Connection;
  /** The sender reconnects only to this port or to the same model of device, unless the user picks another. */
  #lastPort?: SerialPort;
  #choiceSeen: typeof userChoice;
  #opening: Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;
  #writingSince?: number;
  /** When the serial line will have finished sending all that was written. */
  #idleAt = 0;
  readonly #frameMilliseconds: number;

  constructor(stream: Stream) {
    super(stream);
    this.#frameMilliseconds = (1000 * BITS_PER_BYTE * (6 + stream.bytes)) / stream.baud;
    this.#opening = this.#open();
  }

  protected ready(): boolean {
    // A write resolves once the OS has buffered the bytes, and the OS would buffer seconds of them.
    const wireKeepsUp = this.#idleAt - performance.now() < this.#frameMilliseconds;
    return this.#connection?.writer !== undefined && this.#writingSince === undefined && wireKeepsUp;
  }

  protected write(frame: LedFrame): number {
    const connection = this.#connection;
    this.#writingSince = performance.now();
    this.#idleAt = Math.max(this.#idleAt, this.#writingSince) + this.#frameMilliseconds;
    connection?.writer?.write(adalight(frame)).then(
      () => {
        if (this.#connection === connection) this.#writingSince = undefined;
      },
      () => {
        if (this.#connection === connection) this.#retry(UNPLUGGED);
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
    trackRelease(this.#opening.then(() => this.#blackOut()).then(() => this.#release()));
  }

  /** Black follows the frame in flight, since WLED reads what is left of a cut frame as commands. */
  async #blackOut(): Promise<void> {
    const writer = this.#connection?.writer;
    if (!writer) return;
    const drained = writer.write(adalight(new Uint8Array(this.stream.bytes))).then(() => writer.close());
    const timeout = new Promise(
      (resolve) => (this.#timer = setTimeout(resolve, 3 * this.#frameMilliseconds + STALL_MILLISECONDS)),
    );
    await Promise.race([drained.catch(ignore), timeout]);
    clearTimeout(this.#timer);
  }

  async #acquirePort(): Promise<SerialPort> {
    if (!('serial' in navigator)) throw new Refusal(NO_SERIAL);
    const free = (await navigator.serial.getPorts()).filter((port) => !portsInUse.has(port));
    if (userChoice && userChoice !== this.#choiceSeen && !portsInUse.has(userChoice.port))
      this.#lastPort = userChoice.port;
    this.#choiceSeen = userChoice;
    const lastPort = this.#lastPort;
    const candidates = lastPort
      ? free.filter((port) => (free.includes(lastPort) ? port === lastPort : sameModel(port, lastPort)))
      : free;
    const [port] = candidates;
    if (lastPort && !port) throw new Refusal(UNPLUGGED);
    if (!port)
      throw new Refusal('No serial port is free. Plug the controller in, and arm the output again to choose it.');
    if (candidates.length > 1) throw new Refusal('Several serial ports would do. Arm the output again to choose one.');
    portsInUse.add(port);
    this.#lastPort = port;
    return port;
  }

  async #open(): Promise<void> {
    try {
      await Promise.all(pendingReleases);
      if (this.closed) return;
      const connection: Connection = { port: await this.#acquirePort() };
      await connection.port.open({ baudRate: this.stream.baud }).catch((error: unknown) => {
        portsInUse.delete(connection.port);
        throw error;
      });
      this.#connection = connection;
      if (this.closed) return;
      this.setState('connecting');
      this.#timer = setTimeout(() => this.#start(connection), BOOT_MILLISECONDS);
    } catch (error) {
      this.#retry(
        error instanceof Refusal
          ? error.message
          : 'The serial port would not open. Close any other program or tab that uses it, and check the baud rate.',
      );
    }
  }

  #start(connection: Connection): void {
    connection.writer = connection.port.writable?.getWriter();
    if (!connection.writer) return this.#retry(UNPLUGGED);
    this.resendNewest();
    this.setState('sending');
  }

  async #release(): Promise<void> {
    const connection = this.#connection;
    this.#connection = this.#writingSince = undefined;
    if (!connection) return;
    // A port does not close while its stream is locked.
    connection.writer?.abort().catch(ignore);
    connection.writer?.releaseLock();
    const timeout = new Promise((resolve) => setTimeout(resolve, STALL_MILLISECONDS));
    await Promise.race([connection.port.close().catch(ignore), timeout]);
    portsInUse.delete(connection.port);
  }

  #retry(message: string): void {
    if (this.closed) return;
    this.setState('failed', message);
    trackRelease(this.#release());
    this.#timer = setTimeout(() => (this.#opening = this.#open()), RETRY_MILLISECONDS);
  }
}
