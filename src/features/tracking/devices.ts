// Tracking bodies and hands, as a node sees it.
import type { PictureOrigin } from '../../core/node/definition';
import type { Notice } from '../../core/node/devices';
import type { FloatsFeed } from '../../core/node/floats-feed';
import type { Events } from '../../core/node/values';
import type { MaskWeights, Subject } from './detection';
import type { StageImage } from './image';

export interface TrackedJoint {
  readonly x: number;
  readonly y: number;
  /** In field units a second. */
  readonly velocityX: number;
  readonly velocityY: number;
}

/** One person or hand that is present. */
export interface Figure {
  readonly number: number;
  readonly joints: readonly TrackedJoint[];
  /** As in a `Detection`. */
  readonly size: number;
  readonly appearance: readonly number[];
}

export interface TrackerSettings {
  /** Names the field that is looked at, or is empty. Trackers that agree on it and on the next two share the work, and the numbers. */
  source: string;
  most: number;
  swapSides: boolean;
  /** The most pictures a second. */
  rate: number;
  steadiness: number;
  /** How long a lost joint takes to fade, in seconds. */
  fade: number;
  wantsMask: boolean;
  /** Gives out the numbers afresh. */
  renumbers: boolean;
}

export interface TrackerStep {
  /** The node is to take a picture in this step, and pass it to `receive`. */
  captures: boolean;
  /** In the order in which they came. */
  figures: readonly Figure[];
  /** The numbers of those who came or went in this step. */
  enter: Events;
  leave: Events;
  mask: MaskWeights | undefined;
}

export interface Tracker {
  /** Also fills the table that `shaders/tracking.glsl` describes. */
  step(settings: TrackerSettings, table: FloatsFeed): TrackerStep;
  receive(image: StageImage, origin: PictureOrigin): void;
  /** The picture that the node took last will not arrive. */
  dropReadback(): void;
  notice(): Notice | undefined;
  reset(): void;
  dispose(): void;
}

export interface TrackingDevices {
  tracker(subject: Subject): Promise<Tracker>;
  /** The identities of the nodes that have yet to see anyone, so that the places which they give mean nothing. */
  readonly unseen?: Set<string>;
}

declare module '../../core/node/devices' {
  interface Devices extends TrackingDevices {}
}
