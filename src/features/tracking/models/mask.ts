// Joins people's outlines into one mask of the stage, and steadies it from picture to picture.
import { clamp } from '../../../core/node/values';
import type { MaskWeights } from '../detection';
import { between, bilinear, distance, fromCrop, intoCrop, type StageImage, type Xy } from '../image';
import { SIDE, type BodyOutline } from './blazepose';
import type { Capsule } from './capsules';
import { guidedWeights, type Planes } from './guided-filter';

/** How much of its last value a pixel keeps, if its colour has not changed. */
const STEADYING = 0.7;
/** The change of colour, from 0 to 1, beyond which a pixel has moved, and takes its new value at once. */
const MOVED = 0.06;

export class MaskBuilder {
  #last: { guide: Planes; mask: Float32Array } | undefined;

  build(image: StageImage, outlines: readonly BodyOutline[], capsules: readonly Capsule[]): MaskWeights {
    const guide = halved(image);
    const mask = new Float32Array(guide.width * guide.height);
    for (const outline of outlines) paintOutline(outline, mask, guide);
    for (const capsule of capsules) paintCapsule(capsule, mask, guide);
    const last = this.#last;
    if (last?.guide.width === guide.width && last.guide.height === guide.height) {
      for (let at = 0; at < mask.length; at++) {
        const before = (last.mask[at] as number) - (mask[at] as number);
        if (Math.abs(before) < 1e-3) continue;
        let change = 0;
        for (const [channel, plane] of guide.planes.entries())
          change += ((plane[at] as number) - (last.guide.planes[channel]?.[at] as number)) ** 2;
        mask[at] = (mask[at] as number) + STEADYING * Math.exp(-change / (3 * MOVED ** 2)) * before;
      }
    }
    this.#last = { guide, mask };
    return guidedWeights(guide, mask);
  }
}

/** Returns red, green and blue from 0 to 1, at half the width and height. */
function halved({ bytes, width: fullWidth, height: fullHeight }: StageImage): Planes {
  const width = fullWidth >> 1;
  const height = fullHeight >> 1;
  const planes = [0, 1, 2].map((channel) => {
    const plane = new Float32Array(width * height);
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++)
        plane[y * width + x] = bilinear(bytes, fullWidth, fullHeight, 2 * x + 0.5, 2 * y + 0.5, 4, channel) / 255;
    return plane;
  });
  return { planes, width, height };
}

function paintOutline({ crop, cover }: BodyOutline, mask: Float32Array, guide: Planes): void {
  const corners = [fromCrop(crop, 0, 0), fromCrop(crop, 1, 0), fromCrop(crop, 0, 1), fromCrop(crop, 1, 1)];
  paint(mask, guide, corners, 0, (place) => {
    const [u, v] = intoCrop(crop, ...place);
    return Math.min(u, v) < 0 || Math.max(u, v) > 1 ? 0 : bilinear(cover, SIDE, SIDE, u * SIDE - 0.5, v * SIDE - 0.5);
  });
}

/** Its edge is soft, which leaves the guided filter room to find the real one. */
function paintCapsule({ from, to, radius }: Capsule, mask: Float32Array, guide: Planes): void {
  const squaredLength = distance(from, to) ** 2 + 1e-9;
  paint(mask, guide, [from, to], 1.5 * radius, (place) => {
    const along = (place[0] - from[0]) * (to[0] - from[0]) + (place[1] - from[1]) * (to[1] - from[1]);
    return Math.min(1, 1.5 - distance(place, between(from, to, clamp(along / squaredLength, 0, 1))) / radius);
  });
}

/** Raises the mask to `coverAt`, within a margin round some places. */
function paint(
  mask: Float32Array,
  { width, height }: Planes,
  around: readonly Xy[],
  margin: number,
  coverAt: (place: Xy) => number,
): void {
  const rangeOf = (axis: 0 | 1, pixels: number): [number, number] => {
    const ends = around.map((place) => place[axis]);
    const pixelOf = (at: number): number => clamp(Math.round(0.5 * (at * height + pixels)), 0, pixels);
    return [pixelOf(Math.min(...ends) - margin), pixelOf(Math.max(...ends) + margin)];
  };
  const [left, right] = rangeOf(0, width);
  const [bottom, top] = rangeOf(1, height);
  for (let y = bottom; y < top; y++) {
    for (let x = left; x < right; x++) {
      const cover = coverAt([(2 * x + 1 - width) / height, (2 * y + 1 - height) / height]);
      mask[y * width + x] = Math.max(mask[y * width + x] as number, cover);
    }
  }
}
