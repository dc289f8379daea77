// sACN (ANSI E1.31): data, synchronisation and termination.
import type { Stream } from '../stream';
import type { PacketEncoder, Packet, Sequence } from './encoder';
import { universesOf } from './universes';

export const SACN_UNIVERSES = [1, 63_999] as const;
export const MOST_SACN_PRIORITY = 200;

const PREAMBLE = Uint8Array.of(0, 0x10, 0, 0, ...new TextEncoder().encode('ASC-E1.17\0\0\0'));
const SOURCE_NAME = new TextEncoder().encode('Fieldwork');
/** The byte offsets of the root, framing and DMP layers. */
const ROOT = 16;
const FRAMING = 38;
const DMP = 115;

const HEADER_BYTES = 126;
/** Fewer are legal, but Wireshark reads six slots and calls a shorter packet malformed. The padding is zero. */
const LEAST_SLOTS = 6;
const SYNC_BYTES = 49;
const VECTORS = { data: { root: 4, framing: 2 }, sync: { root: 8, framing: 1 } };
/** Set property, the address type, a first address of 0 and a step of 1. */
const DMP_FIELDS = [0x02, 0xa1, 0, 0, 0, 1];
const TERMINATED = 0x40;
const TERMINATIONS = 3;

export function multicastGroup(universe: number): string {
  return `239.255.${universe >> 8}.${universe & 0xff}`;
}

/** A layer starts with its flags and the length from there to the end of the packet. */
function writeLayerLength(view: DataView, start: number): void {
  view.setUint16(start, 0x7000 + view.byteLength - start);
}

function newPacket(kind: keyof typeof VECTORS, length: number, cid: Uint8Array): [Packet['bytes'], DataView] {
  const bytes = new Uint8Array(length);
  const view = new DataView(bytes.buffer);
  bytes.set(PREAMBLE);
  writeLayerLength(view, ROOT);
  view.setUint32(ROOT + 2, VECTORS[kind].root);
  bytes.set(cid, ROOT + 6);
  writeLayerLength(view, FRAMING);
  view.setUint32(FRAMING + 2, VECTORS[kind].framing);
  return [bytes, view];
}

/** `cid` is the 16 bytes by which receivers know this source. */
export function sacnEncoder(stream: Stream, cid: Uint8Array, sequence: Sequence = { data: 0, sync: 0 }): PacketEncoder {
  const slices = universesOf(stream);
  // Sync goes to the stream's first universe: its receiver has already joined that group, and no other stream uses it.
  const syncUniverse = stream.sync ? (slices[0]?.universe ?? 0) : 0;

  function dataPackets(frame: Uint8Array, options: number): Packet[] {
    const packets = slices.map(({ universe, start, end }) => {
      const slots = Math.max(end - start, LEAST_SLOTS);
      const [bytes, view] = newPacket('data', HEADER_BYTES + slots, cid);
      bytes.set(SOURCE_NAME, 44);
      view.setUint8(108, stream.priority);
      // No sync follows a termination, so it must not wait for one.
      view.setUint16(109, options & TERMINATED ? 0 : syncUniverse);
      view.setUint8(111, sequence.data);
      view.setUint8(112, options);
      view.setUint16(113, universe);
      writeLayerLength(view, DMP);
      bytes.set(DMP_FIELDS, DMP + 2);
      // The count includes the start code, which is zero.
      view.setUint16(123, slots + 1);
      bytes.set(frame.subarray(start, end), HEADER_BYTES);
      return { bytes, universe };
    });
    // Every universe goes out in every frame, so they can share one counter.
    sequence.data = (sequence.data + 1) % 256;
    return packets;
  }

  function sync(): Packet {
    const [bytes, view] = newPacket('sync', SYNC_BYTES, cid);
    view.setUint8(44, sequence.sync);
    view.setUint16(45, syncUniverse);
    sequence.sync = (sequence.sync + 1) % 256;
    return { bytes, universe: syncUniverse };
  }

  return {
    frame: (frame) => (syncUniverse ? [...dataPackets(frame, 0), sync()] : dataPackets(frame, 0)),
    end(resting = new Uint8Array(stream.bytes)) {
      return Array.from({ length: TERMINATIONS }, () => dataPackets(resting, TERMINATED)).flat();
    },
  };
}
