// A node as the compiler and the scheduler see it. Authors write one through `define.ts`, which adds the types.
import type { Devices, Feed, Notice } from './devices';
import type { Outputs, PortOptions, Ports } from './ports';
import type { BeatSource, FilePlayback } from './timing';
import type { Values } from './values';

/** Width and height in pixels. */
export type Size = readonly [number, number];

export type Edge = 'clamp' | 'repeat' | 'mirror' | 'transparent';

/** A texture that the node owns. It covers the stage, whatever its size. */
export interface BufferSpec {
  size: Size;
  /** `byte` holds 0 to 1 only. `float` is `half` on a device that cannot filter it. */
  precision: 'byte' | 'half' | 'float';
  /** What lies beyond the stage. `clamp` unless stated. */
  edge?: Edge;
  /** `mipmap` also keeps smaller copies, for a picture that is seen from afar. */
  filter?: 'linear' | 'nearest' | 'mipmap';
  /** Kept from step to step and across edits. It starts as zeros, and never holds a NaN. */
  state?: boolean;
  /** Its state may hold any bits at all, NaN included, for code that packs data into floats. */
  unguarded?: boolean;
  /** Makes it a stack of this many pictures, of which a kernel writes one. */
  layers?: number;
  /** Makes it a population of this many points rather than a picture. `pointBuffer` writes such a spec. */
  points?: number;
  /** Is drawn into with additive blending, so on a device that cannot blend floats it holds half floats. */
  blended?: boolean;
  /** Has a depth buffer, so that a `solid` mark hides those with a lower z. */
  depth?: boolean;
  /** Its pixels go to the process's `receive`, a few frames after they are written. */
  readBack?: boolean;
  /** A scene is drawn into it, so it has depth and a stencil, and this many samples a pixel. */
  samples?: number;
  /** That scene's depth can be read afterwards. */
  keepsDepth?: boolean;
  /** The process's `supply` gives its texture, which so need exist only while it is in use. */
  supplied?: boolean;
  /** It is copied to the canvas, which is far quicker on some renderers if it has the canvas's own format. */
  forCanvas?: boolean;
  /** It goes to a display, as the screen does. So it is dithered, and black wherever its kernel's `at` has a w of 0. */
  shown?: boolean;
}

/** Bytes from a buffer of bytes, and otherwise floats. */
export type Readback = Float32Array | Uint8Array;

export interface PointCount {
  count: number;
  /** What each point counts for in a sum over them all. */
  weight: number;
}

/** Returns the count of the points that are wired to an input, which is 0 while nothing is. */
export type PointCountOf = (input: string) => PointCount;

/** A population inside GLSL. While nothing is wired, its count is 0. */
export interface PointsGlsl extends PointCount {
  /** The `Point` at an `int` index. */
  (index: string): string;
}

/** A buffer inside GLSL. */
export interface BufferGlsl {
  /**
   * The `vec4` at a `vec3` position in field space, and in a stack, at a whole-numbered `float` layer.
   * A population gives the `Point` at an `int` index instead.
   */
  (position: string, layer?: string): string;
  /** A `vec2`: the width and height of one of its pixels, in field units. */
  pixel: string;
  size: Size;
  /** Its `sampler2D`, for handing to a library. */
  sampler: string;
  /** The `vec4` of the pixel at an `ivec2`, or of the nearest one. */
  texel(at: string): string;
  /** The `float` that a buffer with `keepsDepth` has in its depth buffer, at a `vec3` position. */
  depth(position: string): string;
}

/** A feed's picture inside GLSL. */
export interface PictureGlsl {
  /** The `vec4` at a `vec2` from (0, 0) at the bottom left to (1, 1). Outside that it is transparent. */
  (uv: string): string;
  /** A `float`: width over height. */
  aspect: string;
  /** Its `sampler2D`, for reading a picture of floats texel by texel. */
  sampler: string;
}

/** GLSL that stands outside any function. */
export interface Declaration {
  glsl: string;
  /** The text input that this GLSL matches line for line, so that a driver's error can point there. */
  input?: string;
  /** The user's own name for each generated one in this GLSL, for a driver's errors. */
  names?: Readonly<Record<string, string>>;
  /** Belongs to the vertex stage of a `quad` kernel. */
  vertex?: boolean;
}

/** What is wrong with the code in a text input. */
export interface CodeFault {
  input: string;
  line: number | undefined;
  message: string;
}

/**
 * Marks an expression of the node's inputs to be evaluated once for the whole pass, unless a field is wired to an input
 * that it uses. It may call the node's libraries, but not use the body's locals.
 */
export type Once = (type: Exclude<UniformType, 'bool'>, expression: string) => string;

/** What any body may ask about the node's inputs. */
export interface InputQueries {
  once: Once;
  /** A number, vector or colour input at another `vec3` position, which differs only if a field is wired to it. */
  valueAt(input: string, position: string): string;
  /**
   * A `float`: how many times steeper the fields in some knobs can make a solid. `levers` gives, for each input, how far
   * one unit of it moves the surface. The result is exactly `1.0` unless a field is wired to one of them.
   */
  steepening(levers: Readonly<Record<string, string>>): string;
  /** A `float`: the second axis of a phase that loops in a circle. It is 0 unless the patch loops. */
  phaseAcross(): string;
}

/** One of a node's `sums`: its `base`, and by field input, what is added while that input is wired and needed. */
export interface Sum<B = Body> {
  base: B;
  addends: Readonly<Record<string, B>>;
}

/** What a body may use besides its inputs. */
export interface BodyResources extends InputQueries {
  buffers: Readonly<Record<string, BufferGlsl>>;
  pictures: Readonly<Record<string, PictureGlsl>>;
  uniforms: Readonly<Record<string, string>>;
  /** The `vec4` of one of the node's `sums`, at the body's own position. */
  sum(name: string): string;
  /** A prefix for GLSL names that no other node in the program uses. */
  prefix: string;
  /** Puts a declaration before the body's own function, and after everything that the body reads. */
  declare(declaration: Declaration): void;
}

/**
 * Returns a `vec4` expression of the position `p`, or statements that `return` one.
 * To refuse its settings, it throws an error whose message the user will read on the node.
 */
export type Body = (inputs: Readonly<Record<string, unknown>>, resources: BodyResources) => string;

/**
 * A `pixel` mark covers just the pixel that its head is in, for adding up data. `shaders/mark-quad.glsl` describes a
 * `picture` and a `band`.
 */
export type MarkShape = 'pixel' | 'dot' | 'soft' | 'streak' | 'dart' | 'rectangle' | 'picture' | 'band';

/** `view` looks through the scene's camera, and `overview` from where the whole scene is visible. */
export type Framing = 'view' | 'overview';

interface KernelOptions extends Pick<PortOptions, 'only' | 'with'> {
  /** One of the node's buffers, or `SCREEN`. */
  writes: string;
  /** It is left out while the node's settings give it no such buffer. */
  optional?: boolean;
  /** Names a result of `step`. The kernel runs only in steps where that is true. */
  when?: string;
  /** It runs in every step, shown or not, as all kernels of a node with state do. */
  everyStep?: boolean;
  /** It is skipped, with whatever feeds only it, while the process's `isNeeded` says so of this name. */
  gate?: string;
}

/** Computes every pixel of a picture. This is the usual kind, so its tag may be left out. */
interface PixelKernel<B> extends KernelOptions {
  kind?: 'pixels';
  glsl: B;
  /** Names a result of `step`: which layer of a stack to write. */
  layer?: string;
  /** Names a result of `step`: how many times in a row it runs. */
  repeat?: string;
  /** Those positions all lie on the stage, so fields are read as a screen reads them, and not by `atPositions`. */
  isOnStage?: boolean;
  /** Names a picture of floats whose pixels give `p` for those of the buffer, in place of the stage. */
  at?: string;
  /**
   * Names the input that it stores, premultiplied and otherwise unchanged. A pass of the same size may then read the
   * buffer instead of evaluating that input again.
   */
  copies?: string;
}

/** Computes every `Point` of a population. Its body has `index`, `point`, and that point's position as `p`. */
interface PointsKernel<B> extends KernelOptions {
  kind: 'points';
  glsl: B;
  /** The points input, or the node's own population, from which `point` comes. */
  over?: string;
}

/**
 * Draws a `Mark` for each point, added to what earlier kernels wrote, or to zeros. Its body has what a points kernel's
 * has.
 */
interface ScatterKernel<B> extends KernelOptions {
  kind: 'scatter';
  glsl: B;
  over: string;
  marks: MarkShape;
  /** Its marks replace what they cover instead of adding to it, later ones over earlier ones. */
  solid?: boolean;
  /**
   * Says that a dot lies at its point's own position, and names the input that gives its width. Two such scatters of one
   * population can then be drawn as one.
   */
  dotWidth?: string;
  /** Names the buffer that `picture` marks show. */
  picture?: string;
}

/** Its body declares a vertex stage, which places the six corners of two triangles. What they do not cover is zero. */
interface QuadKernel<B> extends KernelOptions {
  kind: 'quad';
  glsl: B;
}

/** Draws the scenes that are wired to the node. */
export interface SceneKernel extends KernelOptions {
  kind: 'scene';
  framing: Framing;
}

export type ShaderKernel<B = Body> = PixelKernel<B> | PointsKernel<B> | ScatterKernel<B> | QuadKernel<B>;
export type Kernel<B = Body> = ShaderKernel<B> | SceneKernel;

export const SCREEN = 'screen';

export type UniformType = 'float' | 'bool' | 'vec2' | 'vec3' | 'vec4';

/** What a stateless node may know about its place in the patch. */
export interface Place {
  /**
   * The node's identity, which also names its buffers. Unlike its id in the patch, it survives collapsing and
   * unpacking.
   */
  id: string;
  /** How many points are wired to an input: 1 for a field or a rule, and 0 for a value or for nothing. */
  fed(input: string): number;
}

/** Where the picture at a field input comes from. */
export interface PictureOrigin {
  /** It has been mirrored on its way. See `Definition.mirrors`. */
  isMirrored: boolean;
  /** What the camera that it comes from is showing. See `Process.showing`. */
  showing?: string;
}

/** How a running node is wired at present. */
export interface NodeWiring {
  /** Names the output that is wired to an input, by its node's identity. It is empty while nothing is. */
  sourceOf(input: string): string;
  /** Whether an input is wired, and every path back from it reaches one of the nodes, which are given by identity. */
  comesOnlyFrom(input: string, nodes: ReadonlySet<string>): boolean;
  isRead(output: string): boolean;
  originOf(input: string): PictureOrigin;
}

export interface Context {
  /** The node's identity, as in `Place`. */
  id: string;
  /** The current size of the stage. */
  readonly stage: Size;
  devices: Devices;
  wiring: NodeWiring;
  /** From 0 up to 1. The sequence depends on the seed and the node's id alone, and restarts on a reset. */
  random(): number;
}

export type SavedState = Readonly<Record<string, number | boolean | string | readonly number[]>>;

/**
 * The stateful part of a node, on the CPU. Its results are its value outputs, its own uniforms and its kernels'
 * switches.
 */
export interface Process<Inputs = Values, Results = Values> {
  /** Runs once in every fixed step. */
  step(inputs: Inputs): Results;
  /** `step` changes nothing, and so is also called in the frames between steps. */
  everyFrame?: boolean;
  /** Returns whether a kernel's `gate`, or a field input, matters just now. It takes the place of the input's `needed`. */
  isNeeded?(name: string): boolean;
  /**
   * Returns the texture of a `supplied` buffer, or of a picture that has no feed. `reader` is the node whose positions
   * the pass runs over, if it does not run over the stage.
   */
  supply?(name: string, reader?: string): { readonly handle: unknown } | undefined;
  /** Receives the pixels of a `readBack` buffer. The data is valid only during the call. */
  receive?(buffer: string, data: Readback): void;
  /** The patch has been compiled again, so buffers that were being read back will not arrive. */
  recompiled?(): void;
  /** Before an exact run, it is to receive the buffers of a trial step, so that it has results for the first frame. */
  needsTrialStep?: boolean;
  /** Returns whatever the node's buffers depend on that is known only at run time. A change recompiles the patch. */
  needs?(): Values;
  reset?(): void;
  /** Returns its state, so that the same node on another machine can carry on from there. */
  save?(): SavedState;
  /** Takes what `save` returned. It may come from a stranger. */
  restore?(saved: SavedState): void;
  /** Called when no output needs the node any more, or the patch is paused. The node wakes with its next step. */
  sleep?(): void;
  dispose?(): void;
  /** For a camera: names what it shows, so that others can tell when a live picture takes the place of a stand-in. */
  showing?(inputs: Inputs): string;
  feeds?: Readonly<Record<string, Feed>>;
  /** For a node that plays a file, which the timeline can then follow. */
  playback?: FilePlayback;
  /** For a node that hears a beat, which the tempo can then follow. */
  beatSource?: BeatSource;
  notice?(inputs: Inputs): Notice | undefined;
}

/** A group of files that is too large for every page to fetch. `scripts/downloads.ts` says which are in each. */
export type Download = 'physics' | 'bodies' | 'hands';

/** What a node does, as far as the rest of the program has to know. Most nodes have none of these. */
export interface Traits {
  /** It acts on something outside the graph, so it runs even though no output reads it. */
  sink?: boolean;
  /** It sends to something outside the page, which it must not do from a patch that another holds. */
  sends?: boolean;
  /** It has `nodes` of its own, which it runs by itself: a whole patch, or slots. The compiler does not see them. */
  holds?: 'patch' | 'slots';
  /**
   * It makes wires of this kind visible: a field on the screen, a layout as lights, or a scene as a picture.
   * Of several screens, that with the lowest input `order` is the first.
   */
  shows?: 'field' | 'layout' | 'scene';
  /** Its parameters set up a device, so presets and Mutate leave them alone. */
  setsUpDevice?: boolean;
  /** Its picture is of the user's room or screen, and so must not leave the machine unasked. */
  isPrivate?: boolean;
  /** It only marks up the canvas, and is drawn in this way. */
  annotation?: 'note' | 'frame';
  /** It stands for a port of the subpatch that contains it. */
  boundary?: 'inlet' | 'outlet';
  /** It needs these large files, which only a patch that has it fetches, or takes into an exported site. */
  downloads?: Download;
}

export interface Definition extends Traits {
  doc: string;
  /** Other words under which people will look for it. */
  aliases: readonly string[];
  /** It is the header of a subpatch, made from the inlets and outlets inside. */
  isSubpatch?: boolean;
  inputs: Ports;
  outputs: Outputs;
  /** GLSL libraries, each included once in a program, in this order. */
  uses: readonly string[];
  /** How much it slows compiling, where a line of arithmetic is 1. */
  cost: number;
  /** How many times a loop in its body samples a field, where that is not kept in a buffer and so may be nested. */
  samples?(settings: Values): number;
  /** One for each output that is a field, a population or a rule. */
  bodies: Readonly<Record<string, Body>>;
  /**
   * By field input: an expression that is added to `out` while that input is wired, in a pass that is skipped when not
   * needed.
   */
  addends?: Readonly<Record<string, Body>>;
  /** Fields that the node's own bodies read, each made up as `out` is with `addends`. */
  sums?(settings: Values, fed: Place['fed']): Readonly<Record<string, Sum>>;
  /** Takes the place of the body of `out` where a kernel with `at` reads that at the kernel's own positions. */
  atPositions?: Body;
  /**
   * For a node that moves its `source`: a `float` expression for how many times further apart two near places are in the
   * source than in the result. A solid that passes through is divided by it, and so stays a distance. The expression may
   * name the locals that the body has where it samples the source.
   */
  stretch?(inputs: Readonly<Record<string, unknown>>, queries: InputQueries): string;
  /** If all of its fields are solids, it gives a solid, with no correction. */
  keepsDistance?: boolean;
  /** The most that its brightness changes over one unit of space. Unless stated, that of its steepest field. */
  slope?(inputs: Values, slopeOf: (input: string) => number): number;
  /** Whether it gives a mirror image at these values, in which a left hand looks like a right one. */
  mirrors?(inputs: Values, results: Values): boolean;
  /** Returns the count of each output that is a population. */
  pointCount?(settings: Values, countOfInput: PointCountOf): Readonly<Record<string, PointCount>>;
  uniforms: Readonly<Record<string, UniformType>>;
  pictures: readonly string[];
  /** Returns why these stored values cannot work together, if they cannot. */
  check?(values: Values): string | undefined;
  /** `isRead` tells whether a wire leads from an output. */
  buffers?(
    settings: Values,
    stage: Size,
    needs: Values,
    fed: Place['fed'],
    isRead: (output: string) => boolean,
  ): Readonly<Record<string, BufferSpec>>;
  /** In the order in which they run. */
  kernels: readonly Kernel[];
  /** Has no state, so it also runs between steps and stays smooth on a fast display. */
  evaluate?(inputs: Values, wired: (input: string) => boolean, place: Place): Values;
  create?(context: Context): Process;
  /** For a node whose header depends on its own text. Pure: equal text gives the identical object. */
  specialise?(params: Readonly<Record<string, unknown>> | undefined): Definition;
  /** Set if the node's text could not be parsed, so that it has ports but nothing to run. */
  fault?: CodeFault;
}

export type Catalog = ReadonlyMap<string, Definition>;
