// What the scheduler asks of a GPU. `core/gpu` implements it.
import type { Binding, DeviceLimits, Pass } from '../compile/plan';
import type { BufferSpec, Readback, Size } from '../node/definition';
import type { Picture } from '../node/devices';
import type { Value } from '../node/values';

export type UniformDeclaration = Pick<Binding, 'uniform' | 'type'>;
export type ProgramSpec = Pick<Pass, 'source' | 'bindings' | 'drawing'>;

export interface Texture {
  /** For the GPU's own use. */
  readonly handle: unknown;
  dispose(): void;
}

export interface Target extends Texture {
  readonly spec: BufferSpec;
}

export interface PictureTexture extends Texture {
  upload(picture: Picture): void;
}

export interface ShaderFault {
  /** The line of the program's source, if the driver names one. */
  line: number | undefined;
  message: string;
}

export interface Program {
  /**
   * Returns whether the driver has finished compiling in the background, so that `warm` will be as quick as it gets.
   */
  compiled(): boolean;
  /** Draws once, out of sight, into a target like the real one: drivers put off most of their work until then. */
  warm(like: BufferSpec | undefined, secondLike?: BufferSpec): ShaderFault | undefined;
  set(uniform: string, value: Value | Texture | undefined): void;
  /** Draws to the screen if there is no target. `vertices` is given for a scatter, and `second` if it has two outputs. */
  draw(target: Target | undefined, layer?: number, vertices?: number, second?: Target): void;
  /**
   * For a program that compiles more as its values change, as a scene's does: draws, but with its earlier values for as
   * long as the new ones would make it wait.
   */
  drawWithoutWaiting?(target: Target): void;
  /** True while `drawWithoutWaiting` has something compiling. */
  readonly isCompiling?: boolean;
  /**
   * For a program whose values cannot be compared by identity: returns one that can, which is the same as last time if
   * the picture would be.
   */
  versionOf?(values: readonly unknown[]): unknown;
  dispose(): void;
}

export interface Reader {
  /** Starts to copy what the target holds now. */
  request(): void;
  /** Returns the newest copy that has arrived since the last call. With `waits`, blocks until all have arrived. */
  take(waits: boolean): Readback | undefined;
  dispose(): void;
}

/** Returns the milliseconds taken, nothing while the GPU has not finished, or NaN if the measurement failed. */
export type Timing = () => number | undefined;

export interface Gpu {
  readonly limits: DeviceLimits;
  /** While true, nothing can be drawn or compiled. */
  readonly lost: boolean;
  /** Changes whenever the context is lost, which invalidates everything that was created in it. */
  readonly generation: number;
  resize(stage: Size): void;
  program(spec: ProgramSpec): Program;
  reader(target: Target): Reader;
  target(spec: BufferSpec): Target;
  /** Creates a texture for pictures of the same sort as `first`. */
  picture(first: Picture): PictureTexture;
  /** Returns a function that tells whether the GPU has finished everything that was submitted before the fence. */
  fence(): () => boolean;
  /** Without timer queries, an exact time needs a wait for the GPU. Unless it `mayWait`, it gives a rough one. */
  time(draw: () => void, mayWait: boolean): Timing;
  /** Copies a target to the screen. It must hold bytes, and be of the screen's size. */
  show(target: Target): void;
  /** Fills a target with zeros, or the screen with black. */
  clear(target: Target | undefined): void;
}
