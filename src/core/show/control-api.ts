// The interface through which a controller reads and plays the running patch.
import type { Catalog } from '../node/definition';
import type { Range } from '../node/ports';
import type { Patch } from '../patch/schema';
import type { Tempo } from './tempo';

/** The holder's name for values set with the pointer. A controller gives its own name, which the inspector shows. */
export const POINTER = 'Hand';

/** One number that can be turned: a parameter, one part of a vector or colour, a trigger, or an action of the show. */
export interface Knob {
  /** A toggle is 0 or 1, and a choice the index of its option. Setting a trigger fires it, with that value. */
  kind: 'number' | 'toggle' | 'choice' | 'trigger';
  /** For people: "Clouds · Scale". */
  label: string;
  range: Range;
  /** The current value, whoever set it. */
  get(): number;
  /** The value shows in the next frame, and is stored once it stops changing. `by` names the holder. */
  set(value: number, by: string): void;
  /** For a trigger that launches something: the state of that, which a controller may show. */
  launchState?(): LaunchState;
}

export const LAUNCH_STATES = ['empty', 'loaded', 'waiting', 'playing'] as const;
export type LaunchState = (typeof LAUNCH_STATES)[number];

/** What the feature that runs held nodes adds to a show. */
export interface NestedControls {
  /** Returns the knob for a target that is no parameter, such as one slot of a deck. */
  knob(target: string): Knob | undefined;
  /** Fires such a target, or a trigger of a held node, without announcing it. Returns whether it was one. */
  fire(target: string, value: number): boolean;
  /** The targets that launch something. */
  targets(): string[];
  /** The ids of the held nodes that can be played: slots, and those in a held patch that expose a parameter. */
  nodes(): readonly string[];
  /** The ids of the nodes whose patches are playing, the last to be launched first. */
  playing(): string[];
}

export interface ControlApi {
  readonly nested?: NestedControls;
  readonly catalog: Catalog;
  /** The stored patch, without live values. It is a new object after every change. */
  readonly patch: Patch;
  readonly tempo: Tempo;
  /**
   * A target is `nodeId.param`, with `.x`, `.y` or `.z` for a vector and `.r`, `.g`, `.b`, `.a` or `.hue` for a colour.
   * The show's own are `/tap`, `/bpm`, `/master`, `/blackout`, `/freeze` and those of `TEMPO_ACTIONS`. Each automation adds its own, such as `/go`.
   */
  knob(target: string): Knob | undefined;
  /** Sets a whole parameter, to a value as a patch would store it. Returns what is wrong with it, if anything. */
  setParam(node: string, param: string, stored: unknown, by: string): string | undefined;
  /** The parameters of a node, or with no node, the ids of all nodes. */
  names(node?: string): readonly string[];
}
