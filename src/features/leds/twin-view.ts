// The interface of the twin, the LEDs' 3D preview, whose code is loaded on demand.
import type { Layout } from '../../core/node/values';

export interface TwinView {
  readonly canvas: HTMLCanvasElement;
  /** `colours` has red, green, blue and white for each slot. `size` is in the screen's own pixels. */
  draw(layout: Layout, colours: Uint8Array, size: readonly [number, number]): void;
  /** The slot nearest to a place on the canvas, if any is near. */
  pick(x: number, y: number): number | undefined;
  /** Where on the canvas a slot is seen. */
  project(slot: number): [number, number] | undefined;
}
