// The frames of an animated GIF, PNG or WebP, each of which is a patch that is laid over the frames before it.
import CRC32 from 'crc-32';
import { decompressFrame, parseGIF } from 'gifuct-js';
import type { Size } from '../../core/node/definition';
import { MEGABYTE } from '../../core/patch/limits';
import { Refusal } from '../../core/patch/refusal';
import { asLatin1, pictureFormatOf } from './signatures';

export interface AnimationFrame {
  left: number;
  top: number;
  width: number;
  height: number;
  milliseconds: number;
  /** It is blended with what lies under it, rather than replacing that. */
  blends: boolean;
  /** What becomes of its rectangle before the next frame. */
  disposal: 'keep' | 'clear' | 'restore';
  /** A picture's file, or its pixels. */
  read(): Blob | Uint8ClampedArray;
}

export interface AnimationData {
  size: Size;
  frames: AnimationFrame[];
}

/** Some programs add a little after the end of a GIF. */
const GIF_TAIL_BYTES = 256;
export const MOST_ANIMATION_BYTES = 256 * MEGABYTE;

/** Returns nothing for a picture that has no animation. */
export function readAnimation(buffer: ArrayBuffer, name: string): AnimationData | undefined {
  const readers: Partial<Record<string, typeof readGif | typeof readApng>> = {
    gif: readGif,
    png: readApng,
    webp: readWebp,
  };
  try {
    const animation = readers[pictureFormatOf(new Uint8Array(buffer.slice(0, 16))) ?? '']?.(buffer);
    const [width = 0, height = 0] = animation?.size ?? [];
    // Some GIFs have frames that reach a little beyond their picture.
    if (animation?.frames.some((frame) => !(frame.width * frame.height <= 4 * width * height))) throw new RangeError();
    return animation;
  } catch {
    throw new Refusal(`"${name}" is an animation that is damaged or cut short.`);
  }
}

/** Browsers show a frame that claims no time at all for a tenth of a second, and animations are made to suit that. */
function shownFor(milliseconds: number): number {
  return milliseconds > 10 ? milliseconds : 100;
}

function readGif(buffer: ArrayBuffer): AnimationData {
  const gif = parseGIF(buffer);
  // The parser stops without a word where a file does. A whole one ends with an empty block and a semicolon.
  if (!asLatin1(new Uint8Array(buffer.slice(-GIF_TAIL_BYTES))).includes('\0;')) throw new RangeError();
  const frames = gif.frames.flatMap((frame): AnimationFrame | never[] => {
    if (!('image' in frame)) return [];
    const { left, top, width, height } = frame.image.descriptor;
    return {
      left,
      top,
      width,
      height,
      milliseconds: shownFor(10 * (frame.gce?.delay ?? 0)),
      blends: true,
      disposal: (['keep', 'keep', 'clear', 'restore'] as const)[frame.gce?.extras.disposal ?? 0] ?? 'keep',
      read: () => decompressFrame(frame, gif.gct, true).patch,
    };
  });
  return { size: [gif.lsd.width, gif.lsd.height], frames };
}

/** Each frame holds the data of a still PNG, which needs only the chunks that come before the first of them. */
function readApng(buffer: ArrayBuffer): AnimationData | undefined {
  const view = new DataView(buffer);
  const shared: BlobPart[] = [];
  const frames: AnimationFrame[] = [];
  let frameData: Uint8Array[] = [];
  let hasData = false;
  for (let at = 8, type = ''; type !== 'IEND'; at += 12 + view.getUint32(at)) {
    type = asLatin1(new Uint8Array(buffer, at + 4, 4));
    const data = new Uint8Array(buffer, at + 8, view.getUint32(at));
    if (type === 'IDAT' || type === 'fdAT') {
      // The data of a later frame comes after a sequence number.
      frameData.push(data.subarray(type === 'fdAT' ? 4 : 0));
      hasData = true;
    } else if (type === 'fcTL') {
      const parts: Uint8Array[] = (frameData = []);
      const header = Uint8Array.of(...data.subarray(4, 12), ...new Uint8Array(buffer, 24, 5));
      const [width = 0, height = 0, left = 0, top = 0] = [12, 16, 20, 24].map((offset) => view.getUint32(at + offset));
      frames.push({
        left,
        top,
        width,
        height,
        milliseconds: shownFor((1000 * view.getUint16(at + 28)) / (view.getUint16(at + 30) || 100)),
        disposal: (['keep', 'clear', 'restore'] as const)[view.getUint8(at + 32)] ?? 'keep',
        blends: view.getUint8(at + 33) === 1,
        read: () =>
          new Blob([
            buffer.slice(0, 8),
            pngChunk('IHDR', header),
            ...shared,
            ...parts.map((part) => pngChunk('IDAT', part)),
            pngChunk('IEND'),
          ]),
      });
    } else if (!hasData && type !== 'IHDR' && type !== 'acTL')
      shared.push(new Uint8Array(buffer, at, 12 + data.length));
  }
  return frames.length > 0 ? { size: [view.getUint32(16), view.getUint32(20)], frames } : undefined;
}

function pngChunk(type: string, data: Uint8Array = new Uint8Array()): Uint8Array<ArrayBuffer> {
  const chunk = new Uint8Array(12 + data.length);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, data.length);
  chunk.set(new TextEncoder().encode(type), 4);
  chunk.set(data, 8);
  view.setInt32(8 + data.length, CRC32.buf(chunk.subarray(4, -4)));
  return chunk;
}

/** Each frame holds the chunks of a still WebP, which only need a header of their own. */
function readWebp(buffer: ArrayBuffer): AnimationData | undefined {
  const bytes = new Uint8Array(buffer);
  const view = new DataView(buffer);
  const uint24 = (at: number): number => view.getUint16(at, true) + (view.getUint8(at + 2) << 16);
  const frames: AnimationFrame[] = [];
  for (let at = 12, length = 0; at < 8 + view.getUint32(4, true); at += 8 + length + (length % 2)) {
    length = view.getUint32(at + 4, true);
    const data = new Uint8Array(buffer, at + 8, length);
    if (asLatin1(bytes.subarray(at, at + 4)) !== 'ANMF') continue;
    const flags = view.getUint8(at + 23);
    frames.push({
      left: 2 * uint24(at + 8),
      top: 2 * uint24(at + 11),
      width: uint24(at + 14) + 1,
      height: uint24(at + 17) + 1,
      milliseconds: shownFor(uint24(at + 20)),
      blends: (flags & 2) === 0,
      disposal: flags & 1 ? 'clear' : 'keep',
      read: () => stillWebp(data.subarray(6, 12), data.subarray(16)),
    });
  }
  return frames.length > 0 ? { size: [uint24(24) + 1, uint24(27) + 1], frames } : undefined;
}

const HAS_ALPHA = 0x10;

function stillWebp(size: Uint8Array<ArrayBuffer>, chunks: Uint8Array<ArrayBuffer>): Blob {
  // Firefox tells the format from a blob's first part alone, so the signature is not split.
  const signature = Uint8Array.from('RIFF....WEBPVP8X', (letter) => letter.charCodeAt(0));
  new DataView(signature.buffer).setUint32(4, 22 + chunks.length, true);
  return new Blob([signature, Uint32Array.of(10, HAS_ALPHA), size, chunks]);
}
