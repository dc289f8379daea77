// What help asks of the app, in order to run an example.
import type { Patch } from '../../core/patch/schema';

/** A patch running apart from the open one, on a canvas of its own, with no device armed. */
export interface Sandbox {
  /** For a patch with no screen, this becomes the canvas that stands in for one, once the patch runs. */
  readonly picture: HTMLCanvasElement;
  /** `media` is content by hash that the library does not hold. */
  open(patch: Patch, media?: ReadonlyMap<string, Blob>): void;
  /** Runs and draws one frame. Returns false while the patch is still being compiled. */
  frame(seconds: number): boolean;
  dispose(): void;
}
