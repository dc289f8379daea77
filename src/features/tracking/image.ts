// A picture of the stage, and cutting from it the tilted rectangles that the models take.

export type Xy = readonly [x: number, y: number];

/** RGBA bytes from the bottom row up. It covers the stage, so y runs from -1 to 1 and x from -aspect to aspect. */
export interface StageImage {
  bytes: Uint8Array;
  width: number;
  height: number;
}

/** A rectangle in field space. */
export interface Crop {
  centre: Xy;
  width: number;
  height: number;
  /** The unit vector that points to its top. */
  up: Xy;
}

export const UP: Xy = [0, 1];

/** Returns the place in field space of a point of the crop, where (0, 0) is its top left and (1, 1) its bottom right. */
export function fromCrop({ centre, width, height, up: [upX, upY] }: Crop, u: number, v: number): Xy {
  const right = (u - 0.5) * width;
  const above = (0.5 - v) * height;
  return [centre[0] + right * upY + above * upX, centre[1] - right * upX + above * upY];
}

/** The inverse of `fromCrop`. */
export function intoCrop({ centre, width, height, up: [upX, upY] }: Crop, x: number, y: number): Xy {
  const across = x - centre[0];
  const above = y - centre[1];
  return [0.5 + (across * upY - above * upX) / width, 0.5 - (across * upX + above * upY) / height];
}

/** Returns the crop's red, green and blue from its top row down, scaled from `black` to `white`. Beyond the stage it is black. */
export function sampleCrop(
  image: StageImage,
  crop: Crop,
  [columns, rows]: readonly [number, number],
  black: number,
  white: number,
): Float32Array {
  const { bytes, width, height } = image;
  const samples = new Float32Array(3 * columns * rows).fill(black);
  const gain = (white - black) / 255;
  const pixelOf = (column: number, row: number): Xy =>
    pixelAt(image, fromCrop(crop, (column + 0.5) / columns, (row + 0.5) / rows));
  for (let row = 0; row < rows; row++) {
    const [firstX, firstY] = pixelOf(0, row);
    const [nextX, nextY] = pixelOf(1, row);
    for (let column = 0; column < columns; column++) {
      const x = firstX + column * (nextX - firstX);
      const y = firstY + column * (nextY - firstY);
      if (x < -0.5 || y < -0.5 || x > width - 0.5 || y > height - 0.5) continue;
      for (let channel = 0; channel < 3; channel++)
        samples[3 * (row * columns + column) + channel] =
          black + gain * bilinear(bytes, width, height, x, y, 4, channel);
    }
  }
  return samples;
}

/** Reads one channel of a grid between its pixels, whose centres are at whole numbers. Its edges are clamped. */
export function bilinear(
  grid: Uint8Array | Float32Array,
  width: number,
  height: number,
  x: number,
  y: number,
  channels = 1,
  channel = 0,
): number {
  const left = Math.max(0, Math.min(Math.floor(x), width - 2));
  const low = Math.max(0, Math.min(Math.floor(y), height - 2));
  const across = Math.max(0, Math.min(x - left, 1));
  const above = Math.max(0, Math.min(y - low, 1));
  const at = channels * (low * width + left) + channel;
  const next = at + channels * width;
  return (
    (1 - above) * ((1 - across) * (grid[at] as number) + across * (grid[at + channels] as number)) +
    above * ((1 - across) * (grid[next] as number) + across * (grid[next + channels] as number))
  );
}

export function distance(a: Xy, b: Xy): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** Returns the point that lies this share of the way from `a` to `b`. */
export function between(a: Xy, b: Xy, share = 0.5): Xy {
  return [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
}

/** Returns the unit vector from one place to another. */
export function direction(from: Xy, to: Xy): Xy {
  const length = distance(from, to);
  return length > 1e-6 ? [(to[0] - from[0]) / length, (to[1] - from[1]) / length] : UP;
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** Returns one channel at a place in field space, from 0 to 1. */
export function colourAt(image: StageImage, place: Xy, channel: number): number {
  return bilinear(image.bytes, image.width, image.height, ...pixelAt(image, place), 4, channel) / 255;
}

/** Returns where a place in field space lies among the pixels, whose centres are at whole numbers. */
function pixelAt({ width, height }: StageImage, [x, y]: Xy): Xy {
  return [0.5 * (x * height + width - 1), 0.5 * (y * height + height - 1)];
}
