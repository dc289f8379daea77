// Clips that are made of pictures: animations, numbered sequences in a zip, and stills.
import { contentOf, type AssetFile } from '../../../core/browser/asset-file';
import { MEGABYTE } from '../../../core/patch/limits';
import { tooLarge } from '../../../core/patch/read';
import { openZip, type Zip } from '../../../core/patch/zip';
import { MOST_ANIMATION_BYTES, readAnimation, type AnimationFrame, type AnimationData } from '../animation';
import type { PictureFormat } from '../signatures';
import { checkClip, bitmapOf, type FrameSource } from './clip';
import { decodeImage } from './image';

export const SEQUENCE_FRAMES_PER_SECOND = 30;
/** The memory for finished frames of an animation, from which any other frame is reached, backwards too. */
const SNAPSHOT_BYTES = 256 * MEGABYTE;

export async function openPictureClip(file: AssetFile, format: PictureFormat): Promise<FrameSource> {
  const content = await contentOf(file);
  if (format === 'zip') return sequenceFrames(await openZip(content, file.name));
  if (content.size > MOST_ANIMATION_BYTES) throw tooLarge(`"${file.name}"`, content.size, MOST_ANIMATION_BYTES);
  const animation = readAnimation(await content.arrayBuffer(), file.name);
  if (animation) return animationFrames(animation, file.name);
  const still = await decodeImage({ ...file, content });
  return { duration: 1, starts: [0], decode: async () => still };
}

function sequenceFrames(zip: Zip): FrameSource {
  const { paths } = zip;
  checkClip(zip.name, [1, 1], paths.length);
  return {
    duration: paths.length / SEQUENCE_FRAMES_PER_SECOND,
    starts: paths.map((_, index) => index / SEQUENCE_FRAMES_PER_SECOND),
    decode: async (index) => bitmapOf(await zip.read(paths[index] as string)),
  };
}

function animationFrames({ size, frames }: AnimationData, name: string): FrameSource {
  checkClip(name, size, frames.length);
  const context = new OffscreenCanvas(...size).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const spacing = Math.ceil((4 * size[0] * size[1] * frames.length) / SNAPSHOT_BYTES);
  /** What lies under every `spacing`th frame. */
  const snapshots = [context.getImageData(0, 0, ...size)];
  /** The frame that the canvas is ready for. */
  let next = 0;

  /** Draws the next frame, and returns a function that disposes of it. */
  const draw = async (): Promise<() => void> => {
    const { left, top, width, height, blends, disposal, read } = frames[next] as AnimationFrame;
    if (next % spacing === 0) snapshots[next / spacing] ??= context.getImageData(0, 0, ...size);
    const content = read();
    const patch = await createImageBitmap(
      content instanceof Blob ? content : new ImageData(content as Uint8ClampedArray<ArrayBuffer>, width, height),
    );
    const under = disposal === 'restore' && context.getImageData(left, top, width, height);
    if (!blends) context.clearRect(left, top, width, height);
    context.drawImage(patch, left, top);
    patch.close();
    return () => {
      if (under) context.putImageData(under, left, top);
      if (disposal === 'clear') context.clearRect(left, top, width, height);
      next++;
    };
  };

  let milliseconds = 0;
  const starts = frames.map((frame) => ((milliseconds += frame.milliseconds) - frame.milliseconds) / 1000);
  return {
    starts,
    duration: milliseconds / 1000,
    async decode(index) {
      const nearest = Math.min(snapshots.length - 1, Math.floor(index / spacing));
      if (index < next || nearest * spacing > next) {
        context.putImageData(snapshots[nearest] as ImageData, 0, 0);
        next = nearest * spacing;
      }
      for (let left = index - next; left > 0; left--) (await draw())();
      const dispose = await draw();
      return bitmapOf(context.canvas).finally(dispose);
    },
  };
}
