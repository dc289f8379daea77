// What the compiler hands to the scheduler.
import type { BufferSpec, PointCount, Definition, Size, UniformType, Framing } from '../node/definition';
import type { Values, WireKind } from '../node/values';
import type { Patch } from '../patch/schema';
import type { Diagnostic } from './diagnostics';
import type { FlatPatch } from './flatten';

export interface Wire {
  node: string;
  output: string;
  kind: WireKind;
  pointCount?: PointCount;
  /** The source node need not run first. See `Output.early`. */
  early?: boolean;
  /** The field is a solid. See `Output.distance`. */
  isDistance?: boolean;
}

/** A node whose type is known, with only those values and wires that passed the checks. */
export interface CheckedNode {
  id: string;
  /** The key for the node's state. It stays the same when the node moves into a subpatch or out of one. */
  identity: string;
  type: string;
  definition: Definition;
  values: Values;
  /** By input. A wire with a depth is scaled by it and added to the stored value, rather than replacing that. */
  depths: Readonly<Record<string, number>>;
  /** The inputs whose values are in beats rather than seconds. */
  beats: readonly string[];
  bypassed: boolean;
  /** The phase that the node had reached when its speed went to 0. */
  stoppedAt?: number;
  /** The node's user-written code has a fault, and no earlier version of that code has run. */
  broken?: boolean;
  /** The length of the patch's loop, in seconds. */
  loop?: number;
  /** The outputs from which a wire leads. */
  readOutputs?: Set<string>;
  wires: Map<string, Wire>;
}

export type Graph = ReadonlyMap<string, CheckedNode>;

/** What a device offers one pass or one patch. */
export interface DeviceLimits {
  samplers: number;
  uniformVectors: number;
  textureSide: number;
  layers: number;
  /** The width of the largest point, in pixels. */
  pointSize: number;
}

/** WebGL2's guaranteed minimums, except for the sizes of textures and points, which are what most real devices give. */
export const MINIMUM_LIMITS: DeviceLimits = {
  samplers: 16,
  uniformVectors: 224,
  textureSide: 8192,
  layers: 256,
  pointSize: 511,
};

/** Why a pass exists, rather than being fused into another. */
export const REASONS = {
  output: 'draws an output',
  flat: 'holds a field as a picture of the stage',
  state: 'writes what is kept for the next step',
  scatter: 'adds a mark for each point',
  points: 'works out a population',
  scene: 'draws a scene',
  reading: 'is read back as values',
  sum: 'is one part of a sum, and is skipped while it counts for nothing',
  skippable: 'is a branch that is skipped while it is not needed',
  still: 'is costly and does not move, so it is kept while what reads it moves',
  samplers: 'would make the next pass read more textures than the device allows',
  uniforms: 'would give the next pass more parameters than the device allows',
  size: 'would make the next pass slow to compile',
  forced: 'was asked for',
} as const;

export type Reason = keyof typeof REASONS;

export interface PlannedBuffer {
  /** `identity.name`. State is carried from plan to plan under this key. */
  key: string;
  node: string;
  /** The group of the passes that write this buffer. All of a node's kernels together write its buffers. */
  group: string;
  spec: BufferSpec;
  /** Needs two textures, since the current state is read while the next is written. */
  doubled: boolean;
  /** Buffers that are not state share a texture where their slots are equal. */
  slot: number;
}

export type GlslType = UniformType | 'sampler2D' | 'sampler2DArray' | 'depthBuffer' | 'points' | 'scene';

/** A uniform, and where its value comes from. */
export interface Binding {
  uniform: string;
  type: GlslType;
  /** For the output's correction, which belongs to no node, this is the screen. */
  node: string;
  source:
    | 'input'
    | 'turn'
    | 'depth'
    | 'slope'
    | 'motion'
    | 'motionAcross'
    | 'result'
    | 'buffer'
    | 'picture'
    | 'correction';
  /** The input, result or picture by its name, or the buffer by its key. */
  name: string;
}

/** How a pass draws. */
export type Drawing =
  | {
      /** Shades every pixel or point of the target. */
      kind: 'fill';
      /** Adds to what the target holds, instead of replacing it. */
      adds: boolean;
      /** The names of the node's results that say which layer to write, and how many times to run. */
      layer?: string;
      repeat?: string;
    }
  | {
      /** Draws primitives that the vertex stage places. Without `clears`, they go on top of what the target holds. */
      kind: 'scatter';
      primitive: 'points' | 'triangles';
      vertices: number;
      clears: boolean;
      solid: boolean;
    }
  | {
      /** Draws the scenes in the pass's bindings. The pass's `source` is then only a cache key. */
      kind: 'scene';
      framing: Framing;
      /** The identity of the node that draws. */
      identity: string;
    };

export interface Pass {
  /** The node whose buffer or output it writes, or at which it was cut. */
  node: string;
  /** Equal for passes that only make sense together: the kernels of one node, or the parts of one cut. */
  group: string;
  /** The nodes fused into it, upstream first. */
  nodes: readonly string[];
  reason: Reason;
  /** `step` passes feed state, `commit` passes end a step, and `frame` passes serve the display alone. */
  schedule: 'step' | 'commit' | 'frame';
  /** A buffer's key; nothing for the screen. */
  target: string | undefined;
  source: string;
  bindings: readonly Binding[];
  /** The lines of `source` that each node wrote, for attributing a driver's error to a node. */
  spans: readonly {
    node: string;
    from: number;
    to: number;
    input?: string;
    names?: Readonly<Record<string, string>>;
  }[];
  /** The passes, by index, that must run for this one to be right. */
  needs: readonly number[];
  /** The pass is skipped while this input, or this `gate` of a kernel, is not needed. */
  gate?: { node: string; input: string };
  /** Names a result of the node. The pass runs only while that is true. */
  when?: string;
  drawing: Drawing;
  /** On a commit and on the screen's pass: the screen shows what the commit has just stored, ahead of the next step. */
  showsFeedback?: boolean;
  /** The program has a second output, and so also draws what a later pass would into this buffer, or the screen. */
  secondTarget?: string;
  /** On a scatter of dots: takes the place of this pass and the next, while both are due and their dots are alike in size. */
  merged?: MergedScatter;
}

export interface MergedScatter extends Pass {
  /** The node and the input that give the width of each dot, and how many pixels one unit of those is. */
  widths: { inputs: readonly (readonly [node: string, input: string])[]; pixels: number };
}

export interface Plan {
  patch: Patch;
  flat: FlatPatch;
  stage: Size;
  /** The size at which the screen is drawn. */
  screen: Size;
  graph: Graph;
  /** The nodes that some output needs, each after those that feed it. */
  live: readonly string[];
  /** In the order in which they run. */
  passes: readonly Pass[];
  buffers: ReadonlyMap<string, PlannedBuffer>;
  diagnostics: readonly Diagnostic[];
}

/** The keys of the buffers that a pass samples. */
export function reads(pass: Pick<Pass, 'bindings'>): string[] {
  return pass.bindings.flatMap(({ source, name }) => (source === 'buffer' ? name : []));
}

/**
 * The buffers that a step writes and a frame reads. A fast display draws several frames from one step, so these must
 * last.
 */
export function stepBuffersReadByFrames(passes: readonly Pass[]): Set<string> {
  const stepped = new Set(passes.flatMap(({ schedule, target }) => (schedule === 'frame' ? [] : target)));
  const betweenSteps = passes.filter(({ schedule, showsFeedback }) => schedule === 'frame' || showsFeedback);
  return new Set(betweenSteps.flatMap(reads).filter((key) => stepped.has(key)));
}

/** The passes, and the merged scatters that may take their place. */
export function withMerged(passes: readonly Pass[]): Pass[] {
  return passes.flatMap((pass) => (pass.merged ? [pass, pass.merged] : pass));
}

/** A buffer that holds the screen's picture until it is copied to the canvas. */
export function screenBuffer(size: Size): BufferSpec {
  return { size, precision: 'byte', filter: 'nearest', forCanvas: true };
}

export function drawsScreen(passes: readonly Pass[] = []): boolean {
  return passes.some(({ reason }) => reason === 'output');
}

/** The picture that gives a pass its positions, if they do not all lie on the stage. */
export function positionsOf({ bindings }: Pick<Pass, 'bindings'>): Binding | undefined {
  return bindings[0]?.uniform === 'positions' ? bindings[0] : undefined;
}
