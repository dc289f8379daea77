// The parts of gifenc that are used. It comes without types.
declare module 'gifenc' {
  type Palette = number[][];

  export function quantize(rgba: Uint8ClampedArray, colours: number): Palette;
  export function nearestColorIndex(palette: Palette, colour: readonly number[]): number;
  export function GIFEncoder(options: { auto: boolean }): {
    writeHeader(): void;
    /** `delay` is in milliseconds. */
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: { palette: Palette; delay: number; first: boolean },
    ): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  };
}
