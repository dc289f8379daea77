// What every protocol's encoder gives.

export interface Packet {
  /** Never a view of the frame. */
  bytes: Uint8Array<ArrayBuffer>;
  /** For sACN, where it picks the multicast group. */
  universe?: number;
}

/** It holds one stream's sequence numbers, so every call advances them. */
export interface PacketEncoder {
  frame(frame: Uint8Array): Packet[];
  /** What follows the last frame, where the protocol has a way to say that it was the last. */
  end?(): Packet[];
}
