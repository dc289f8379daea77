// Art-Net 4: ArtDmx, ArtSync, ArtPoll and ArtPollReply.
import type { ArtNetNode, Stream } from '../stream';
import type { PacketEncoder, Sequence } from './encoder';
import { universesOf } from './universes';

/** Universe 0 is deprecated, but nodes are still set to it. */
export const ARTNET_UNIVERSES = [0, 32_767] as const;

const ID = new TextEncoder().encode('Art-Net\0');
const VERSION = 14;
const OPCODES = { poll: 0x2000, pollReply: 0x2100, dmx: 0x5000, sync: 0x5200 };
const DMX_HEADER_BYTES = 18;
/** Older nodes end their reply after the MAC address. */
const LEAST_REPLY_BYTES = 207;
const CAN_OUTPUT = 0x80;

function newPacket(opcode: number, length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  bytes.set(ID);
  bytes.set([opcode & 0xff, opcode >> 8, 0, VERSION], ID.length);
  return bytes;
}

function artDmx(universe: number, sequence: number, data: Uint8Array): Uint8Array<ArrayBuffer> {
  const evenLength = data.length + (data.length % 2);
  const bytes = newPacket(OPCODES.dmx, DMX_HEADER_BYTES + evenLength);
  // The universe is little-endian, and the length big-endian.
  bytes.set([sequence, 0, universe & 0xff, universe >> 8, evenLength >> 8, evenLength & 0xff], 12);
  bytes.set(data, DMX_HEADER_BYTES);
  return bytes;
}

export function artNetEncoder(stream: Stream, sequence: Sequence = { data: 0, sync: 0 }): PacketEncoder {
  const slices = universesOf(stream);
  // Every universe goes out in every frame, so they can share one counter. It skips 0, which means no sequence.

  return {
    frame(frame) {
      sequence.data = (sequence.data % 255) + 1;
      const data = slices.map(({ universe, start, end }) => ({
        bytes: artDmx(universe, sequence.data, frame.subarray(start, end)),
      }));
      return stream.sync ? [...data, { bytes: newPacket(OPCODES.sync, 14) }] : data;
    },
  };
}

export function artPoll(): Uint8Array<ArrayBuffer> {
  return newPacket(OPCODES.poll, 14);
}

/** A reply lists four ports at most, so a larger node sends several. Returns undefined for any other packet. */
export function readArtPollReply(bytes: Uint8Array): ArtNetNode | undefined {
  if (bytes.length < LEAST_REPLY_BYTES || ID.some((byte, index) => bytes[index] !== byte)) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint16(8, true) !== OPCODES.pollReply) return undefined;
  const text = (start: number, length: number): string => {
    const [untilNul = ''] = new TextDecoder().decode(bytes.subarray(start, start + length)).split('\0');
    return untilNul.replace(/\p{C}/gu, '').trim();
  };
  const firstOfSubNet = (view.getUint8(18) & 0x7f) * 256 + (view.getUint8(19) & 0x0f) * 16;
  return {
    address: bytes.subarray(10, 14).join('.'),
    name: text(44, 64) || text(26, 18),
    universes: [0, 1, 2, 3]
      .filter((port) => view.getUint8(174 + port) & CAN_OUTPUT)
      .map((port) => firstOfSubNet + (view.getUint8(190 + port) & 0x0f)),
  };
}
