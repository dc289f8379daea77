// A video file that follows the position which its node asks for.
import type { AssetFile, AssetSource, PendingLoads } from '../../../core/browser/assets';
import { FileFeed } from '../../../core/browser/file-feed';
import type { Notice, Picture } from '../../../core/node/devices';
import { clamp, wrap } from '../../../core/node/values';
import type { VideoFeed } from '../devices';
import { VideoElement } from './video-element';

/** Browsers play a file between these two speeds. At any other, the video is moved by seeking. */
const MIN_SPEED = 1 / 16;
const MAX_SPEED = 8;
/**
 * A drift larger than this is corrected by a seek. A smaller one is corrected by adjusting the speed, which is
 * invisible.
 */
const MAX_DRIFT_SECONDS = 0.5;
/** Containers round their times to milliseconds, so a frame may start a moment after its true time. */
const ROUNDING_SECONDS = 0.001;

export class VideoFile extends FileFeed implements VideoFeed {
  duration = 0;
  readonly #exact: boolean;
  #video: VideoElement | undefined;
  /** The last arguments of `follow`, which are applied again once the file has loaded. */
  #wanted: Parameters<VideoFeed['follow']> = [0, 0, false];
  #seekTarget: number | undefined;
  /** A seek to an exact position is still needed, having had to wait for an earlier one. */
  #needsSeek = false;
  /** How long the last seek took. Playback lags by that much afterwards, which another seek would not cure. */
  #seekSeconds = 0;

  /** An `exact` file never plays: it seeks to every frame, and an offline render waits for it. */
  constructor(assets: AssetSource, pending: PendingLoads, exact: boolean) {
    super(assets, pending);
    this.#exact = exact;
  }

  follow(seconds: number, speed: number, loop: boolean): void {
    this.#wanted = [seconds, speed, loop];
    const video = this.#video;
    if (!video || video.element.error) return;
    const { element } = video;
    const position = loop
      ? wrap(seconds + ROUNDING_SECONDS, this.duration)
      : clamp(seconds + ROUNDING_SECONDS, 0, this.duration);
    const plays = !this.#exact && speed >= MIN_SPEED && speed <= MAX_SPEED && position < this.duration;
    if (!plays) {
      element.pause();
      this.#needsSeek = position !== this.#seekTarget;
      if (this.#needsSeek) this.#seek(video, position);
      return;
    }
    const gap = position - element.currentTime;
    const behind = loop ? wrap(gap + this.duration / 2, this.duration) - this.duration / 2 : gap;
    const drift = behind < 0 ? -behind : behind - this.#seekSeconds * speed;
    if (this.#needsSeek || drift > MAX_DRIFT_SECONDS * Math.max(1, speed)) this.#seek(video, position);
    const rate = clamp(speed * (1 + Math.round(clamp(behind, -0.2, 0.2) * 10) / 10), MIN_SPEED, 2 * MAX_SPEED);
    if (element.playbackRate !== rate) element.playbackRate = rate;
    element.loop = loop;
    this.#seekTarget = undefined;
    if (!element.ended || loop) video.play();
  }

  override notice(): Notice | undefined {
    const broken = this.#video?.element.error;
    return broken ? { severity: 'error', message: 'The video is damaged here, and has stopped.' } : super.notice();
  }

  protected async open({ name, url }: AssetFile, signal: AbortSignal): Promise<void> {
    const video = new VideoElement();
    const { element } = video;
    signal.addEventListener('abort', () => {
      video.empty();
      this.#video = undefined;
      this.duration = 0;
      this.#seekTarget = undefined;
    });
    const unreadable = new Error(
      `"${name}" is not a video that this browser can play. MP4 with H.264, and WebM, work nearly everywhere.`,
    );
    element.src = url;
    await video.next('loadeddata').catch(() => Promise.reject(unreadable));
    if (element.duration === Infinity) {
      // A file recorded by a browser states no duration until a seek to its end.
      element.currentTime = Number.MAX_SAFE_INTEGER;
      await video.next('seeked');
    }
    if (signal.aborted) return;
    if (element.videoWidth === 0 || !(element.duration > 0)) throw unreadable;
    this.#video = video;
    this.duration = element.duration;
    this.#needsSeek = true;
    this.follow(...this.#wanted);
  }

  protected current(): Picture | undefined {
    return this.#video?.picture();
  }

  /** A seek is left to finish and show its frame, or scrubbing would never show anything. */
  #seek(video: VideoElement, position: number): void {
    if (!this.#exact && (video.element.seeking || !video.shown)) return;
    this.#seekTarget = video.element.currentTime = position;
    this.#needsSeek = false;
    const began = performance.now();
    if (this.#exact) this.pending.add(video.presented());
    this.pending.add(video.next('seeked').then(() => (this.#seekSeconds = (performance.now() - began) / 1000)));
  }
}
