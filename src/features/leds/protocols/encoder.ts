// What every protocol's encoder gives.

export interface Packet {
  /** A copy, and never a view of the frame. */
  bytes: Uint8Array<ArrayBuffer>;
  /** For sACN, where it picks the multicast group. */
  universe?: number;
}

/** An encoder holds one stream's sequence numbers, so every call advances them. */
export interface PacketEncoder {
  frame(frame: Uint8Array): Packet[];
  /** The packets that end the stream, if the protocol has any. */
  end?(resting?: Uint8Array): Packet[];
}

/** The counters of a source, which go on when its encoder is replaced. */
export interface Sequence {
  data: number;
  sync: number;
}
