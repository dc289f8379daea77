// The interface of the twin, the LEDs' 3D preview, whose code is loaded on demand.
import type { Layout } from '../../core/node/values';
import type { Beam } from './wired-strips';

export interface TwinPart {
  layout: Layout;
  /** Red, green, blue and white for each slot. */
  sent(): Uint8Array;
  beams: readonly Beam[];
}

export interface TwinView {
  readonly canvas: HTMLCanvasElement;
  /** The first can be picked, and the others stand round it. `size` is in the screen's own pixels. */
  draw(parts: readonly TwinPart[], size: readonly [number, number]): void;
  /** The slot nearest to a place on the canvas, if any is near. */
  pick(x: number, y: number): number | undefined;
  /** Where on the canvas a slot is seen. */
  project(slot: number): [number, number] | undefined;
}
