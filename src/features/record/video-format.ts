// The description of a video file, which the page, its worker and the command line share.
import type { Pair } from '../../core/patch/schema';

export const VIDEO_CONTAINERS = ['mp4', 'webm'] as const;
export type VideoContainer = (typeof VIDEO_CONTAINERS)[number];
/** A zip holds numbered PNGs. With `png`, each of those is handed over as a file of its own. */
export type Container = VideoContainer | 'gif' | 'zip' | 'png';

export const FRAME_RATES = { min: 1, max: 240, usual: 60, gif: 25, mostForGif: 50 } as const;
export const MOST_FRAMES = 100_000_000;
/** A spool that is no longer than this was cut off before its first frame. */
export const HEADER_BYTES = 100;

export interface FormatRequest {
  container: Container;
  size: Pair;
  fps: number;
  /** Frames come in real time, so speed counts for more than size or quality. */
  live: boolean;
  /** What the patch leaves clear stays clear, rather than black. */
  alpha?: boolean;
  /** The sound's sample rate, if it differs from that of sound files. */
  sampleRate?: number;
}

export type VideoCodec = 'avc' | 'vp9' | 'av1' | 'vp8';

/** The nearest format to a request that this browser can encode. */
export interface VideoFormat extends FormatRequest {
  /** Pictures that are not a video have none. */
  video: VideoCodec | undefined;
  audio: 'aac' | 'opus' | undefined;
  /** Sentences for the user on how the format differs from what they would expect. */
  notes: string[];
}

/** Takes the next bytes of a file. */
export type Append = (bytes: Uint8Array) => Promise<void> | void;

/** The place in a file's name for the number of a frame, as ffmpeg writes it. */
export const FRAME_NUMBER = /%(0\d)?d/;

export function containerOf(name: string): Container | undefined {
  if (/\.png$/i.test(name)) return FRAME_NUMBER.test(name) ? 'png' : undefined;
  return ([...VIDEO_CONTAINERS, 'gif', 'zip'] as const).find((container) =>
    name.toLowerCase().endsWith(`.${container}`),
  );
}

export function isVideo(container: Container | undefined): container is VideoContainer {
  return container === 'mp4' || container === 'webm';
}

export function mimeOf(container: Container): `${string}/${string}` {
  return isVideo(container) ? `video/${container}` : container === 'zip' ? 'application/zip' : `image/${container}`;
}

/** A patch whose timeline outlasts its loop does not repeat, so its render is not made to join up. */
export function loopOfRender(loop: number | undefined, timelineSeconds: number): number | undefined {
  return loop !== undefined && timelineSeconds <= loop ? loop : undefined;
}
