// The waits and follows of cues that have not yet run out.
import type { Cue } from './sections';

/** A cue's pending wait or follow, timed in seconds or in beats. A later go cancels a follow. */
export interface Timer {
  left: number;
  length: number;
  beats: boolean;
  isFollow: boolean;
  run(lateSeconds: number): void;
}

/** Cues that follow at once, in a loop, would otherwise never end. */
const MOST_IN_A_FRAME = 100;

export interface CueTempo {
  bpm(): number;
  /** False while the clock that gives the tempo is stopped. */
  beatRuns(): boolean;
}

export class CueTimers {
  /** The oldest first. */
  pending: readonly Timer[] = [];
  readonly #tempo: CueTempo;

  constructor(tempo: CueTempo) {
    this.#tempo = tempo;
  }

  add({ beats = false }: Cue, length: number, lateSeconds: number, isFollow: boolean, run: Timer['run']): void {
    this.pending = [...this.pending, { left: length - lateSeconds * this.#rate(beats), length, beats, isFollow, run }];
  }

  /** Runs a timer at once, unless it has already run or been cancelled. */
  finish(timer: Timer, lateSeconds: number): void {
    if (!this.pending.includes(timer)) return;
    this.pending = this.pending.filter((other) => other !== timer);
    timer.run(lateSeconds);
  }

  cancelFollows(): void {
    this.pending = this.pending.filter(({ isFollow }) => !isFollow);
  }

  cancel(): void {
    this.pending = [];
  }

  advance(seconds: number): void {
    for (const timer of this.pending)
      if (!timer.beats || this.#tempo.beatRuns()) timer.left -= seconds * this.#rate(timer.beats);
    for (let count = 0; count < MOST_IN_A_FRAME; count++) {
      const due = this.pending.find(({ left }) => left <= 1e-9);
      if (!due) break;
      // What a timer overshot is taken off the next, so that a long list does not drift.
      this.finish(due, Math.max(0, -due.left) / this.#rate(due.beats));
    }
  }

  /** How much of a timer's length passes in a second. */
  #rate(beats: boolean): number {
    return beats ? this.#tempo.bpm() / 60 : 1;
  }
}
