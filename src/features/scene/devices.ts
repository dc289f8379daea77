// The outside world as a scene's nodes see it: model files, the other people in a room, and a headset.
import type { Notice } from '../../core/node/devices';
import type { Matrix } from '../../core/node/scene';
import type { Colour, Events, Vector } from '../../core/node/values';
import type { Model, Wand } from './description';

/** Where one person's viewer is. */
export interface ViewerPose {
  position: Vector;
  /** In degrees. */
  heading: number;
  pitch: number;
  /** The keys of the portals that it has gone through. */
  within: readonly string[];
  guided: boolean;
}

export interface RoomMember {
  /** Stays the same for as long as their page is open. */
  client: number;
  /** Counts from 0, and differs from everyone else's. */
  seat: number;
  name: string;
  colour: Colour;
}

/** The other people who have the same shared patch open. Nodes are named by their identities. */
export interface RoomDevice {
  readonly self: RoomMember;
  /** Tells the others where a viewer of this page is. */
  showViewer(node: string, pose: ViewerPose): void;
  /** Where the same viewer is for each of the others. */
  othersAt(node: string): (RoomMember & ViewerPose)[];
  /**
   * Tells the others the ids of this page's viewers that are inside a trigger. Returns the others' crossings since the
   * last call, and how many of them are inside.
   */
  cross(node: string, inside: readonly number[]): { enter: Events; leave: Events; count: number };
  /** The patch has started again. */
  restarted(): void;
}

/** In a room, a viewer's id is its own plus this much for each seat before its person's. */
const IDS_PER_SEAT = 10_000;

export function idInRoom(id: number, person: Pick<RoomMember, 'seat'> | undefined): number {
  return id + IDS_PER_SEAT * (person?.seat ?? 0);
}

/** A headset and its wands, in its own tracking space. */
export interface Tracking {
  head: Matrix;
  wands: readonly Wand[];
}

export interface Headset {
  /** What a render node says of VR: nothing, unless this browser has a headset. */
  noticeFor(render: string, hasViewer: boolean): Notice | undefined;
  /** The render node is gone. */
  forget(render: string): void;
  /** Returns nothing unless the headset is looking through this viewer. */
  trackingOf(viewer: string): Tracking | undefined;
}

export interface SceneDevices {
  readModel(bytes: Uint8Array, name: string, isLegacy: boolean): Promise<Model>;
  headset?: Headset;
  room?(): RoomDevice | undefined;
}

declare module '../../core/node/devices' {
  interface Devices extends SceneDevices {}
}
