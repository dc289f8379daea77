// A table of floats that a node fills on the CPU, for its GLSL to read with `texelFetch`.
import type { Feed, Floats, Picture } from './devices';

export class FloatsFeed implements Feed {
  #source: Floats;
  #version = 0;

  /** Each of the `width` × `height` texels holds four floats. */
  constructor(width: number, height: number) {
    this.#source = { floats: new Float32Array(4 * width * height), width, height };
  }

  /** Returns the floats, to be changed before the next pass is drawn. With more `rows`, the table grows first. */
  write(rows = 0): Float32Array {
    const { floats, width, height } = this.#source;
    this.#version++;
    if (rows <= height) return floats;
    this.#source = { floats: new Float32Array(4 * width * rows), width, height: rows };
    this.#source.floats.set(floats);
    return this.#source.floats;
  }

  picture(): Picture {
    return { source: this.#source, still: false, version: this.#version };
  }

  notice(): undefined {}

  dispose(): void {}
}
