// The Distributed Display Protocol.
import type { Stream } from '../stream';
import type { PacketEncoder, Packet } from './encoder';

const HEADER_BYTES = 10;
const VERSION_1 = 0x40;
const PUSH = 0x01;
const TYPES = { 1: 0x23, 3: 0x0b, 4: 0x1b };
const DISPLAY = 1;

/** `sequence` runs from 1 to 15, and `offset` counts bytes. */
function packet(data: Uint8Array, type: number, sequence: number, offset: number, last: boolean): Packet {
  const bytes = new Uint8Array(HEADER_BYTES + data.length);
  const view = new DataView(bytes.buffer);
  bytes.set([last ? VERSION_1 | PUSH : VERSION_1, sequence, type, DISPLAY]);
  view.setUint32(4, offset);
  view.setUint16(8, data.length);
  bytes.set(data, HEADER_BYTES);
  return { bytes };
}

export function ddpEncoder({ channels }: Stream, mostDataBytes = 1440): PacketEncoder {
  // WLED divides the offset by the size of a pixel, so no pixel may be split between packets.
  const step = mostDataBytes - (mostDataBytes % channels);
  let sequence = 0;
  return {
    frame: (frame) =>
      Array.from({ length: Math.ceil(frame.length / step) }, (_, index) => {
        const start = index * step;
        const end = (index + 1) * step;
        sequence = (sequence % 15) + 1;
        return packet(frame.subarray(start, end), TYPES[channels], sequence, start, end >= frame.length);
      }),
  };
}
