// What a page that runs a patch gives to a feature, and what the feature's `runtime.ts` gives back.
import type { ThreeGpu } from '../gpu/three-gpu';
import type { Size } from '../node/definition';
import type { Devices } from '../node/devices';
import type { Show } from '../show/show';
import type { PendingLoads, AssetSource } from './assets';
import type { Consent } from './consent';
import type { FrozenFrames } from './frozen-frames';
import type { OutputLocks } from './output-locks';

export interface RuntimeContext extends Consent {
  show: Show;
  gpu: ThreeGpu;
  /** The element that shows the picture. */
  picture: HTMLElement;
  assets: AssetSource;
  pending: PendingLoads;
  locks: OutputLocks;
  frozenFrames?: FrozenFrames;
  /** An offline render: files are sought to every frame instead of playing, and nothing depends on the wall clock. */
  exact: boolean;
  /** Nothing is heard, and sound inputs are stand-ins, as in an exact run. */
  silent?: boolean;
  /** The keys that are pressed on this page are not meant for this patch. */
  deaf?: boolean;
}

export interface RuntimeFeature<Own extends Partial<Devices> = Partial<Devices>> {
  /** For its nodes. */
  devices: Own;
  /** A page that people use has opened its patch. Devices that were on before can be opened again. */
  start?(): void;
  /** `now` is in milliseconds. */
  beforeFrame?(now: number): void;
  /** The graphics context is lost, and no frames will come for a while. */
  contextLost?(): void;
  /** Another page has changed a local setting. `isOfPatch` says that it is about a node of the open patch. */
  settingChanged?(key: string, isOfPatch: boolean): void;
  /** Whether an audience may be watching one of its outputs. */
  isSending?(): boolean;
  /** The page is closing. */
  close?(): void;
  /** `fieldwork play` is starting, with these options from its command line. */
  play?(options: Readonly<Record<string, unknown>>): void | Promise<void>;
  /** What `fieldwork play` should log that belongs to no node. */
  faults?(): string[];
}

/** What pictures a patch that has no screen, as a twin does its LEDs. */
export interface SubstitutePicture {
  /** The patch has something that it could show. */
  readonly isAvailable: boolean;
  /** That at which it was last drawn. */
  readonly size: Size | undefined;
  /** Fetches its code. */
  load(): Promise<void>;
  /** Nothing until it has loaded, or while it is not available. */
  draw(size: Size): HTMLCanvasElement | undefined;
  dispose(): void;
}
