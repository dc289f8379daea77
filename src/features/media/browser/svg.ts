// Draws an SVG at a size of our choosing. It is only ever loaded as an image, which runs no script and fetches nothing.
import { decodeText } from '../../../core/patch/decode-text';

type Box = readonly [x: number, y: number, width: number, height: number];

const PIXELS_PER_UNIT: Readonly<Record<string, number>> = {
  '': 1,
  px: 1,
  pt: 4 / 3,
  pc: 16,
  mm: 96 / 25.4,
  cm: 96 / 2.54,
  in: 96,
  em: 16,
};
/** The search for the content of an SVG that states no size starts from this box, and draws it this large. */
const SEARCHED: Box = [-8192, -8192, 16_384, 16_384];
const SEARCH_PIXELS = 1024;
const SEARCH_ROUNDS = 3;
/** What a browser gives an SVG that states no size. */
const USUAL: Box = [0, 0, 300, 150];

export async function drawSvg(
  content: Blob,
  side: number,
  draw: (image: Blob) => Promise<OffscreenCanvas>,
): Promise<OffscreenCanvas> {
  const document = new DOMParser().parseFromString(
    decodeText(new Uint8Array(await content.arrayBuffer())),
    'image/svg+xml',
  );
  const svg = document.documentElement;
  if (svg.localName !== 'svg' || document.querySelector('parsererror')) throw new SyntaxError();
  const lengthOf = (name: string): number => {
    const [, amount, unit = ''] = /^\s*([\d.e+]*\d)([a-z]*)\s*$/i.exec(svg.getAttribute(name) ?? '') ?? [];
    return Number(amount) * (PIXELS_PER_UNIT[unit] ?? NaN);
  };
  const stated = [0, 0, lengthOf('width'), lengthOf('height')] as const;
  const viewBox = svg
    .getAttribute('viewBox')
    ?.trim()
    .split(/[\s,]+/)
    .map(Number) as Box | undefined;
  const isBox = (box: Box | undefined): box is Box => box !== undefined && box[2] > 0 && box[3] > 0;

  const drawBox = (box: Box, longest: number, [, , width, height] = box): Promise<OffscreenCanvas> => {
    const pixels = (length: number): string =>
      String(Math.max(1, Math.round((longest * length) / Math.max(width, height))));
    svg.setAttribute('viewBox', box.join(' '));
    svg.setAttribute('width', pixels(width));
    svg.setAttribute('height', pixels(height));
    return draw(new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' }));
  };
  if (isBox(stated)) return drawBox(isBox(viewBox) ? viewBox : stated, side, stated);
  if (isBox(viewBox)) return drawBox(viewBox, side);

  let box = SEARCHED;
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    const painted = paintedPart(await drawBox(box, SEARCH_PIXELS), box);
    // A shape that is sized in percent fills whatever box it is given.
    if (!painted || painted[2] >= SEARCHED[2] / 2) return drawBox(USUAL, side);
    box = painted;
  }
  return drawBox(box, side);
}

/** The part of `box` that holds all the paint in a picture of it. */
function paintedPart(canvas: OffscreenCanvas, [x, y, width, height]: Box): Box | undefined {
  const { data } = (canvas.getContext('2d') as OffscreenCanvasRenderingContext2D).getImageData(
    0,
    0,
    canvas.width,
    canvas.height,
  );
  const edges = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
  for (let pixel = 0; 4 * pixel < data.length; pixel++) {
    if (data[4 * pixel + 3] === 0) continue;
    const column = pixel % canvas.width;
    const row = Math.floor(pixel / canvas.width);
    edges.left = Math.min(edges.left, column);
    edges.right = Math.max(edges.right, column + 1);
    edges.top = Math.min(edges.top, row);
    edges.bottom = row + 1;
  }
  const { left, top, right, bottom } = edges;
  const across = width / canvas.width;
  const down = height / canvas.height;
  return right > 0 ? [x + left * across, y + top * down, (right - left) * across, (bottom - top) * down] : undefined;
}
