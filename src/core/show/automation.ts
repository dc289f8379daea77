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
  /** The phases of the nodes that a live value or a wire holds still, by identity. */
  phases: Record<string, number>;
}

export interface Automation {
  /** Whether the automation has moved on from its start, so that the picture is not the one that the patch opens to. */
  readonly isUnderWay: boolean;
  /** Another patch has been opened. `restart` follows. */
  opened(): void;
  /** The patch has been edited, or opened. */
  follow(moves: NodeMoves): void;
  restart(): void;
  /** Called before every frame, once the tempo and the fades have moved on. */
  advance(seconds: number): void;
  /** Returns the knob for one of the automation's own targets, which begin with a slash. */
  knob(target: string): Knob | undefined;
  /** Repeats an event from another machine, if it is one of this automation's. */
  perform(event: ShowEvent): void;
  /** Sets the automation's live values again, as when a patch opens. */
  reapply(): void;
  /**
   * Returns the edit, if any, that the automation needs for the patch to open as it now looks. `withLive` says that
   * live values are being stored too.
   */
  editToKeepLook(withLive: boolean): Edit | undefined;
  /** Adds the automation's state, for `resume` to restore after a reload. */
  save(performance: SavedPerformance): void;
  resume(performance: SavedPerformance): void;
}
