// Grids on the CPU, for the references against which kernels are held.
import { Picture } from '../support/lab/picture';

export const STEP = 1 / 60;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const mix = (from, to, share) => from + (to - from) * share;
const sum = (values) => values.reduce((before, value) => before + value, 0);
export const mean = (values) => sum(values) / values.length;
export const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
export const luma = ([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue;

/** A grid of the given size, from the four channels of each column and row. */
export function gridOf({ width, height }, cell) {
  const cells = Array.from({ length: width * height }, (_, at) => cell(at % width, Math.floor(at / width)));
  return new Picture(width, height, Float32Array.from(cells.flat()));
}

/** Beyond the edge it gives the nearest pixel. */
export function texel(grid, column, row) {
  return grid.pixel(clamp(column, 0, grid.width - 1), clamp(row, 0, grid.height - 1));
}

/** Between pixels, whose centres are at whole numbers. */
export function bilinear(grid, column, row) {
  const left = Math.floor(column);
  const low = Math.floor(row);
  const across = (at, channel) =>
    mix(texel(grid, left, at)[channel], texel(grid, left + 1, at)[channel], column - left);
  return [0, 1, 2, 3].map((channel) => mix(across(low, channel), across(low + 1, channel), row - low));
}

export function meanAround(grid, column, row) {
  const sides = [-1, 1].flatMap((side) => [bilinear(grid, column + side, row), bilinear(grid, column, row + side)]);
  return [0, 1, 2, 3].map((channel) => mean(sides.map((side) => side[channel])));
}

/** A channel summed over the stage, in square field units. */
export function total(picture, channel = 0) {
  return (picture.mean(channel) * 4 * picture.width) / picture.height;
}

/** Where the weight of the red channel lies, in field units. */
export function centroid(picture) {
  const weights = [...picture.channel(0)];
  const place = (at) => picture.position(at % picture.width, Math.floor(at / picture.width));
  return [0, 1].map((axis) => sum(weights.map((weight, at) => weight * place(at)[axis])) / sum(weights));
}
