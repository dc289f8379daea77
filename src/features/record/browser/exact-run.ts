// What a render needs of the app that runs its patch.
import type { Diagnostic } from '../../../core/compile/diagnostics';

/** A patch that runs apart from any show, and only when it is told to. */
export interface ExactRun {
  /** Whether it plays any sound file. */
  readonly hasSound: boolean;

  diagnostics(): Diagnostic[];
  /** Runs until `seconds` from the start, and returns the sound of each step that this took, as planar samples. */
  runTo(seconds: number, shown: boolean): Promise<Float32Array[]>;
  /** The last frame that was shown. It must be read before anything is awaited. */
  picture(): HTMLCanvasElement;
  dispose(): void;
}
