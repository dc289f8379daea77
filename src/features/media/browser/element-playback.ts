// A video in the browser's own player, which follows the position that its node asks for.
import type { PendingLoads } from '../../../core/browser/assets';
import type { Size } from '../../../core/node/definition';
import type { Picture } from '../../../core/node/devices';
import { clamp, wrap } from '../../../core/node/values';
import type { Playback } from './clip';
import { VideoElement } from './video-element';

/** Browsers play a file between these two speeds. At any other, the video is moved by seeking. */
const MIN_SPEED = 1 / 16;
const MAX_SPEED = 8;
/**
 * A drift larger than this is corrected by a seek. A smaller one is corrected by adjusting the speed, which is
 * invisible.
 */
const MAX_DRIFT_SECONDS = 0.5;

export class ElementPlayback implements Playback {
  readonly duration: number;
  readonly #video: VideoElement;
  readonly #pending: PendingLoads;
  readonly #exact: boolean;
  /** Browsers upload a frame with its pixels as squares, so one with other pixels is first drawn into this. */
  readonly #stretched: OffscreenCanvasRenderingContext2D | null | undefined;
  #stretchedVersion: number | undefined;
  #seekTarget: number | undefined;
  /** A seek to an exact position is still needed, having had to wait for an earlier one. */
  #needsSeek = true;
  /** How long the last seek took. Playback lags by that much afterwards, which another seek would not cure. */
  #seekSeconds = 0;

  /** Returns nothing if the browser cannot play the file. */
  static async open(
    url: string,
    pending: PendingLoads,
    exact: boolean,
    stretchedSize?: Size,
  ): Promise<Playback | undefined> {
    const video = new VideoElement();
    const { element } = video;
    element.src = url;
    try {
      // If the first frame were presented during the first seek, it would pass for that seek's frame.
      await Promise.all([video.next('loadeddata'), exact && video.presented('loadeddata')]);
      if (element.duration === Infinity) {
        // A file recorded by a browser states no duration until a seek to its end.
        element.currentTime = Number.MAX_SAFE_INTEGER;
        await video.next('seeked');
      }
      if (element.videoWidth > 0 && element.duration > 0)
        return new ElementPlayback(video, pending, exact, stretchedSize);
    } catch {
      // The caller knows more of the file, and says why.
    }
    video.empty();
    return undefined;
  }

  constructor(video: VideoElement, pending: PendingLoads, exact: boolean, stretchedSize?: Size) {
    this.#video = video;
    this.#pending = pending;
    this.#exact = exact;
    this.duration = video.element.duration;
    this.#stretched = stretchedSize && new OffscreenCanvas(...stretchedSize).getContext('2d');
  }

  follow(position: number, speed: number, loop: boolean): void {
    const video = this.#video;
    const { element } = video;
    if (element.error) return;
    const plays = !this.#exact && speed >= MIN_SPEED && speed <= MAX_SPEED && position < this.duration;
    if (!plays) {
      element.pause();
      this.#needsSeek = position !== this.#seekTarget;
      if (this.#needsSeek) this.#seek(position);
      return;
    }
    const gap = position - element.currentTime;
    const behind = loop ? wrap(gap + this.duration / 2, this.duration) - this.duration / 2 : gap;
    const drift = behind < 0 ? -behind : behind - this.#seekSeconds * speed;
    if (this.#needsSeek || drift > MAX_DRIFT_SECONDS * Math.max(1, speed)) this.#seek(position);
    const rate = clamp(speed * (1 + Math.round(clamp(behind, -0.2, 0.2) * 10) / 10), MIN_SPEED, 2 * MAX_SPEED);
    if (element.playbackRate !== rate) element.playbackRate = rate;
    element.loop = loop;
    this.#seekTarget = undefined;
    if (!element.ended || loop) video.play();
  }

  picture(): Picture | undefined {
    const picture = this.#video.picture();
    const context = this.#stretched;
    if (!picture || !context) return picture;
    if (picture.version !== this.#stretchedVersion) {
      context.globalCompositeOperation = 'copy';
      context.drawImage(this.#video.element, 0, 0, context.canvas.width, context.canvas.height);
      this.#stretchedVersion = picture.version;
    }
    return { ...picture, source: context.canvas };
  }

  fault(): string | undefined {
    return this.#video.element.error ? 'The video is damaged here, and has stopped.' : undefined;
  }

  close(): void {
    this.#video.empty();
  }

  /** A seek is left to finish and show its frame, or scrubbing would never show anything. */
  #seek(position: number): void {
    const video = this.#video;
    if (!this.#exact && (video.element.seeking || !video.shown)) return;
    this.#seekTarget = video.element.currentTime = position;
    this.#needsSeek = false;
    const began = performance.now();
    if (this.#exact) this.#pending.add(video.presented('seeked'));
    this.#pending.add(video.next('seeked').then(() => (this.#seekSeconds = (performance.now() - began) / 1000)));
  }
}
