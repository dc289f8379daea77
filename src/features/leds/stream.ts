// One run of LED bytes to one controller: what the page, the bridge and the encoders agree on.
import { MOST_MESSAGE_BYTES } from '../../core/bridge-protocol';

/** The protocols that go through the bridge, since they need UDP or TCP, which a page does not have. */
export const BRIDGED = ['ddp', 'artnet', 'sacn', 'opc'] as const;
export type Bridged = (typeof BRIDGED)[number];
export type Protocol = Bridged | 'wled' | 'adalight' | 'bitmap';

export const PORTS: Record<Bridged | 'wled', number> = { ddp: 4048, artnet: 6454, sacn: 5568, opc: 7890, wled: 80 };
/** As the host of an sACN stream, this sends each universe to its own multicast group. */
export const MULTICAST = 'multicast';
export const MOST_STREAM_BYTES = MOST_MESSAGE_BYTES;
export const MOST_FRAMES_PER_SECOND = 60;
export const UNIVERSE_CHANNELS = 512;

export interface Stream {
  protocol: Protocol;
  /** A name or an IPv4 address. Empty for `adalight` and `bitmap`. */
  host: string;
  port: number;
  /** For each pixel. */
  channels: 1 | 3 | 4;
  /** The length of every frame. */
  bytes: number;
  /** The parts of a frame that strips lie in, as start and end. A universe that none touches is not sent. */
  spans: readonly (readonly [number, number])[];
  /** The universe in which a frame starts. */
  universe: number;
  /** How many of a frame's bytes go in each universe: 510 keeps RGB pixels whole. */
  perUniverse: 510 | 512;
  sync: boolean;
  /** For sACN. */
  priority: number;
  /** For OPC, where 0 is every strand. */
  channel: number;
  /** For Adalight. */
  baud: number;
  /** For the bitmap: how many pixels make a row. */
  columns: number;
  /** For lamps: the offsets and values that put them out, while pan, tilt and the rest stay. Without it, black is all zeros. */
  dark?: readonly (readonly [number, number])[];
  /** The interface that multicast is to use, by name or address. Without it, the system chooses. */
  network?: string;
}

/** Turns a frame into the one that the stream rests at, in a blackout and once it has ended. */
export function darken({ dark }: Pick<Stream, 'dark'>, frame: Uint8Array): Uint8Array {
  for (const [offset, value] of dark ?? []) frame[offset] = value;
  return dark ? frame : frame.fill(0);
}

export interface SenderStatus {
  state: 'connecting' | 'sending' | 'failed';
  /** For a failure: the cause and what to do, as sentences. */
  message: string;
  /** Totals since it was opened. A frame that is repeated to keep the receiver awake is not counted. */
  frames: number;
  packets: number;
  dropped: number;
  /** The other browser or program that drives its destination, while one does. */
  rival?: string;
}

/** A sender connects and reconnects by itself. It reports failures in `status`, and never throws. */
export interface Sender {
  readonly status: SenderStatus;
  /** Sends all of the frame or none of it, and never queues. The caller may reuse the array on return. */
  send(frame: Uint8Array): void;
  /** Gets the destination from the status's `rival`. */
  takeOver?(): void;
  /** Leaves the LEDs black. */
  close(): void;
}

/** Art-Net and sACN ask for an unchanged frame every 800 to 1,000 ms, and WLED gives up after 2.5 s. */
export const KEEP_ALIVE_MILLISECONDS = 850;
/** A receiver that takes nothing for this long has stalled, and is connected to afresh. */
export const STALL_MILLISECONDS = 4000;

export interface Discovery {
  /** Where the ArtPoll goes: one node, or a broadcast address. */
  discover: string;
  port: number;
  /** The interface that a poll to `BROADCAST` is to use. */
  network?: string;
}

/** Every Art-Net node on the network hears a poll that is sent here. */
export const BROADCAST = '255.255.255.255';

/** A request that the bridge answers once, before it closes the socket. `wled` is a controller's host. */
export type BridgeQuery = Discovery | { networks: true } | { wled: string; port: number };

export interface ArtNetNode {
  address: string;
  name: string;
  universes: number[];
}

export type DiscoveryAnswer = { nodes: ArtNetNode[] } | { message: string };
