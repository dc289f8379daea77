// One stream's life in the bridge: connecting, pacing, keeping alive, and going black.
import { setTimeout as sleep } from 'node:timers/promises';
import { RETRY_MILLISECONDS } from '../../../core/bridge-protocol';
import { Stall, explainNetworkError } from '../../../core/host/network-errors';
import { artNetEncoder } from '../protocols/artnet';
import { ddpEncoder } from '../protocols/ddp';
import type { PacketEncoder } from '../protocols/encoder';
import { opcEncoder } from '../protocols/opc';
import { sacnEncoder } from '../protocols/sacn';
import { KEEP_ALIVE_MILLISECONDS, MOST_FRAMES_PER_SECOND, STALL_MILLISECONDS } from '../stream';
import type { Bridged, SenderStatus, Stream } from '../stream';
import { deriveCid } from './cid';
import type { ControllerLink } from './link';
import { openTcp } from './tcp-link';
import { openUdp } from './udp-link';

export type BridgedStream = Stream & { protocol: Bridged };

/** A display's 60 frames a second are not exactly ours. */
const FRAMES_PER_MILLISECONDS = (1.05 * MOST_FRAMES_PER_SECOND) / 1000;
export const BURST_FRAMES = 15;
/** How soon a frame is repeated when the receiver is owed it. */
const SOON_MILLISECONDS = 120;
const BLACK_GAP_MILLISECONDS = 25;
/** A dead receiver must not keep the program from ending. */
const GOODBYE_MILLISECONDS = 1500;

/** `copies` is how often a last frame goes before the keep-alives, and `blacks` allows for lost packets. */
const WAYS = {
  ddp: { encoder: (stream: Stream) => ddpEncoder(stream), open: openUdp, copies: 1, blacks: 3 },
  artnet: { encoder: artNetEncoder, open: openUdp, copies: 1, blacks: 3 },
  sacn: { encoder: (stream: Stream) => sacnEncoder(stream, deriveCid(stream)), open: openUdp, copies: 3, blacks: 3 },
  opc: { encoder: opcEncoder, open: openTcp, copies: 1, blacks: 1 },
};

export class BridgeOutput {
  readonly #way: (typeof WAYS)[Bridged];
  readonly #encoder: PacketEncoder;
  readonly #totals = { frames: 0, packets: 0, dropped: 0 };
  #link?: ControllerLink;
  #connecting: Promise<void>;
  #error?: unknown;
  #busySince?: number;
  /** Even if it was dropped: it may be the last, as a blackout is. */
  #newest?: Uint8Array;
  #copiesOwed = 0;
  #allowance = { frames: BURST_FRAMES, at: performance.now() };
  #repeatTimer?: NodeJS.Timeout;
  #retryTimer?: NodeJS.Timeout;
  #closing?: Promise<void>;
  #closed = false;

  /** It waits for `after`, so that the black of the stream that it replaces does not land on its frames. */
  constructor(
    readonly stream: BridgedStream,
    after: Promise<unknown>,
  ) {
    this.#way = WAYS[stream.protocol];
    this.#encoder = this.#way.encoder(stream);
    this.#connecting = after.then(() => this.#connect());
  }

  get status(): SenderStatus {
    const error = this.#error ?? this.#link?.trouble;
    if (error)
      return {
        state: 'failed',
        message: explainNetworkError(error, this.stream.host, this.stream.port),
        ...this.#totals,
      };
    return { state: this.#link ? 'sending' : 'connecting', message: '', ...this.#totals };
  }

  /** The frame becomes the output's. */
  send(frame: Uint8Array): void {
    if (this.#closing) return;
    this.#newest = frame;
    this.#copiesOwed = this.#way.copies;
    const packets = this.#allowed() ? this.#transmit() : 0;
    this.#totals[packets > 0 ? 'frames' : 'dropped']++;
    this.#totals.packets += packets;
    this.#repeatLater();
  }

  /** Resolves once black and the termination have left, or cannot. */
  close(): Promise<void> {
    clearTimeout(this.#repeatTimer);
    clearTimeout(this.#retryTimer);
    this.#closing ??= new Promise<void>((resolve) => {
      const deadline = setTimeout(resolve, GOODBYE_MILLISECONDS);
      void this.#goodbye().then(() => resolve(clearTimeout(deadline)));
    }).then(() => {
      this.#closed = true;
      this.#hangUp();
    });
    return this.#closing;
  }

  async #goodbye(): Promise<void> {
    await this.#connecting;
    const black = new Uint8Array(this.stream.bytes);
    for (let copy = 0; copy < this.#way.blacks && this.#link; copy++) {
      this.#link.write(this.#encoder.frame(black));
      await sleep(BLACK_GAP_MILLISECONDS);
    }
    this.#link?.write(this.#encoder.end?.() ?? []);
    await this.#link?.end();
  }

  async #connect(): Promise<void> {
    let link: ControllerLink | undefined;
    try {
      link = await this.#way.open(this.stream, (error) => {
        if (link && link === this.#link) this.#fail(error);
      });
    } catch (error) {
      return this.#fail(error);
    }
    if (this.#closed) return link.destroy();
    this.#link = link;
    this.#error = undefined;
    this.#copiesOwed = this.#way.copies;
    if (!this.#closing) this.#repeat();
  }

  #hangUp(): void {
    const link = this.#link;
    this.#link = this.#busySince = undefined;
    link?.destroy();
  }

  #fail(error: unknown): void {
    this.#error = error;
    this.#hangUp();
    if (!this.#closing) this.#retryTimer = setTimeout(() => (this.#connecting = this.#connect()), RETRY_MILLISECONDS);
  }

  #allowed(): boolean {
    const now = performance.now();
    const frames = Math.min(
      BURST_FRAMES,
      this.#allowance.frames + (now - this.#allowance.at) * FRAMES_PER_MILLISECONDS,
    );
    this.#allowance = { frames: frames >= 1 ? frames - 1 : frames, at: now };
    return frames >= 1;
  }

  /** Sends all of the newest frame or none of it, and gives the number of packets. */
  #transmit(): number {
    if (!this.#link || !this.#newest) return 0;
    if (this.#link.busy) {
      this.#busySince ??= performance.now();
      if (performance.now() - this.#busySince > STALL_MILLISECONDS) this.#fail(new Stall());
      return 0;
    }
    const packets = this.#encoder.frame(this.#newest);
    this.#busySince = undefined;
    this.#copiesOwed--;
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
        this.#copiesOwed > 0 ? SOON_MILLISECONDS : KEEP_ALIVE_MILLISECONDS,
      );
  }
}
