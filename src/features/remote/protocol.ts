// What passes between a phone, the server and the page that runs the show.
import type { Range } from '../../core/node/ports';
import type { LaunchState } from '../../core/show/control-api';

export const REMOTE_PATH = '/remote/';
/** The first message of a page's socket on the bridge. */
export const REMOTE_GREETING = '{"remote":true}';

export interface RemoteControl {
  target: string;
  label: string;
  kind: 'number' | 'toggle' | 'choice' | 'trigger' | 'colour';
  /** A colour's is its red, green and blue as one number, 0xRRGGBB. */
  value: number;
  range: Range;
  options?: readonly string[];
  launchState?: LaunchState;
}

export interface RemoteGroup {
  tab: 'Master' | 'Controls' | 'Presets' | 'Cues' | 'Deck';
  title: string;
  controls: RemoteControl[];
}

/** A phone's move of one control. */
export interface RemoteMove {
  target: string;
  value: number;
}

/** Each page sends this once a second. */
export interface PageHealth {
  hasAudience: boolean;
  framesPerSecond: number;
  outputs: string[];
  faults: string[];
}

export interface RemotePanel {
  title: string;
  groups: RemoteGroup[];
  /** A JPEG, as a data URL. */
  picture?: string;
}

export type FromPage = { health: PageHealth } | { panel: RemotePanel };
/** The page answers either with its panel. */
export type ToPage = { move?: RemoteMove };

export interface RemoteState {
  /** Undefined while no page runs the show. */
  panel?: RemotePanel;
  health?: PageHealth;
  uptimeSeconds: number;
  /** The latest come first. */
  faults: { message: string; secondsAgo: number; isOver: boolean }[];
}
