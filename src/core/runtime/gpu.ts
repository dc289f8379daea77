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
  /** In the program's source, where the driver says. */
  line: number | undefined;
  message: string;
}

export interface Program {
  /** The driver has done what it can in the background, so `warm` will be as quick as it gets. */
  compiled(): boolean;
  /** Draws once, out of sight, into a target like the real one: drivers put off most of their work until then. */
  warm(like: BufferSpec | undefined): ShaderFault | undefined;
  set(uniform: string, value: Value | Texture | undefined): void;
  /** Without a target it draws to the screen. A scatter says how many vertices it has. */
  draw(target: Target | undefined, layer?: number, vertices?: number): void;
  dispose(): void;
}

export interface Reader {
  /** Starts to copy what the target holds now. */
  request(): void;
  /** The newest copy that has arrived since the last call. */
  take(waits: boolean): Readback | undefined;
  dispose(): void;
}

/** Milliseconds, once the GPU has got that far, or NaN if it could not tell. */
export type Timing = () => number | undefined;

export interface Gpu {
  readonly limits: DeviceLimits;
  /** While true, nothing can be drawn or compiled. */
  readonly lost: boolean;
  /** Changes when the context is lost, and everything that was made in it with it. */
  readonly generation: number;
  resize(stage: Size): void;
  program(spec: ProgramSpec): Program;
  reader(target: Target): Reader;
  target(spec: BufferSpec): Target;
  /** For pictures of the same sort as this one. */
  picture(first: Picture): PictureTexture;
  /** Returns what tells whether everything asked for so far has been drawn. */
  fence(): () => boolean;
  time(draw: () => void): Timing;
  /** Copies a target of bytes to the screen, whose size it has. */
  show(target: Target): void;
  /** Fills a target with zeros, or the screen with black. */
  clear(target: Target | undefined): void;
}
