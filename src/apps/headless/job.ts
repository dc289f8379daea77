// What the command line and its headless page say to one another.
import type { Diagnostic } from '../../core/compile/diagnostics';
import type { Patch } from '../../core/patch/schema';
import type { MasterState } from '../../core/show/master';
import type { MidiFileMessage } from '../../features/midi/file/read';
import type { Container } from '../../features/record/video-format';
import type { TimelinePosition } from '../../features/timeline/player';
import type { Shown } from '../../features/venue/venue';

export interface Job {
  patch: Patch;
  seed: number;
  /** The assets that the host serves, at `media/KEY`. */
  assets: readonly string[];
  /** The picture keeps its alpha, rather than lying on black. */
  alpha?: boolean;
  shows?: Shown;
  /** Outputs whose values are to be reported, as `id.output`. */
  watched?: readonly string[];
  /** What is played into the patch, as if from a MIDI device. */
  midi?: readonly MidiFileMessage[];
  /** What every camera sees. */
  camera?: { asset: string; isStill: boolean };
}

export interface RenderJob extends Job {
  /** The second at which to begin. */
  from?: number;
  /** Without this, it goes on to the end of the timeline, or for one loop, or else for one frame. */
  frames?: number;
  fps: number;
  /** Without a container, the result is a PNG of the last frame, unless there is to be `noPicture`. */
  container?: Container;
  noPicture?: boolean;
  sound: boolean;
}

export interface PlayJob extends Job {
  /** The destinations that the user has named, by node. */
  armed: 'all' | Readonly<Record<string, string>>;
  /** The command line's options, from which each feature reads its own. */
  options: Readonly<Record<string, unknown>>;
  /** Part of the name of each device that may be opened. An empty string means the default device. */
  live: { camera?: string; audio?: string };
  resumeAt?: ShowPlace;
  master?: MasterState;
}

/** Where a show has got to. */
export interface ShowPlace {
  /** An id. */
  cue?: string;
  timeline?: TimelinePosition;
}

export interface PlayReport {
  diagnostics: Diagnostic[];
  /** Faults that belong to no node. */
  faults: string[];
  links: LinkReport[];
  frames: number;
  place: ShowPlace;
  master: MasterState;
}

export interface LinkReport {
  node: string;
  destination: string;
  armed: boolean;
  /** It is armed, but is still connecting, or another browser or program drives its destination. */
  isWaiting: boolean;
  frames: number;
  packets: number;
  dropped: number;
}

/** What the command line can call in the page. A `Refusal` comes back from `Page.call` as `{ refusal }`. */
export interface PageCalls {
  render(job: RenderJob): Promise<{ pngBase64?: string; notes: string[]; diagnostics: Diagnostic[] }>;
  play(job: PlayJob): Promise<void>;
  stop(): Promise<void>;
  report(): Promise<PlayReport>;
}

export interface Page {
  call(name: keyof PageCalls, argument: unknown): Promise<{ result: unknown } | { refusal: string }>;
  /** Supplied by the host. */
  /** `lines` are those of `--watch` since the last call. */
  progress(framesDone: number, frames: number, lines: string): Promise<void>;
  append(video: Uint8Array): Promise<void>;
}
