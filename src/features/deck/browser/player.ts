// What plays one slot: a clip or a whole patch.
import type { PendingLoads } from '../../../core/browser/assets';
import type { RuntimeContext } from '../../../core/browser/feature';
import type { Size } from '../../../core/node/definition';
import type { Devices, Picture, Notice } from '../../../core/node/devices';
import type { Values } from '../../../core/node/values';
import type { PatchNode, Patch } from '../../../core/patch/schema';
import type { Scheduler } from '../../../core/runtime/scheduler';
import type { Show } from '../../../core/show/show';
import type { Launchable, Moment } from '../layer';

/** A slot's picture, and how it lies in its texture. */
export interface SlotPicture {
  texture: { readonly handle: unknown };
  /** As it is shown. */
  size: Size;
  /** Its top row comes first, as in every picture from outside. */
  isTopDown?: boolean;
  quarterTurns?: number;
  /** Is replaced whenever the content changes. */
  version: unknown;
}

/** An output that reads a slot directly, at positions of its own. */
export interface PositionReader {
  node: string;
  size: Size;
  positions(): Picture | undefined;
}

/** Who reads the node that a slot belongs to. */
export interface Readers {
  atPositions: readonly PositionReader[];
  /** Whether anything reads its flat picture. */
  readsPicture: boolean;
}

/** What a player knows of its slot. */
export interface SlotState {
  /** With its whole scope. */
  readonly id: string;
  /** Stays the same when the deck moves into a subpatch. */
  readonly identity: string;
  readonly node: PatchNode;
  /** The node's inputs at this moment. */
  readonly values: Values;
  readonly readers: Readers;
  readonly isRunning: boolean;
}

/** Makes what a held patch needs in order to run with a show of its own. */
export type AssembleHeld = (
  outer: RuntimeContext,
  show: Show,
  identity: string,
  page: PageState,
) => {
  devices: Devices;
  pending: PendingLoads;
  beforeFrame(now: number): void;
  accept(data: unknown, name: string): Patch;
};

/** What the runners of one page share, however deep their patches lie. */
export interface PageState {
  /** How many patches hold the one that this runner serves. */
  depth: number;
  counts: { patches: number; openClips: number; keptBytes: number };
  /** Whether there is an editor that shows slots' thumbnails. */
  showsPictures: boolean;
}

export interface PlayerContext extends RuntimeContext {
  page: PageState;
  assemble: AssembleHeld;
}

export interface SlotPlayer extends Launchable {
  /** For a patch that is loaded. */
  readonly scheduler?: Scheduler;
  /** Its file is being opened or decoded, so that an earlier `fault` may be about to end. */
  readonly isBusy?: boolean;
  /** Goes on loading. It is called in every frame in which the slot is playing, waiting or previewed. */
  load(): void;
  /** The same for an exact run, which waits until the slot is ready or at fault. */
  loadExactly(): Promise<void>;
  play(moment: Moment): void;
  playExactly(moment: Moment): Promise<void>;
  /** Plays one frame out of sight, after `start`. Returns whether all is compiled, and `picture` fit for a thumbnail. */
  rehearse(moment: Moment): boolean;
  picture(): SlotPicture | undefined;
  /** For a patch: its colours at the positions of one of the `readers`. */
  samples?(reader: string): SlotPicture['texture'] | undefined;
  /** By ids within the slot. The slot's own have the empty one. */
  notices(): (Notice & { node: string })[];
  /** Fires one of the slot's own triggers. */
  fire?(input: string): void;
  /** Fires a trigger inside its patch. */
  fireWithin?(address: string, value: number): void;
  /** Releases its textures, decoder and devices. */
  unload(): void;
  dispose(): void;
}

const NO_PLACE = [0, 0, 0, 0];

/**
 * The uniforms by which `shaders/slot.glsl` lays a picture on the stage. `look` is its level of detail, whether it has
 * been sampled at its readers' positions, and whether there is anything to show.
 */
export function uniformsOf(
  picture: Omit<SlotPicture, 'texture' | 'version'> | undefined,
  fit: unknown,
  stage: Size,
  isSampled = false,
): { place: number[]; look: number[] } {
  if (!picture) return { place: NO_PLACE, look: [0, 0, 0] };
  const { size, isTopDown, quarterTurns = 0 } = picture;
  const narrowness = stage[0] / stage[1] / (size[0] / size[1]);
  const height = fit === 'stretch' ? 1 : (fit === 'contain' ? Math.min : Math.max)(1, narrowness);
  const across = fit === 'stretch' ? 0.5 : (0.5 * narrowness) / height;
  const up = (isTopDown ? -0.5 : 0.5) / height;
  const [cos = 1, sin = 0] = [Math.cos, Math.sin].map((part) => Math.round(part((quarterTurns * Math.PI) / 2)));
  return {
    place: [cos * across, -sin * across, sin * up, cos * up],
    look: [Math.max(0, Math.log2(size[1] / height / stage[1])), Number(isSampled), 1],
  };
}
