// What help asks of the app, in order to run an example.
import type { Patch } from '../../core/patch/schema';

/** A patch running apart from the open one, on a canvas of its own, with no device armed. */
export interface Sandbox {
  /** Of a patch with no screen, this is whatever stands in for one, once it runs. */
  readonly picture: HTMLCanvasElement;
  /** `media` is content by hash that the library does not hold. */
  open(patch: Patch, media?: ReadonlyMap<string, Blob>): void;
  /** Runs and draws one frame. False while the patch is still being compiled. */
  frame(seconds: number): boolean;
  dispose(): void;
}
