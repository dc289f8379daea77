// Pixels read back from the lab, bottom row first, with channels from 0 to 1.
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';

export class Picture {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly data: Float32Array,
  ) {}

  /** By column and row, from the bottom left. */
  pixel(column, row) {
    const start = 4 * (row * this.width + column);
    return [...this.data.subarray(start, start + 4)];
  }

  /** The pixel under a position in field space. */
  at(x, y) {
    return this.pixel(Math.floor((this.width + x * this.height) / 2), Math.floor(((y + 1) * this.height) / 2));
  }

  /** The field position of a pixel's centre. */
  position(column, row) {
    return [(2 * column + 1 - this.width) / this.height, (2 * row + 1) / this.height - 1];
  }

  channel(index) {
    return this.data.filter((_, at) => at % 4 === index);
  }

  mean(index = 0) {
    return this.channel(index).reduce((sum, value) => sum + value, 0) / (this.width * this.height);
  }

  /** NaN if either holds one. */
  maxDifference(other) {
    return this.data.reduce((most, value, at) => Math.max(most, Math.abs(value - other.data[at])), 0);
  }

  meanDifference(other) {
    return this.data.reduce((sum, value, at) => sum + Math.abs(value - other.data[at]), 0) / this.data.length;
  }

  /** Over black, as a screen shows it. */
  save(path) {
    const png = new PNG({ width: this.width, height: this.height });
    for (let row = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++) {
        const [red, green, blue, alpha] = this.pixel(column, this.height - 1 - row);
        const bytes = new Uint8ClampedArray([red * alpha, green * alpha, blue * alpha, 1].map((value) => value * 255));
        png.data.set(bytes, 4 * (row * this.width + column));
      }
    }
    writeFileSync(path, PNG.sync.write(png));
  }
}
