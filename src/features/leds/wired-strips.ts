// The result of wiring: strips, each at its place in a stream.
import type { Vector } from '../../core/node/values';
import type { Stream } from './stream';
import type { Strip } from './strips';

export interface WiredStrip extends Pick<Strip, 'length' | 'reversed'> {
  /** The index of its first pixel, among the pixels of all strips. */
  first: number;
  stream: Stream;
  /** The offset of its first byte in the stream's frames, after any skipped pixels. */
  byte: number;
}

export interface Beam {
  from: Vector;
  direction: Vector;
  /** As linear power. */
  colour: Vector;
}

/** What takes the place of strips, for DMX lamps. */
export interface LampWiring {
  /** As they were last written. */
  beams: readonly Beam[];
  /** Fills the one stream's frame, and each cell's colour for the twin. `level` is linear. */
  write(state: Uint8Array, level: number, frame: Uint8Array, pixels: Uint32Array): void;
}

export interface Wiring {
  lamps?: LampWiring;
  strips: readonly WiredStrip[];
  streams: readonly Stream[];
  /** For each pixel of the strips, end to end: the slot of the layout that it shows, or -1. */
  slots: Int32Array;
  /** How many of the layout's LEDs are on no strip. */
  unwired: number;
  /** An LED that the table names and the layout lacks, if there is one. */
  unknownLed?: number;
  /** Where the device applies a ledmap, the strips are its grid, and this is the pixel of each LED along the wire. */
  cells?: Int32Array;
}

export function byteOf({ byte, length, reversed, stream }: WiredStrip, offset: number): number {
  return byte + (reversed ? length - 1 - offset : offset) * stream.channels;
}
