// What the show asks of a feature that moves live values by itself, as a cue list does.
import type { Edit } from '../patch/history';
import type { Knob } from './control-api';
import type { ShowEvent } from './events';
import type { NodeMoves } from './moved';

/** What a reload needs besides the patch, to come back to the same picture. A feature adds its own keys to this interface. */
export interface SavedPerformance {
  bpm: number;
  /** As parameters are stored, by address. */
  values: Record<string, unknown>;
  /** Of the nodes that a live value or a wire holds still, by identity. */
  phases: Record<string, number>;
}

export interface Automation {
  /** It has left its start, so what is on screen is a moment of the piece, and not the piece. */
  readonly isUnderWay: boolean;
  /** Another patch has been opened. `restart` follows. */
  opened(): void;
  /** The patch has been edited, or opened. */
  follow(moves: NodeMoves): void;
  restart(): void;
  /** Called before every frame, once the tempo and the fades have moved on. */
  advance(seconds: number): void;
  /** Its own targets, which begin with a slash. */
  knob(target: string): Knob | undefined;
  /** Repeats what was done on another machine, if that is one of its own acts. */
  perform(act: ShowEvent): void;
  /** Sets its live values again, as it does when a patch opens. */
  reapply(): void;
  /** The edit that it needs for the patch to open as it now looks, if any. `withLive` says that live values are being stored too. */
  editToKeepLook(withLive: boolean): Edit | undefined;
  /** Adds its own state for a reload. */
  save(performance: SavedPerformance): void;
  resume(performance: SavedPerformance): void;
}
