// Open Pixel Control.
import type { Stream } from '../stream';
import type { PacketEncoder } from './encoder';

/** The header holds the length in bytes, in 16 bits. */
export const MOST_OPC_PIXELS = 21_845;
const SET_PIXELS = 0;

export function opcEncoder({ channel }: Stream): PacketEncoder {
  return {
    frame(frame) {
      const bytes = new Uint8Array(4 + frame.length);
      bytes.set([channel, SET_PIXELS, frame.length >> 8, frame.length & 0xff]);
      bytes.set(frame, 4);
      return [{ bytes }];
    },
  };
}
