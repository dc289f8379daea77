// Copying between canvases.
import type { Size } from '../../../core/node/definition';

/** Copies the bottom left of `from`, which is where the GPU draws a picture that is smaller than its canvas. */
export function copy(
  from: HTMLCanvasElement | ImageBitmap,
  to: HTMLCanvasElement,
  [width, height]: Size = [from.width, from.height],
): void {
  if (to.width !== width || to.height !== height) Object.assign(to, { width, height });
  to.getContext('2d', { alpha: false })?.drawImage(from, 0, height - from.height);
}

export function copyOf(from: HTMLCanvasElement | ImageBitmap, size?: Size): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  copy(from, canvas, size);
  return canvas;
}

export function drawFitted(from: HTMLCanvasElement, to: HTMLCanvasElement): void {
  const scale = Math.min(to.width / from.width, to.height / from.height);
  const width = scale * from.width;
  const height = scale * from.height;
  const context = to.getContext('2d');
  context?.fillRect(0, 0, to.width, to.height);
  context?.drawImage(from, (to.width - width) / 2, (to.height - height) / 2, width, height);
}

/** A frame of black, for a display that has nothing to show. */
export function blackFrame(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  canvas.getContext('2d', { alpha: false })?.fillRect(0, 0, 1, 1);
  return canvas;
}
