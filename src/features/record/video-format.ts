// The description of a video file, which the page, its worker and the command line share.
import type { Pair } from '../../core/patch/schema';

export const CONTAINERS = ['mp4', 'webm'] as const;
export type Container = (typeof CONTAINERS)[number];

export const FRAME_RATES = { min: 1, max: 240, usual: 60 } as const;
export const MOST_FRAMES = 100_000_000;
/** A spool that is no longer than this was cut off before its first frame. */
export const HEADER_BYTES = 100;

export interface FormatRequest {
  container: Container;
  size: Pair;
  fps: number;
  /** Frames come in real time, so speed counts for more than size or quality. */
  live: boolean;
  /** The sound's sample rate, if it differs from that of sound files. */
  sampleRate?: number;
}

/** The nearest format to a request that this browser can encode. */
export interface VideoFormat extends FormatRequest {
  video: 'avc' | 'vp9' | 'av1' | 'vp8';
  audio: 'aac' | 'opus' | undefined;
  /** Sentences for the user on how the format differs from what they would expect. */
  notes: string[];
}

/** Takes the next bytes of a file. */
export type Append = (bytes: Uint8Array) => Promise<void> | void;

export function containerOf(name: string): Container | undefined {
  return CONTAINERS.find((container) => name.toLowerCase().endsWith(`.${container}`));
}
