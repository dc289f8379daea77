// Reads one frame of the running patch as an image file.
import type { SubstitutePicture } from '../../../core/browser/feature';
import { flatten } from '../../../core/compile/flatten';
import { readCanvas } from '../../../core/gpu/read-canvas';
import type { ThreeGpu } from '../../../core/gpu/three-gpu';
import { isScreen } from '../../../core/node/wiring';
import { splitWire, type Pair } from '../../../core/patch/schema';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import type { Previews } from '../../../core/runtime/previews';
import type { Monitor } from '../../../editor/monitor';
import { kindAt } from '../../../editor/moves/wires';
import type { Session } from '../../../editor/session';
import { screensOf } from '../../venue';
import type { Projector } from '../../venue/runtime';
import { THUMBNAIL } from './thumbnail-size';

/** All that a still picture of the open patch is taken from. */
export interface StillSource {
  session: Session;
  monitor: Monitor;
  gpu: ThreeGpu;
  picture: HTMLCanvasElement;
  projector: Projector;
  previews: Previews;
  substitute: SubstitutePicture;
}

/** Nobody asks for a thumbnail, so it must not hold up a frame. */
export async function takeThumbnail(source: StillSource): Promise<Blob | null> {
  const { gpu, picture, session } = source;
  const size: Pair = [THUMBNAIL.width, THUMBNAIL.height];
  const still = await withNextFrame(source, size, async (canvas) => {
    if (canvas !== picture) return cropped(canvas, size);
    const image = await readCanvas(gpu, session.show.scheduler.renderer, size);
    return image && cropped(canvasOf(image), size);
  });
  return encodeCanvas(still, 'image/jpeg');
}

export function encodeCanvas(canvas: HTMLCanvasElement | undefined, type: string): Promise<Blob | null> {
  return new Promise((resolve) => (canvas ? canvas.toBlob(resolve, type, 0.8) : resolve(null)));
}

/** Draws the next frame, cropped to fill `size`. Resolves to undefined if another patch is opened meanwhile. */
export function drawStill(source: StillSource, size: Pair): Promise<HTMLCanvasElement | undefined> {
  return withNextFrame(source, size, (canvas) => cropped(canvas, size));
}

/** Calls `copy` in the task that draws the next frame, unless another patch is opened meanwhile. */
async function withNextFrame(
  source: StillSource,
  size: Pair,
  copy: (canvas: HTMLCanvasElement) => HTMLCanvasElement | Promise<HTMLCanvasElement | undefined>,
): Promise<HTMLCanvasElement | undefined> {
  const { session, monitor } = source;
  const opened = session.opened.value;
  const withPicture = await preparePicture(source, size);
  return new Promise((resolve) => {
    const stop = monitor.afterFrame(() => {
      stop();
      if (opened !== session.opened.peek()) resolve(undefined);
      else withPicture((canvas) => resolve(copy(canvas)));
    });
  });
}

export function cropped(source: HTMLCanvasElement, [width, height]: Pair): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const scale = Math.max(width / source.width, height / source.height);
  const scaledWidth = scale * source.width;
  const scaledHeight = scale * source.height;
  const context = Object.assign(canvas.getContext('2d') as CanvasRenderingContext2D, { imageSmoothingQuality: 'high' });
  context.fillRect(0, 0, width, height);
  context.drawImage(source, (width - scaledWidth) / 2, (height - scaledHeight) / 2, scaledWidth, scaledHeight);
  return canvas;
}

/** Resolves to a function that passes the canvas to copy to `use`. A patch with no screen uses its substitute. */
async function preparePicture(
  source: StillSource,
  size: Pair,
): Promise<(use: (canvas: HTMLCanvasElement) => void) => void> {
  const { session, picture, projector, substitute } = source;
  const { catalog } = session;
  const { nodes } = flatten(session.patch.value, catalog);
  const screens = Object.keys(nodes).filter((id) => isScreen(catalog.get(nodes[id]?.type ?? '')) && !nodes[id]?.bypass);
  const { plan } = session.show.scheduler;
  const first = plan && screensOf(plan, catalog)[0]?.node.id;
  const screen = nodes[screens.find((id) => id === first) ?? screens[0] ?? ''];
  if (screen || !substitute.isAvailable) {
    const canvas =
      (projector.isCorrected && (await drawUncorrected(source, screen?.inputs?.source, size))) || undefined;
    return (use) => use(canvas ?? projector.picture);
  }
  await substitute.load();
  return (use) => {
    const previousSize = substitute.size;
    use(substitute.draw(size) ?? picture);
    if (previousSize) substitute.draw(previousSize);
  };
}

/** A projected picture has the venue's corners and mask in it, so this draws the screen's field again without them. */
async function drawUncorrected(
  source: StillSource,
  wire: string | undefined,
  [minWidth, minHeight]: Pair,
): Promise<HTMLCanvasElement | undefined> {
  const { session, previews } = source;
  const { node, output: name } = splitWire(wire ?? '');
  if (!wire || kindAt(session.patch.value, session.catalog, { side: 'output', node, name }) !== 'field')
    return undefined;
  const stage = session.patch.value.stage ?? DEFAULT_STAGE;
  const scale = Math.max(minWidth / stage[0], minHeight / stage[1]);
  const width = Math.round(scale * stage[0]);
  const height = Math.round(scale * stage[1]);
  const bytes = await previews.once(wire, [width, height]);
  if (typeof bytes === 'string') return undefined;
  const image = new ImageData(width, height);
  for (let row = 0; row < height; row++)
    image.data.set(bytes.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  return canvasOf(image);
}

function canvasOf(image: ImageData): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}
