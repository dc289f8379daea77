// Cameras, the screen, pictures, videos and lettering, as a node sees them.
import type { AssetFeed, Feed } from '../../core/node/devices';
import type { Vector } from '../../core/node/values';

export const CAMERA_NODE = 'input/camera';

export type StandInKind = 'dancer' | 'two dancers' | 'hand';

export interface CameraFeed extends Feed {
  /** A real camera's picture is being shown, or its last frame is being held. */
  readonly isLive?: boolean;
  /** That camera's name. */
  readonly label?: string;
  /**
   * `seconds` is the time of the stand-in, or of a file that replaces the camera. `locked` holds the exposure still.
   */
  update(seconds: number, idealHeight: number, locked: boolean, standIn: StandInKind): void;
}

export interface VideoFeed extends AssetFeed {
  /** In seconds; 0 until the file has loaded. */
  readonly duration: number;
  /** Asks for the frame at `seconds`. `speed` says how that will move on, so that the file can play freely. */
  follow(seconds: number, speed: number, loop: boolean): void;
}

export interface Lettering {
  text: string;
  /** The asset of a font, or the empty string. */
  file: string;
  font: 'sans' | 'serif' | 'mono';
  weight: number;
  italic: boolean;
  align: 'left' | 'centre' | 'right';
  /** From one line to the next, as a multiple of the letter size. */
  leading: number;
}

export interface TextFeed extends Feed {
  /** Draws white letters on a transparent background, and returns the picture's height in letter sizes. */
  set(lettering: Lettering): number;
}

/** The sizes of the 1D and the 3D table, 0 where there is none, and the range of colours that each covers. */
export type LutShape = { sizes: readonly [number, number] } & Record<`${'curves' | 'cube'}${'Low' | 'High'}`, Vector>;

const ZERO: Vector = [0, 0, 0];
const ONE: Vector = [1, 1, 1];
export const NO_LUT: LutShape = { sizes: [0, 0], curvesLow: ZERO, curvesHigh: ONE, cubeLow: ZERO, cubeHigh: ONE };

export interface LutFeed extends AssetFeed {
  readonly shape: LutShape;
}

export interface MediaFeeds {
  camera(node: string): CameraFeed;
  screen(): Feed;
  image(): AssetFeed;
  video(): VideoFeed;
  text(): TextFeed;
  lut(): LutFeed;
}

declare module '../../core/node/devices' {
  interface Devices extends MediaFeeds {}
}
