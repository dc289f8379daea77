// What a render needs of the app that runs its patch.
import type { Diagnostic } from '../../../core/compile/diagnostics';

/** A patch that runs apart from any show, and only when it is told to. */
export interface ExactRun {
  /** Whether it plays any sound file. */
  readonly hasSound: boolean;

  /** The length of its timeline, or 0. */
  readonly timelineSeconds: number;

  diagnostics(): Diagnostic[];
  /** The outputs that are watched, after the last `runTo`. A trigger is given as how often it fired during that. */
  watched(): Record<string, unknown>;
  /** Runs until `seconds` from the start, and returns the sound of each step that this took, as planar samples. */
  runTo(seconds: number, shown: boolean): Promise<Float32Array[]>;
  /** The last frame that was shown. It must be read before anything is awaited. */
  picture(): HTMLCanvasElement;
  dispose(): void;
}
