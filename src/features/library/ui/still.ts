// Reads one frame of the running patch as an image file.
import { flatten } from '../../../core/compile/flatten';
import { splitWire, type Pair } from '../../../core/patch/schema';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { kindAt } from '../../../editor/moves/wires';
import type { Engine } from '../../../editor/workbench';
import { THUMBNAIL } from './thumbnail-size';

export async function takeThumbnail(engine: Engine): Promise<Blob | null> {
  return encode(await drawStill(engine, [THUMBNAIL.width, THUMBNAIL.height]), 'image/jpeg');
}

export function encode(canvas: HTMLCanvasElement | undefined, type: string): Promise<Blob | null> {
  return new Promise((resolve) => (canvas ? canvas.toBlob(resolve, type, 0.8) : resolve(null)));
}

/** The middle of the picture, filling that size. Nothing if another patch has been opened meanwhile. */
export async function drawStill(engine: Engine, size: Pair): Promise<HTMLCanvasElement | undefined> {
  const { session, monitor } = engine;
  const opened = session.opened.value;
  const withPicture = await sourceOf(engine, size);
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
  const [across, down] = [scale * source.width, scale * source.height];
  const context = Object.assign(canvas.getContext('2d') as CanvasRenderingContext2D, { imageSmoothingQuality: 'high' });
  context.fillRect(0, 0, width, height);
  context.drawImage(source, (width - across) / 2, (height - down) / 2, across, down);
  return canvas;
}

/** A patch with LEDs and no screen is pictured by its twin. */
async function sourceOf(engine: Engine, size: Pair): Promise<(use: (source: HTMLCanvasElement) => void) => void> {
  const { session, catalog, desk, picture, projector } = engine;
  const nodes = Object.values(flatten(session.patch.value, catalog).nodes);
  const screen = nodes.find(({ type, bypass }) => catalog.get(type)?.role === 'screen' && !bypass);
  const [leds] = desk.rig.outputs.values();
  if (screen || !leds) {
    const source = (projector.screen && (await withoutVenue(engine, screen?.inputs?.source, size))) ?? picture;
    return (use) => use(source);
  }
  const twin = await desk.twin();
  return (use) => {
    const shown: Pair = [twin.canvas.width, twin.canvas.height];
    twin.draw(leds.layout, leds.sent(), size);
    use(twin.canvas);
    twin.draw(leds.layout, leds.sent(), shown);
  };
}

/** While it is projected, the picture has the venue's corners and mask in it, so the screen's field is drawn once more. */
async function withoutVenue(
  engine: Engine,
  wire: string | undefined,
  [across, down]: Pair,
): Promise<HTMLCanvasElement | undefined> {
  const { session, catalog, thumbnails } = engine;
  const { node, output: name } = splitWire(wire ?? '');
  if (!wire || kindAt(session.patch.value, catalog, { side: 'output', node, name }) !== 'field') return undefined;
  const stage = session.patch.value.stage ?? DEFAULT_STAGE;
  const scale = Math.max(across / stage[0], down / stage[1]);
  const [width, height] = [Math.round(scale * stage[0]), Math.round(scale * stage[1])];
  const bytes = await thumbnails.previews.once(wire, [width, height]);
  if (typeof bytes === 'string') return undefined;
  const image = new ImageData(width, height);
  for (let row = 0; row < height; row++)
    image.data.set(bytes.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}
