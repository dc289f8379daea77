// What a page that runs a patch gives to a feature, and what the feature's `runtime.ts` gives back.
import type { ThreeGpu } from '../gpu/three-gpu';
import type { Size } from '../node/definition';
import type { Devices } from '../node/devices';
import type { Show } from '../show/show';
import type { AssetFile } from './asset-file';
import type { PendingLoads, AssetSource } from './assets';
import type { Consent } from './consent';
import type { FrozenFrames } from './frozen-frames';
import type { OutputLocks } from './output-locks';
import type { PacingDisplay } from './ticker';

export interface RuntimeContext extends Consent {
  show: Show;
  gpu: ThreeGpu;
  /** The element that shows the picture. */
  picture: HTMLElement;
  assets: AssetSource;
  pending: PendingLoads;
  locks: OutputLocks;
  frozenFrames?: FrozenFrames;
  /** An offline render: media seeks to each frame instead of playing, and nothing depends on the wall clock. */
  exact: boolean;
  /** No sound is played, and sound inputs are stand-ins, as in an exact run. */
  silent?: boolean;
  /** The keys that are pressed on this page are not meant for this patch. */
  ignoresKeys?: boolean;
}

export interface RuntimeFeature<Own extends Partial<Devices> = Partial<Devices>> {
  /** The devices that the feature supplies to nodes. */
  devices: Own;
  /** By media: decodes a file as its node would, and rejects with a message for the user if that fails. */
  fileChecks?: Readonly<Record<string, (file: AssetFile) => Promise<unknown>>>;
  /** Called once an interactive page has opened its patch. Devices that were on before can be reopened. */
  start?(): void;
  /** `now` is in milliseconds. */
  beforeFrame?(now: number): void;
  /** The graphics context is lost, and no frames will come for a while. */
  contextLost?(): void;
  /** Another page has changed a local setting. `isOfPatch` says whether it belongs to a node of the open patch. */
  settingChanged?(key: string, isOfPatch: boolean): void;
  /** Whether an audience may be watching one of the feature's outputs. */
  isSending?(): boolean;
  /** Returns a display that is to set the pace of frames, ahead of any window. */
  display?(): PacingDisplay | undefined;
  /** The page is closing. */
  close?(): void;
  /** `fieldwork play` is starting, with these options from its command line. */
  play?(options: Readonly<Record<string, unknown>>): void | Promise<void>;
  /** Faults that belong to no node, for `fieldwork play` to log. */
  faults?(): string[];
}

/** Draws a picture for a patch that has no screen, such as a view of its other outputs. */
export interface SubstitutePicture {
  /** Whether the patch has anything that this can show. */
  readonly isAvailable: boolean;
  /** The size at which the picture was last drawn. */
  readonly size: Size | undefined;
  /** Fetches the code that draws, which is loaded on demand. */
  load(): Promise<void>;
  /** Returns undefined until `load` has finished, and while `isAvailable` is false. */
  draw(size: Size): HTMLCanvasElement | undefined;
  dispose(): void;
}
