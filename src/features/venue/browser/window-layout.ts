// Where displays lie in their windows: each fills its own, or all share one.
import type { Venue } from '../venue';

/** As shares of the window. */
type Tile = readonly [left: number, top: number, width: number, height: number];

const WHOLE: Tile = [0, 0, 1, 1];
const laidOut = new WeakMap<Element, { tiles: string; canvases: HTMLCanvasElement[] }>();

/** The tiles of one window. Displays that share one are laid out by their sizes, as a desktop lays out its screens. */
export function tilesOf({ windows, displays }: Venue): Tile[] {
  if (windows === 'separate') return [WHOLE];
  const columns = Math.ceil(displays.length / (windows === 'two rows' ? 2 : 1));
  let left = 0;
  let top = 0;
  let width = 0;
  let height = 0;
  const boxes = displays.map(({ size }, index): Tile => {
    if (index === columns) {
      left = 0;
      top = height;
    }
    width = Math.max(width, (left += size[0]));
    height = Math.max(height, top + size[1]);
    return [left - size[0], top, ...size];
  });
  return boxes.map((box) => box.map((part, at) => part / (at % 2 ? height : width)) as unknown as Tile);
}

/** Gives the element a canvas for each tile. It has one to begin with. */
export function canvasesIn(parent: Element, tiles: readonly Tile[]): HTMLCanvasElement[] {
  const known = laidOut.get(parent);
  if (known?.tiles === String(tiles)) return known.canvases;
  const present = [...parent.querySelectorAll('canvas')];
  for (const spare of present.slice(tiles.length)) spare.remove();
  const canvases = tiles.map((tile, index) => {
    const canvas = present[index] ?? parent.appendChild(present[0]?.cloneNode() as HTMLCanvasElement);
    const [left, top, width, height] = tile.map((share) => `${100 * share}%`);
    Object.assign(canvas.style, { left, top, width, height });
    return canvas;
  });
  laidOut.set(parent, { tiles: String(tiles), canvases });
  return canvases;
}
