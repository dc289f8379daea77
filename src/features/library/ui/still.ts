// Reads one frame of the running patch as an image file.
import type { SubstitutePicture } from '../../../core/browser/feature';
import { flatten } from '../../../core/compile/flatten';
import { isScreen } from '../../../core/node/wiring';
import { splitWire, type Pair } from '../../../core/patch/schema';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import type { Previews } from '../../../core/runtime/previews';
import type { Monitor } from '../../../editor/monitor';
import { kindAt } from '../../../editor/moves/wires';
import type { Session } from '../../../editor/session';
import type { Projector } from '../../venue/runtime';
import { THUMBNAIL } from './thumbnail-size';

/** All that a still picture of the open patch is taken from. */
export interface StillSource {
  session: Session;
  monitor: Monitor;
  picture: HTMLCanvasElement;
  projector: Projector;
  previews: Previews;
  substitute: SubstitutePicture;
}

export async function takeThumbnail(from: StillSource): Promise<Blob | null> {
  return encode(await drawStill(from, [THUMBNAIL.width, THUMBNAIL.height]), 'image/jpeg');
}

export function encode(canvas: HTMLCanvasElement | undefined, type: string): Promise<Blob | null> {
  return new Promise((resolve) => (canvas ? canvas.toBlob(resolve, type, 0.8) : resolve(null)));
}

/** The middle of the picture, filling that size. Nothing if another patch has been opened meanwhile. */
export async function drawStill(from: StillSource, size: Pair): Promise<HTMLCanvasElement | undefined> {
  const { session, monitor } = from;
  const opened = session.opened.value;
  const withPicture = await sourceOf(from, size);
  return new Promise((resolve) => {
    const stop = monitor.afterFrame(() => {
      stop();
      if (opened !== session.opened.peek()) resolve(undefined);
      else withPicture((source) => resolve(cropped(source, size)));
    });
  });
}

export function cropped(source: HTMLCanvasElement, [width, height]: Pair): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const scale = Math.max(width / source.width, height / source.height);
  const across = scale * source.width;
  const down = scale * source.height;
  const context = Object.assign(canvas.getContext('2d') as CanvasRenderingContext2D, { imageSmoothingQuality: 'high' });
  context.fillRect(0, 0, width, height);
  context.drawImage(source, (width - across) / 2, (height - down) / 2, across, down);
  return canvas;
}

/** A patch with no screen is pictured by its substitute. */
async function sourceOf(from: StillSource, size: Pair): Promise<(use: (source: HTMLCanvasElement) => void) => void> {
  const { session, picture, projector, substitute } = from;
  const { catalog } = session;
  const nodes = Object.values(flatten(session.patch.value, catalog).nodes);
  const screen = nodes.find(({ type, bypass }) => isScreen(catalog.get(type)) && !bypass);
  if (screen || !substitute.isAvailable) {
    const source = (projector.screen && (await withoutVenue(from, screen?.inputs?.source, size))) ?? picture;
    return (use) => use(source);
  }
  await substitute.load();
  return (use) => {
    const shown = substitute.size;
    use(substitute.draw(size) ?? picture);
    if (shown) substitute.draw(shown);
  };
}

/** While it is projected, the picture has the venue's corners and mask in it, so the screen's field is drawn once more. */
async function withoutVenue(
  from: StillSource,
  wire: string | undefined,
  [across, down]: Pair,
): Promise<HTMLCanvasElement | undefined> {
  const { session, previews } = from;
  const { node, output: name } = splitWire(wire ?? '');
  if (!wire || kindAt(session.patch.value, session.catalog, { side: 'output', node, name }) !== 'field')
    return undefined;
  const stage = session.patch.value.stage ?? DEFAULT_STAGE;
  const scale = Math.max(across / stage[0], down / stage[1]);
  const width = Math.round(scale * stage[0]);
  const height = Math.round(scale * stage[1]);
  const bytes = await previews.once(wire, [width, height]);
  if (typeof bytes === 'string') return undefined;
  const image = new ImageData(width, height);
  for (let row = 0; row < height; row++)
    image.data.set(bytes.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}
