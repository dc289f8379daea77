// What a node offers the show if it keeps time: its place in a file, or a beat that it hears.

export interface PlaybackReading {
  seconds: number;
  /** How fast it is moving: 0 at rest, and 1 as recorded. */
  speed: number;
}

export interface FilePlayback {
  /** 0 until the file has loaded. */
  readonly duration: number;
  /** Where the file is when the node's `time` input reads `time`, which may be later than its last step. */
  read(time: number): PlaybackReading | undefined;
  /** Goes there at once, and rests until its next step. */
  seek(seconds: number): void;
}

export interface BeatSource {
  /** Undefined until it has found a beat. */
  readonly bpm: number | undefined;
  /** How far through the present beat it is, from 0 to 1. */
  readonly phase: number;
  /** From 0 to 1. */
  readonly confidence: number;
  /** A person says that a beat falls now. */
  alignNow(): void;
  /** A person says that the tempo is about this, and not its half or its double. */
  preferTempo(bpm: number): void;
  /** Makes its beats later by this much, or if negative, earlier. */
  nudge(seconds: number): void;
}
