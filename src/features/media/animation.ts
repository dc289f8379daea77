// The frames of an animated GIF, PNG or WebP, each of which is a patch that is laid over the frames before it.
import parseApng from 'apng-js';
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

function readApng(buffer: ArrayBuffer): AnimationData | undefined {
  if (!chunkTypesOfPng(buffer).has('acTL')) return undefined;
  const png = parseApng(buffer);
  if (png instanceof Error) throw png;
  const frames = png.frames.map(
    ({ left, top, width, height, delay, blendOp, disposeOp, imageData }): AnimationFrame => ({
      left,
      top,
      width,
      height,
      milliseconds: shownFor(delay),
      blends: blendOp === 1,
      disposal: (['keep', 'clear', 'restore'] as const)[disposeOp] ?? 'keep',
      read: () => imageData ?? new Blob(),
    }),
  );
  return { size: [png.width, png.height], frames };
}

/** Throws if a chunk runs past the end of the file. */
function chunkTypesOfPng(buffer: ArrayBuffer): Set<string> {
  const types = new Set<string>();
  for (let at = 8; !types.has('IEND'); at += 12 + new DataView(buffer).getUint32(at))
    types.add(asLatin1(new Uint8Array(buffer, at + 4, 4)));
  return types;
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

function stillWebp(size: Uint8Array<ArrayBuffer>, chunks: Uint8Array<ArrayBuffer>): Blob {
  const HAS_ALPHA = 0x10;
  return new Blob([
    'RIFF',
    Uint32Array.of(22 + chunks.length),
    'WEBPVP8X',
    Uint32Array.of(10, HAS_ALPHA),
    size,
    chunks,
  ]);
}
