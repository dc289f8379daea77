// WLED's WebSocket: DDP packets behind one byte that says so.
import type { Stream } from '../stream';
import { ddpEncoder } from './ddp';
import type { PacketEncoder } from './encoder';

const IS_DDP = 2;
/**
 * WLED ignores a message that lies across two TCP segments, and TCP merges whatever is waiting into full ones. So every
 * message is padded to fill exactly one, with the 8 bytes that the WebSocket adds.
 */
const MESSAGE_BYTES = { esp32: 1436 - 8, esp8266: 536 - 8 };
const MOST_DATA_BYTES = { esp32: 472 * 3, esp8266: 172 * 3 };

export function wledEncoder(stream: Stream, chip: keyof typeof MOST_DATA_BYTES): PacketEncoder {
  const ddp = ddpEncoder(stream, MOST_DATA_BYTES[chip]);
  return {
    frame: (frame) =>
      ddp.frame(frame).map((packet) => {
        const bytes = new Uint8Array(MESSAGE_BYTES[chip]);
        bytes[0] = IS_DDP;
        bytes.set(packet.bytes, 1);
        return { bytes };
      }),
  };
}
