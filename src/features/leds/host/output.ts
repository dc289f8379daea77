// One stream's life in the bridge: connecting, pacing, keeping alive, and going black.
import { setTimeout as sleep } from 'node:timers/promises';
import { RETRY_MILLISECONDS } from '../../../core/bridge-protocol';
import { StallError, explainNetworkError } from '../../../core/host/network-errors';
import { artNetEncoder } from '../protocols/artnet';
import { ddpEncoder } from '../protocols/ddp';
import type { PacketEncoder, Sequence } from '../protocols/encoder';
import { opcEncoder } from '../protocols/opc';
import { sacnEncoder } from '../protocols/sacn';
import { KEEP_ALIVE_MILLISECONDS, MOST_FRAMES_PER_SECOND, STALL_MILLISECONDS, darken } from '../stream';
import type { Bridged, SenderStatus, Stream } from '../stream';
import { deriveCid } from './cid';
import type { ControllerLink } from './link';
import { openTcp } from './tcp-link';
import { openUdp } from './udp-link';

export type BridgedStream = Stream & { protocol: Bridged; browser?: string };

/** The rate limit. It has 5% of slack, since a display's 60 frames a second are not exactly 60 by our clock. */
const FRAMES_PER_MILLISECOND = (1.05 * MOST_FRAMES_PER_SECOND) / 1000;
export const BURST_FRAMES = 15;
/** How soon the newest frame is sent again while some of its copies have yet to go. */
const RESEND_MILLISECONDS = 120;
const BLACK_GAP_MILLISECONDS = 25;
/** A dead receiver must not keep the program from ending. */
const CLOSE_TIMEOUT_MILLISECONDS = 1500;

/**
 * `copies` is how many times the last frame is sent before the slower keep-alives begin. `blackFrames` is how many are
 * sent on closing: several over UDP, where packets may be lost.
 */
const TRANSPORTS = {
  ddp: { encoder: (stream: Stream) => ddpEncoder(stream), open: openUdp, copies: 1, blackFrames: 3 },
  artnet: {
    encoder: (stream: Stream, _first: Stream, sequence: Sequence) => artNetEncoder(stream, sequence),
    open: openUdp,
    copies: 1,
    blackFrames: 3,
  },
  sacn: {
    encoder: (stream: Stream, first: Stream, sequence: Sequence) => sacnEncoder(stream, deriveCid(first), sequence),
    open: openUdp,
    copies: 3,
    blackFrames: 3,
  },
  opc: { encoder: opcEncoder, open: openTcp, copies: 1, blackFrames: 1 },
};

export class BridgeOutput {
  readonly #transport: (typeof TRANSPORTS)[Bridged];
  /** The stream that it was opened for, which says who it is to receivers. */
  readonly #first: Stream;
  readonly #sequence: Sequence = { data: 0, sync: 0 };
  #encoder: PacketEncoder;
  readonly #totals = { frames: 0, packets: 0, dropped: 0 };
  #link?: ControllerLink;
  #connecting: Promise<void>;
  #error?: unknown;
  #busySince?: number;
  /** The newest frame. It is kept even if it was dropped, since none may follow it, as after a blackout. */
  #newest?: Uint8Array;
  #copiesLeft = 0;
  #tokenBucket = { frames: BURST_FRAMES, at: performance.now() };
  #repeatTimer?: NodeJS.Timeout;
  #retryTimer?: NodeJS.Timeout;
  #closing?: Promise<void>;
  #closed = false;

  /** Connects only after `after`, so that the black frames of the stream that it replaces do not land on its own. */
  constructor(
    public stream: BridgedStream,
    after: Promise<unknown>,
  ) {
    this.#transport = TRANSPORTS[stream.protocol];
    this.#first = stream;
    this.#encoder = this.#transport.encoder(stream, stream, this.#sequence);
    this.#connecting = after.then(() => this.#connect());
  }

  get status(): SenderStatus {
    const error = this.#error ?? this.#link?.recentError;
    if (error)
      return {
        state: 'failed',
        message: explainNetworkError(error, this.stream.host, this.stream.port),
        ...this.#totals,
      };
    return { state: this.#link ? 'sending' : 'connecting', message: '', ...this.#totals };
  }

  /** Keeps `frame` without copying it, so the caller must not change it afterwards. */
  send(frame: Uint8Array): void {
    if (this.#closing) return;
    this.#newest = frame;
    this.#copiesLeft = this.#transport.copies;
    const packets = this.#takeToken() ? this.#transmit() : 0;
    this.#totals[packets > 0 ? 'frames' : 'dropped']++;
    this.#totals.packets += packets;
    this.#repeatLater();
  }

  /** Goes on as the same source, with other universes. Nothing is repeated until the next frame. */
  reshape(stream: BridgedStream): void {
    this.stream = stream;
    this.#encoder = this.#transport.encoder(stream, this.#first, this.#sequence);
    this.#newest = undefined;
  }

  /** Stops at once, for a stream that another output has taken over. */
  abandon(): void {
    this.#closed = true;
    this.#disconnect();
    void this.close();
  }

  /** Resolves once black and the termination have left, or cannot. */
  close(): Promise<void> {
    clearTimeout(this.#repeatTimer);
    clearTimeout(this.#retryTimer);
    this.#closing ??= new Promise<void>((resolve) => {
      const deadline = setTimeout(resolve, CLOSE_TIMEOUT_MILLISECONDS);
      void this.#blackOutAndEnd().then(() => resolve(clearTimeout(deadline)));
    }).then(() => {
      this.#closed = true;
      this.#disconnect();
    });
    return this.#closing;
  }

  async #blackOutAndEnd(): Promise<void> {
    await this.#connecting;
    // Lamps that have been sent nothing have no frame to rest at.
    const black = darken(this.stream, Uint8Array.from(this.#newest ?? new Uint8Array(this.stream.bytes)));
    const copies = this.stream.dark && !this.#newest ? 0 : this.#transport.blackFrames;
    for (let copy = 0; copy < copies && this.#link; copy++) {
      this.#link.write(this.#encoder.frame(black));
      await sleep(BLACK_GAP_MILLISECONDS);
    }
    if (copies > 0) this.#link?.write(this.#encoder.end?.(black) ?? []);
    await this.#link?.end();
  }

  async #connect(): Promise<void> {
    let link: ControllerLink | undefined;
    try {
      link = await this.#transport.open(this.stream, (error) => {
        if (link && link === this.#link) this.#fail(error);
      });
    } catch (error) {
      return this.#fail(error);
    }
    if (this.#closed) return link.destroy();
    this.#link = link;
    this.#error = undefined;
    this.#copiesLeft = this.#transport.copies;
    if (!this.#closing) this.#repeat();
  }

  #disconnect(): void {
    const link = this.#link;
    this.#link = this.#busySince = undefined;
    link?.destroy();
  }

  #fail(error: unknown): void {
    this.#error = error;
    this.#disconnect();
    if (!this.#closing) this.#retryTimer = setTimeout(() => (this.#connecting = this.#connect()), RETRY_MILLISECONDS);
  }

  #takeToken(): boolean {
    const now = performance.now();
    const frames = Math.min(
      BURST_FRAMES,
      this.#tokenBucket.frames + (now - this.#tokenBucket.at) * FRAMES_PER_MILLISECOND,
    );
    this.#tokenBucket = { frames: frames >= 1 ? frames - 1 : frames, at: now };
    return frames >= 1;
  }

  /** Sends all of the newest frame or none of it. Returns the number of packets sent. */
  #transmit(): number {
    if (!this.#link || !this.#newest) return 0;
    if (this.#link.busy) {
      this.#busySince ??= performance.now();
      if (performance.now() - this.#busySince > STALL_MILLISECONDS) this.#fail(new StallError());
      return 0;
    }
    const packets = this.#encoder.frame(this.#newest);
    this.#busySince = undefined;
    this.#copiesLeft--;
    this.#link.write(packets);
    return packets.length;
  }

  #repeat(): void {
    this.#transmit();
    this.#repeatLater();
  }

  #repeatLater(): void {
    clearTimeout(this.#repeatTimer);
    if (this.#link && this.#newest)
      this.#repeatTimer = setTimeout(
        () => this.#repeat(),
        this.#copiesLeft > 0 ? RESEND_MILLISECONDS : KEEP_ALIVE_MILLISECONDS,
      );
  }
}
